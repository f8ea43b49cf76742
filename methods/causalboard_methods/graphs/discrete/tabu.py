"""Tabu search: hill climbing that walks on past a local optimum, avoiding its last graphs."""

from typing import Annotated

from annotated_types import Ge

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
from causalboard_methods.kernels.searches.edge_moves import tabu_search
from causalboard_methods.kernels.searches.orientation import known_class

_BIBTEX = r"""
@article{scutari2010learning,
  author = {Scutari, Marco},
  title = {Learning {B}ayesian Networks with the {bnlearn} {R} Package},
  journal = {Journal of Statistical Software},
  volume = {35},
  number = {3},
  pages = {1--22},
  year = {2010},
  doi = {10.18637/jss.v035.i03},
}
"""


@method(
    "tabu",
    takes="samples",
    returns="cpdag",
    accepts=SCORES_ACCEPT,
    tags=("linear", "discrete", "scalable"),
    description="Hill climbing on the BIC that walks on past a local optimum, avoiding the graphs "
    "that it has just seen.",
    imports=SCORES,
    bibtex=_BIBTEX,
    assumes="No hidden common cause and no cycle. Effects between numbers are linear.",
    code="causalboard's own, with the defaults of bnlearn.",
    caveats=PLAIN_BIC,
    manual="discrete-methods",
    meanings={
        "penalty": "Multiplies the score's cost for each parameter. A higher one gives fewer "
        "edges.",
        "category_score": "The score for a table of categories: the multinomial BIC, or BDeu.",
        "length": "How many recent graphs are avoided, and after how many fruitless moves it "
        "stops.",
    },
)
def tabu(
    samples: Matrix,
    *,
    categories: Vector | None = None,
    knowledge: Matrix | None = None,
    penalty: Penalty = 1.0,
    category_score: CategoryScore = "bic",
    length: Annotated[int, Ge(1)] = 10,
) -> Matrix:
    """It avoids the last `length` graphs, and stops after `length` fruitless moves."""
    from causalboard_methods.kernels.mixed.scores import typed_score

    score = typed_score(table_of(samples, categories), penalty, category_score)
    constraints = constraints_of(knowledge, score.columns)
    return known_class(tabu_search(score, constraints, length), constraints)
