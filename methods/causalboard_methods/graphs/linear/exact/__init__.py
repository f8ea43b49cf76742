"""Exact search: the DAG with the best BIC of all, by dynamic programming over subsets."""

from typing import Annotated

from annotated_types import Gt

from causalboard.core.declare import method
from causalboard.core.errors import InputError
from causalboard.core.problems import Matrix
from causalboard_methods.graphs.linear.exact.subsets import best_dag
from causalboard_methods.kernels.caveats import PLAIN_BIC
from causalboard_methods.kernels.column_checks import full_rank_standardised
from causalboard_methods.kernels.searches.constraints import constraints_of
from causalboard_methods.kernels.searches.orientation import known_class

MAX_COLUMNS = 22  # its tables then take half a gigabyte

_BIBTEX = r"""
@inproceedings{silander2006simple,
  author = {Silander, Tomi and Myllym{\"a}ki, Petri},
  title = {A Simple Approach for Finding the Globally Optimal {B}ayesian Network Structure},
  booktitle = {Conference on Uncertainty in Artificial Intelligence},
  pages = {445--452},
  year = {2006},
  url = {https://arxiv.org/abs/1206.6875},
}
"""


@method(
    "exact",
    takes="samples",
    returns="cpdag",
    accepts="knowledge",
    tags="linear",
    description="The equivalence class with the best linear-Gaussian BIC of all, for up to "
    f"{MAX_COLUMNS} columns.",
    bibtex=_BIBTEX,
    assumes="Linear effects, no hidden common cause and no cycle. Its time doubles with every "
    "column.",
    code="causalboard's own.",
    departures="It optimises the Gaussian BIC, in place of a score for categories.",
    caveats=PLAIN_BIC,
    manual="graph-methods",
    meanings={
        "penalty": "Multiplies the score's cost for each parameter. A higher one gives fewer "
        "edges.",
    },
)
def exact(
    samples: Matrix, *, knowledge: Matrix | None = None, penalty: Annotated[float, Gt(0)] = 1.0
) -> Matrix:
    """The best BIC, its penalty times `penalty`, among the DAGs that `knowledge` allows."""
    columns = samples.shape[1]
    if columns > MAX_COLUMNS:
        raise InputError(
            f"{columns} columns are too many for exact, whose time and memory double with each: "
            f"it takes at most {MAX_COLUMNS}. Pick fewer columns, or use flop or boss."
        )
    constraints = constraints_of(knowledge, columns)
    return known_class(best_dag(full_rank_standardised(samples), penalty, constraints), constraints)
