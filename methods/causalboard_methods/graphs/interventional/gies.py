"""GIES: GES over the finer equivalence classes that interventions with known targets leave."""

from typing import Annotated

import numpy as np
from annotated_types import Gt

from causalboard.core.declare import method
from causalboard.core.errors import InputError
from causalboard.core.problems import Matrix
from causalboard_methods.graphs.interventional.knobs import knobs
from causalboard_methods.kernels.caveats import PLAIN_BIC
from causalboard_methods.kernels.column_checks import full_rank_standardised
from causalboard_methods.kernels.mixed.declarations import LINEAR_SCORE, PENALTY_MEANING
from causalboard_methods.kernels.searches.constraints import constraints_of
from causalboard_methods.kernels.searches.greedy_classes import greedy_equivalence_search

LEAST_GAIN = 0.001  # of a move, as in the package gies

_BIBTEX = r"""
@article{hauser2012characterization,
  author = {Hauser, Alain and B{\"u}hlmann, Peter},
  title = {Characterization and Greedy Learning of Interventional {M}arkov Equivalence Classes of
    Directed Acyclic Graphs},
  journal = {Journal of Machine Learning Research},
  volume = {13},
  pages = {2409--2464},
  year = {2012},
  url = {https://jmlr.org/papers/v13/hauser12a.html},
}
"""


@method(
    "gies",
    takes="samples",
    returns="cpdag",
    needs="interventions",
    tags="interventional",
    description="Adds, removes and turns edges greedily by the linear-Gaussian BIC, scoring each "
    "column on the rows where no intervention set it.",
    imports=LINEAR_SCORE,
    backends="gies",  # whose graphs it is held to; stored ids name it
    bibtex=_BIBTEX,
    assumes="Linear effects, hard interventions on known targets, no hidden common cause and no "
    "cycle.",
    code="causalboard's own. Given the same score, the package gies finds the same graph.",
    departures="A column is fitted with one intercept over all regimes, where the package gies "
    "would centre each.",
    caveats=PLAIN_BIC,
    manual="graph-methods",
    meanings={
        "penalty": PENALTY_MEANING,
    },
)
def gies(
    samples: Matrix, *, interventions: Matrix, penalty: Annotated[float, Gt(0)] = 1.0
) -> Matrix:
    """The interventional class by the BIC, its penalty times `penalty`. Interventions are hard."""
    from causalboard_methods.kernels.mixed.linear_score import LinearBic

    scaled = full_rank_standardised(samples)
    rows, columns = scaled.shape
    is_set = np.asarray(interventions) != 0
    regimes = [column.tobytes() for column in is_set.T]
    covariances: dict[bytes, Matrix] = {}
    is_knob = knobs(scaled, is_set)
    for column in np.flatnonzero(~is_knob).tolist():
        if regimes[column] not in covariances:
            covariances[regimes[column]] = _covariance_where_free(scaled, is_set, column)
    unrelated = np.eye(columns)  # so that no parent helps a knob
    score = LinearBic(
        [unrelated if is_knob[j] else covariances[regimes[j]] for j in range(columns)],
        rows=(~is_set).sum(axis=0).tolist(),
        price=penalty * np.log(rows) / 2,
    )
    found = greedy_equivalence_search(
        score, constraints_of(None, columns), turning=True, regimes=regimes, least_gain=LEAST_GAIN
    )
    return found.matrix().astype(np.int8)


def _covariance_where_free(scaled: Matrix, interventions: Matrix, column: int) -> Matrix:
    free = scaled[interventions[:, column] == 0]
    if len(free) < len(scaled):
        try:
            full_rank_standardised(free)
        except InputError as error:
            raise InputError(
                f"gies fits column {column + 1} on the rows where no intervention set it. {error}"
            ) from error
    return np.atleast_2d(np.cov(free, rowvar=False, ddof=0))
