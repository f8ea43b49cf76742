"""Preconditioned L-BFGS on the bound, in short rounds that each choose their basis afresh."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg.blas import daxpy, ddot

from causalboard.core.problems import Vector
from causalboard_methods.pairs.gplvm.basis import Basis, choose_basis
from causalboard_methods.pairs.gplvm.bound import Evaluation, evaluate, predict
from causalboard_methods.pairs.gplvm.curvature import InverseHessian, inverse_hessian
from causalboard_methods.pairs.gplvm.model import HIGHEST, HYPERPARAMETERS, LOWEST, WALL, Fit, Term

STEPS = 8  # in a round
MEMORY = 6
LONGEST_STEP = 2.0  # in any one parameter
BACKTRACKS = 6
FLAT = 1e-2  # nats that a full step promises, below which the fit has converged


@dataclass(frozen=True, eq=False)
class _Secant:
    move: Vector
    change: Vector  # in the gradient of the negative bound
    product: float


def rounds(term: Term, parameters: Vector) -> Iterator[Fit]:
    """The fit after each round. It ends where no step helps, and is empty for a failed start."""
    history: deque[_Secant] = deque(maxlen=MEMORY)
    while True:
        basis = choose_basis(term, parameters)
        here = _walled(term, basis, parameters)
        if here is None:
            return
        preconditioner = inverse_hessian(term, basis, parameters, here)
        finished = False
        for step in range(STEPS):
            direction = _direction(here.gradient, history, preconditioner.at(parameters))
            found = _line_search(term, basis, parameters, here, direction)
            if found is None:
                finished = step == 0 and not history
                history.clear()
                break
            move, there = found
            change = here.gradient - there.gradient
            if (product := move @ change) > 0:
                history.append(_Secant(move, change, product))
            parameters, here = parameters + move, there
        yield Fit(here.bound, parameters, predict(term, basis, parameters, here))
        if finished:
            return


def _walled(
    term: Term, basis: Basis, parameters: Vector, floor: float = -np.inf
) -> Evaluation | None:
    """The bound, less a penalty outside the hyperparameters' range; so still a lower bound."""
    found = evaluate(term, basis, parameters, floor)
    hyperparameters = parameters[:HYPERPARAMETERS]
    outside = hyperparameters - np.minimum(np.maximum(hyperparameters, LOWEST), HIGHEST)
    if found is None or not outside.any():
        return found
    found.gradient[:HYPERPARAMETERS] -= WALL * outside
    return replace(found, bound=found.bound - 0.5 * WALL * float(outside @ outside))


def _direction(gradient: Vector, history: deque[_Secant], preconditioner: InverseHessian) -> Vector:
    """The two-loop recursion. SciPy's L-BFGS takes no preconditioner."""
    direction, shares = gradient.copy(), []
    for secant in reversed(history):
        shares.append(ddot(secant.move, direction) / secant.product)
        direction = daxpy(secant.change, direction, a=-shares[-1])
    direction = preconditioner(direction)
    if history:
        last = history[-1]
        direction *= min(max(last.product / preconditioner.quadratic(last.change), 0.1), 2.0)
    for secant in history:
        share = shares.pop() - ddot(secant.change, direction) / secant.product
        direction = daxpy(secant.move, direction, a=share)
    return direction


def _line_search(
    term: Term, basis: Basis, parameters: Vector, here: Evaluation, direction: Vector
) -> tuple[Vector, Evaluation] | None:
    slope = here.gradient @ direction
    if not slope > FLAT * term.slack:
        return None
    length = min(1.0, LONGEST_STEP / max(np.abs(direction[:HYPERPARAMETERS]).max(), 1e-9))
    for _ in range(BACKTRACKS):
        move = np.minimum(np.maximum(length * direction, -LONGEST_STEP), LONGEST_STEP)
        there = _walled(term, basis, parameters + move, floor=here.bound)
        gain = -np.inf if there is None else there.bound - here.bound
        if there is not None and gain > 1e-4 * length * slope:
            return move, there
        length *= max(0.1, 0.5 * length * slope / (length * slope - gain))  # a parabola's peak
    return None
