"""GRaSP: search the orders of the variables by tucks, scored by the BIC of the order's DAG."""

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
    "grasp",
    takes="samples",
    returns="cpdag",
    cite="Lam, Andrews and Ramsey (2022). Greedy relaxations of the sparsest permutation "
    "algorithm. UAI.",
    backends=("causal-learn",),
    warm_up=lambda **_: import_module("causallearn.search.PermutationBased.GRaSP"),
)
def grasp(samples: Matrix, *, penalty: float = 4.0, seed: int = 0) -> Matrix:
    """GRaSP at depth 3 on the linear-Gaussian BIC, its penalty times `penalty`."""
    from causallearn.search.PermutationBased import GRaSP

    scaled = full_rank_standardised(samples)
    with seeded_random(seed):
        found = GRaSP.grasp(scaled, depth=3, parameters=bic_parameters(penalty), verbose=False)
    return adjacency_from_marks(found.graph)
