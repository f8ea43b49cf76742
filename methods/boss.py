"""BOSS: move each variable to its best place in an order, scored by the BIC of the order's DAG."""

from importlib import import_module

from causalboard.declare import method
from causalboard.methods.kernels.causal_learn_graphs import (
    adjacency_from_marks,
    bic_parameters,
    seeded_random,
)
from causalboard.methods.kernels.column_checks import full_rank_standardised
from causalboard.problems import Matrix


@method(
    "boss",
    takes="samples",
    returns="cpdag",
    cite="Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld (2023). Fast scalable and "
    "accurate discovery of DAGs using the best order score search and grow-shrink trees. NeurIPS.",
    backends=("causal-learn",),
    warm_up=lambda **_: import_module("causallearn.search.PermutationBased.BOSS"),
)
def boss(samples: Matrix, *, penalty: float = 4.0, seed: int = 0) -> Matrix:
    """Best order score search on the linear-Gaussian BIC, its penalty times `penalty`."""
    from causallearn.search.PermutationBased import BOSS

    scaled = full_rank_standardised(samples)
    with seeded_random(seed):
        found = BOSS.boss(scaled, parameters=bic_parameters(penalty), verbose=False)
    return adjacency_from_marks(found.graph)
