"""Max-min hill climbing: tests find the pairs that may have an edge, and a score picks the DAG."""

from dataclasses import replace

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Vector
from causalboard_methods.kernels.caveats import PLAIN_BIC
from causalboard_methods.kernels.mixed.declarations import (
    SCORES,
    SCORES_ACCEPT,
    TESTS,
    Alpha,
    CategoryScore,
    Penalty,
)
from causalboard_methods.kernels.mixed.table import table_of
from causalboard_methods.kernels.searches.constraints import constraints_of
from causalboard_methods.kernels.searches.edge_moves import climb
from causalboard_methods.kernels.searches.max_min import max_min_skeleton
from causalboard_methods.kernels.searches.orientation import known_class

_BIBTEX = r"""
@article{tsamardinos2006max,
  author = {Tsamardinos, Ioannis and Brown, Laura E. and Aliferis, Constantin F.},
  title = {The Max-Min Hill-Climbing {B}ayesian Network Structure Learning Algorithm},
  journal = {Machine Learning},
  volume = {65},
  number = {1},
  pages = {31--78},
  year = {2006},
  doi = {10.1007/s10994-006-6889-7},
}
"""


@method(
    "mmhc",
    takes="samples",
    returns="cpdag",
    accepts=SCORES_ACCEPT | {"missing": "test-wise deletion, then EM or imputation"},
    tags=("linear", "discrete", "scalable"),
    description="Finds each column's parents and children by independence tests, then climbs the "
    "BIC within those pairs.",
    imports=(SCORES, TESTS),
    bibtex=_BIBTEX,
    assumes="No hidden common cause, no cycle, and no effects that cancel. Effects between "
    "numbers are linear.",
    code="causalboard's own.",
    departures="It climbs the BIC with no tabu list, as bnlearn does, where the paper uses BDeu "
    "and has one.",
    caveats=PLAIN_BIC,
    manual="discrete-methods",
    meanings={
        "alpha": "The level of each test. A lower one finds less dependence.",
        "penalty": "Multiplies the score's cost for each parameter. A higher one gives fewer "
        "edges.",
        "category_score": "The score for a table of categories: the multinomial BIC, or BDeu.",
    },
)
def mmhc(
    samples: Matrix,
    *,
    categories: Vector | None = None,
    knowledge: Matrix | None = None,
    alpha: Alpha = 0.05,
    penalty: Penalty = 1.0,
    category_score: CategoryScore = "bic",
) -> Matrix:
    """Hill climbing among the pairs that no test at level `alpha` separates."""
    from causalboard_methods.kernels.mixed.independence import typed_test
    from causalboard_methods.kernels.mixed.scores import typed_score

    table = table_of(samples, categories)
    score = typed_score(table, penalty, category_score)
    constraints = constraints_of(knowledge, score.columns)
    pairs = max_min_skeleton(typed_test(table), alpha, constraints)
    dag = climb(score, replace(constraints, allowed=constraints.allowed & pairs))
    return known_class(dag, constraints)
