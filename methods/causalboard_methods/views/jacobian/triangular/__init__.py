"""An unmixing whose Jacobian is triangular by construction, for few rows or noisy views.

A free encoder spends d² weights on the steps alone. Here source j is column j, perhaps through a
rising curve, less a sum of functions of its parents. The likelihood of the pairs is then a sum over
the columns, so the DAG can be searched for, and the sources' levels count beside their steps.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import nn

from causalboard.core.problems import Matrix
from causalboard.inputs.knowledge import REQUIRED
from causalboard_methods.kernels.searches.best_order import best_order_search
from causalboard_methods.kernels.searches.constraints import constraints_of
from causalboard_methods.views.jacobian.encoder import Encoder
from causalboard_methods.views.jacobian.triangular.columns import Columns
from causalboard_methods.views.jacobian.triangular.curves import rising_curves
from causalboard_methods.views.jacobian.triangular.score import PairScore

ROUNDS = 3
RESTARTS = 6
CLEAR_LOSS = 5.0  # nats: a reversal that loses less leaves an edge undirected
# The score takes the sources' steps to be independent. Noise joins them, and a wrong direction can
# then gain about this share of their mutual information.
DOUBTED_SHARE = 0.1
# Noise that swamps the steps also fakes colliders, so that any edge may be reversed. A DAG with
# other independences can then gain about this share.
DOUBTED_SHARE_OF_COLLIDERS = 0.02


@dataclass(frozen=True, eq=False)
class Triangular:
    encoder: Encoder  # source j belongs to column j
    dag: Matrix
    parameters: int
    score: PairScore
    swamped: bool  # whether noise swamps the steps
    rng: np.random.Generator

    @cached_property
    def unsure(self) -> Matrix:
        """The edges whose reversal fits about as well. Only the fit that wins pays for them."""
        unsure = _unsure(self.score, self.dag)
        if self.swamped:
            unsure |= _reversible(self.score, self.dag, self.dag & ~unsure, self.rng)
        return unsure


def fit_triangular(
    first: Matrix, second: Matrix, bent: bool, swamped: bool, seed: int
) -> Triangular:
    """Search for the DAG, and again if that changes the curves or shows the steps to be noisy."""
    columns = Columns.of(first, second)
    d = first.shape[1]
    rng = np.random.default_rng(seed)
    dag, noisy = np.zeros((d, d), dtype=bool), False
    for _ in range(ROUNDS):
        curves = rising_curves(columns, dag, noisy) if bent else columns.straight()
        score = PairScore(columns, curves, noisy)
        before, dag = dag, best_order_search(score, constraints_of(None, d), RESTARTS, rng)
        if not noisy and score.steps_disagree(dag):
            noisy = True
        elif not bent or np.array_equal(before, dag):
            break
    weights = torch.from_numpy(columns.to_splines @ score.unmixing(dag))
    encoder = Encoder(columns.splines, columns.mean, weights, nn.Sequential())
    parameters = score.parameters(dag) + (curves.size - d if bent else 0)
    return Triangular(encoder, dag, parameters, score, swamped, rng)


def _reversible(score: PairScore, dag: Matrix, edges: Matrix, rng: np.random.Generator) -> Matrix:
    """Those of the edges that some DAG which fits about as well has the other way round."""
    doubt = DOUBTED_SHARE_OF_COLLIDERS * score.information_between_steps(dag)
    bar = score.total(dag) - CLEAR_LOSS - doubt
    found = np.zeros_like(dag)
    for cause, effect in np.argwhere(edges):
        if found[cause, effect]:
            continue
        knowledge = np.zeros(dag.shape)
        knowledge[effect, cause] = REQUIRED
        turned = best_order_search(score, constraints_of(knowledge, len(dag)), 1, rng)
        if score.total(turned) > bar:
            found |= edges & turned.T
    return found


def _unsure(score: PairScore, dag: Matrix) -> Matrix:
    """Walk among the DAGs with the same independences, while they fit about as well."""
    unsure = np.zeros_like(dag)
    bar = score.total(dag) - CLEAR_LOSS - DOUBTED_SHARE * score.information_between_steps(dag)
    waiting = [dag]
    while waiting:
        graph = waiting.pop()
        for cause, effect in np.argwhere(graph & dag & ~unsure):
            has_the_same_parents = np.sum(graph[:, cause] != graph[:, effect]) == 1
            turned = graph.copy()
            turned[cause, effect], turned[effect, cause] = False, True
            if has_the_same_parents and score.total(turned) > bar:
                unsure[cause, effect] = True
                waiting.append(turned)
    return unsure
