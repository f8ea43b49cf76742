"""Hill climbing: add, drop or reverse the edge that most improves the score, until none does."""

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Vector
from causalboard_methods.kernels.caveats import PLAIN_BIC
from causalboard_methods.kernels.mixed.declarations import (
    SCORES,
    SCORES_ACCEPT,
    CategoryScore,
    Penalty,
)
from causalboard_methods.kernels.mixed.table import table_of
from causalboard_methods.kernels.searches.constraints import constraints_of
from causalboard_methods.kernels.searches.edge_moves import climb
from causalboard_methods.kernels.searches.orientation import known_class

_BIBTEX = r"""
@article{heckerman1995learning,
  author = {Heckerman, David and Geiger, Dan and Chickering, David M.},
  title = {Learning {B}ayesian Networks: The Combination of Knowledge and Statistical Data},
  journal = {Machine Learning},
  volume = {20},
  number = {3},
  pages = {197--243},
  year = {1995},
  doi = {10.1007/BF00994016},
}
"""


@method(
    "hill-climb",
    takes="samples",
    returns="cpdag",
    accepts=SCORES_ACCEPT,
    tags=("linear", "discrete", "scalable"),
    description="Adds, drops or reverses the edge that most improves the BIC, until none does.",
    imports=SCORES,
    bibtex=_BIBTEX,
    assumes="No hidden common cause and no cycle. Effects between numbers are linear.",
    code="causalboard's own, with the defaults of bnlearn.",
    departures="It has no restarts.",
    caveats=PLAIN_BIC,
    manual="discrete-methods",
    meanings={
        "penalty": "Multiplies the score's cost for each parameter. A higher one gives fewer "
        "edges.",
        "category_score": "The score for a table of categories: the multinomial BIC, or BDeu.",
    },
)
def hill_climb(
    samples: Matrix,
    *,
    categories: Vector | None = None,
    knowledge: Matrix | None = None,
    penalty: Penalty = 1.0,
    category_score: CategoryScore = "bic",
) -> Matrix:
    """The class of the DAG that one climb from the empty graph ends at."""
    from causalboard_methods.kernels.mixed.scores import typed_score

    score = typed_score(table_of(samples, categories), penalty, category_score)
    constraints = constraints_of(knowledge, score.columns)
    return known_class(climb(score, constraints), constraints)
