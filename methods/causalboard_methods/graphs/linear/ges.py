"""GES: add, then remove, the edge that most improves the score of an equivalence class."""

import numpy as np

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Vector
from causalboard_methods.kernels.caveats import PLAIN_BIC
from causalboard_methods.kernels.column_checks import full_rank_standardised
from causalboard_methods.kernels.mixed.declarations import (
    LINEAR_SCORE,
    PENALTY_MEANING,
    SCORES,
    SCORES_ACCEPT,
    CategoryScore,
    Penalty,
)
from causalboard_methods.kernels.mixed.table import is_plain, table_of
from causalboard_methods.kernels.searches.classes import matrix_of
from causalboard_methods.kernels.searches.constraints import constraints_of
from causalboard_methods.kernels.searches.greedy_classes import greedy_equivalence_search
from causalboard_methods.kernels.searches.orientation import known_class

_BIBTEX = r"""
@article{chickering2002optimal,
  author = {Chickering, David Maxwell},
  title = {Optimal Structure Identification with Greedy Search},
  journal = {Journal of Machine Learning Research},
  volume = {3},
  pages = {507--554},
  year = {2002},
  url = {https://jmlr.org/papers/v3/chickering02b.html},
}
"""


@method(
    "ges",
    takes="samples",
    returns="cpdag",
    accepts=SCORES_ACCEPT,
    tags=("linear", "discrete"),
    description="Adds, then removes, the edge that most improves the score of an equivalence "
    "class.",
    imports=(LINEAR_SCORE, SCORES),
    backends=("causal-learn",),  # whose graphs it is held to; stored ids name it
    bibtex=_BIBTEX,
    assumes="No hidden common cause, no cycle, and no effects that cancel. Effects between "
    "numbers are linear.",
    code="causalboard's own. On complete tables of numbers it gives causal-learn's graph.",
    caveats=PLAIN_BIC,
    manual="graph-methods",
    meanings={
        "penalty": PENALTY_MEANING,
        "category_score": "The score for a table of categories: the multinomial BIC, or BDeu.",
        "turning": "Adds Hauser and Bühlmann's phase that turns edges, and repeats the three "
        "phases until none gains, as pcalg does.",
    },
    always_in_id="penalty",
)
def ges(
    samples: Matrix,
    *,
    categories: Vector | None = None,
    knowledge: Matrix | None = None,
    penalty: Penalty = 1.0,
    category_score: CategoryScore = "bdeu",
    turning: bool = False,
) -> Matrix:
    """Greedy equivalence search. `penalty` multiplies that of a BIC."""
    from causalboard_methods.kernels.mixed.linear_score import linear_bic
    from causalboard_methods.kernels.mixed.scores import typed_score

    constraints = constraints_of(knowledge, samples.shape[1])
    if is_plain(samples, categories, knowledge):
        bic = linear_bic(full_rank_standardised(samples), penalty)
        return greedy_equivalence_search(bic, constraints, turning=turning).matrix().astype(np.int8)
    score = typed_score(table_of(samples, categories), penalty, category_score)
    found = greedy_equivalence_search(score, constraints, turning=turning)
    return known_class(matrix_of(found.dag), constraints)
