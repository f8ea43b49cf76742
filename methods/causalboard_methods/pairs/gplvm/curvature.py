"""An approximate inverse Hessian of the bound, which lets L-BFGS converge in tens of steps.

Each q(w_n) alone is stiff, since f(x_n, w_n) must stay within the noise of y_n. But all of them
can slide together while f changes to match. Plain L-BFGS crawls along those valleys; here each
feature weight, and the noise, adds its valley as one direction.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import blas, lapack

from causalboard.core.problems import Matrix, Vector
from causalboard_methods.pairs.gplvm.basis import Basis
from causalboard_methods.pairs.gplvm.bound import Evaluation, tables
from causalboard_methods.pairs.gplvm.hermite import compiled
from causalboard_methods.pairs.gplvm.model import (
    HIGHEST,
    HYPERPARAMETERS,
    LENGTH_W,
    LENGTH_X,
    LINEAR_W,
    LINEAR_X,
    LOWEST,
    NOISE,
    SIGNAL,
    WALL,
    Term,
    latents,
)

INFORMED = 0.1  # share of a weight's prior variance that the data must remove to give it a valley


@dataclass(frozen=True, eq=False)
class InverseHessian:
    kernel: Matrix  # (6, 6), for the hyperparameters
    diagonal: Vector  # (2N,)
    valleys: Matrix  # (features, 2N), single precision
    noise_valley: Vector  # (6 + 2N,)

    def __call__(self, gradient: Vector) -> Vector:
        step = (self.noise_valley @ gradient) * self.noise_valley
        step[:HYPERPARAMETERS] += self.kernel @ gradient[:HYPERPARAMETERS]
        local = gradient[HYPERPARAMETERS:]
        step[HYPERPARAMETERS:] += self.diagonal * local
        step[HYPERPARAMETERS:] += (self.valleys @ local.astype(np.float32)) @ self.valleys
        return step

    def quadratic(self, gradient: Vector) -> float:
        """gradient @ self(gradient), at half the cost."""
        shared, local = gradient[:HYPERPARAMETERS], gradient[HYPERPARAMETERS:]
        along = self.valleys @ local.astype(np.float32)
        across = shared @ self.kernel @ shared + local @ (self.diagonal * local)
        return float(across + along @ along + (self.noise_valley @ gradient) ** 2)

    def at(self, parameters: Vector) -> "InverseHessian":
        """With the diagonal, which is cheap, brought up to date."""
        return replace(self, diagonal=_diagonal(parameters))


def _diagonal(parameters: Vector) -> Vector:
    # At its optimum, the variance of a Gaussian q is the inverse curvature along its mean.
    log_variance = latents(parameters)[1]
    diagonal = np.full(2 * len(log_variance), 2.0)
    np.exp(np.minimum(log_variance, 0.0), out=diagonal[: len(log_variance)])
    return diagonal


def inverse_hessian(term: Term, basis: Basis, parameters: Vector, at: Evaluation) -> InverseHessian:
    mean, log_variance = latents(parameters)
    variance = np.minimum(np.exp(log_variance), 1.0)
    # I - Λ^(-1/2) A⁻¹ Λ^(-1/2): how far the data have fixed the weights.
    learned = -at.covariance / np.sqrt(np.outer(at.prior, at.prior))
    learned += np.tril(learned, -1).T + np.eye(len(learned))

    information = _kernel_information(basis, parameters, learned)
    information[NOISE, NOISE] = len(mean) / 2
    hyperparameters = parameters[:HYPERPARAMETERS]
    walls = WALL * ((hyperparameters < LOWEST) | (hyperparameters > HIGHEST))

    noise_valley = np.concatenate(
        [np.eye(HYPERPARAMETERS)[NOISE], -variance * mean / 2, 1 - variance]
    )
    noise_valley /= math.sqrt(2 + learned.trace() / 2 + (variance**2).sum() / 20 + walls[NOISE])
    return InverseHessian(
        np.linalg.inv(information + np.diag(0.5 + walls)),
        _diagonal(parameters),
        _valleys(term, basis, parameters, at, learned.diagonal()[:-2] > INFORMED),
        noise_valley,
    )


def _kernel_information(basis: Basis, parameters: Vector, learned: Matrix) -> Matrix:
    """The Fisher information of the kernel's hyperparameters, through the prior variances."""
    rates = np.zeros((HYPERPARAMETERS, len(learned)))
    rates[SIGNAL, :-2] = rates[LINEAR_X, -2] = rates[LINEAR_W, -1] = 1
    rates[LENGTH_X, :-2] = basis.x.spectrum(parameters[LENGTH_X]).log_variance_rates
    rates[LENGTH_W, :-2] = basis.w.spectrum(parameters[LENGTH_W]).log_variance_rates
    return 0.5 * rates @ learned**2 @ rates.T


def _valleys(
    term: Term, basis: Basis, parameters: Vector, at: Evaluation, informed: Vector
) -> Matrix:
    """How q(w) follows each informed weight, whitened by the weights' Fisher information."""
    mean, log_variance = latents(parameters)
    variance, size = np.exp(log_variance), len(mean)
    noise, i, j = math.exp(parameters[NOISE]), basis.x.degrees, basis.w.degrees
    w_damping = basis.w.spectrum(parameters[LENGTH_W]).damping
    along_x, along_w = tables(basis, parameters, basis.w.count + 2)
    roots = basis.w.scale * np.sqrt(np.arange(1, len(along_w)))
    derivative = np.diag((1 - w_damping) * roots, -1) - np.diag(w_damping * roots, 1)
    slopes = derivative @ along_w

    grid = np.zeros((len(along_w), len(along_x)))
    grid[j, i] = at.weights[:-2]
    coefficients = grid @ along_x
    slope = np.einsum("kn,kn->n", coefficients, slopes) + at.weights[-1]  # of f along w
    bend = np.einsum("kn,kn->n", coefficients, derivative @ slopes)

    # A change δf moves a mean by -gain δf, and a log variance by -2 gain (δf' - gain bend δf).
    spread = noise + slope**2
    gain = slope / np.maximum(spread, noise / variance)
    i, j = i[informed], j[informed]
    moves = np.empty((len(i) + 2, 2, size))
    level, tilt = along_w / np.sqrt(spread), gain * (slopes - gain * bend * along_w)
    _fill_products(moves, along_x, i, level, tilt, j)
    linear = np.stack([term.x, mean])
    moves[-2:, 0] = linear / np.sqrt(spread)
    moves[-2:, 1] = gain * ([[0.0], [1.0]] - gain * bend * linear)
    flat = moves.reshape(len(moves), -1)

    information = flat @ flat.T
    information.flat[:: len(flat) + 1] *= 1 + 1e-9
    information.flat[:: len(flat) + 1] += 1 / at.prior[np.append(informed, [True, True])]
    factor = np.linalg.cholesky(information)
    whitened = blas.dtrmm(1.0, lapack.dtrtri(factor.T)[0], flat.T, side=1, overwrite_b=True).T
    factors = np.concatenate([gain * np.sqrt(spread), np.full(size, 2.0)])
    return np.multiply(whitened, factors, out=np.empty(whitened.shape, np.float32))


@compiled
def _fill_products(
    moves: Matrix, along_x: Matrix, i: Vector, level: Matrix, tilt: Matrix, j: Vector
) -> None:
    for feature in range(len(i)):
        shared, first, second = along_x[i[feature]], level[j[feature]], tilt[j[feature]]
        for n in range(len(shared)):
            moves[feature, 0, n] = shared[n] * first[n]
            moves[feature, 1, n] = shared[n] * second[n]
