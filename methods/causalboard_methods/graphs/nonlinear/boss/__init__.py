"""Searches over causal orders on nonlinear scores: additive splines, then Gaussian processes."""

from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction

_ACCEPTS = ("knowledge", "interventions")
# `scm-views` has the mechanisms of `scm`.
_DEVELOPED_ON = ("scm", "scm-views", "er", "sachs", "light-tunnel", "syntren")
_BOSS = (
    "the search of Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld (2023). Fast scalable "
    "and accurate discovery of DAGs using the best order score search and grow-shrink trees. "
    "NeurIPS"
)


def _small_table() -> Matrix:
    cause, noise = np.random.default_rng(0).normal(size=(2, 200))
    return np.c_[cause, np.exp(cause + noise / 2)]


def _warm_up_splines(**_: object) -> None:
    spline_boss(_small_table())


def _warm_up_gps(**_: object) -> None:
    gp_boss(_small_table())


@method(
    "spline-boss",
    takes="samples",
    returns="graph",
    accepts=_ACCEPTS,
    tags=("nonlinear", "scalable"),
    cite=f"Builds on {_BOSS}; and the score of Bühlmann, Peters and Ernest (2014). CAM: causal "
    "additive models, high-dimensional order search and penalized regression. "
    "Annals of Statistics.",
    developed_on=_DEVELOPED_ON,
    imports=f"{__name__}.spline_search",
    warm_up=_warm_up_splines,
)
def spline_boss(
    samples: Matrix,
    *,
    knowledge: Matrix | None = None,
    interventions: Matrix | None = None,
    penalty: Annotated[float, Gt(0)] = 1.0,
    restarts: Annotated[int, Ge(0)] = 2,
    seed: int = 0,
) -> Prediction:
    """A search over causal orders with an additive spline score, all from one Gram matrix.

    `penalty` multiplies the cost of an edge. `restarts` is how often the best order is perturbed
    and searched again.
    """
    from causalboard_methods.graphs.nonlinear.boss import answer, spline_search
    from causalboard_methods.graphs.nonlinear.boss.table import prepare

    table = prepare(samples, knowledge, interventions)
    found = spline_search.find(table, penalty, restarts, np.random.default_rng(seed))
    return answer.prediction(table, found)


@method(
    "gp-boss",
    takes="samples",
    returns="graph",
    accepts=_ACCEPTS,
    tags="nonlinear",
    cite=f"Builds on {_BOSS}; and the score of Friedman and Nachman (2000). Gaussian process "
    "networks. UAI.",
    developed_on=_DEVELOPED_ON,
    imports=f"{__name__}.gp_search",
    warm_up=_warm_up_gps,
)
def gp_boss(
    samples: Matrix,
    *,
    knowledge: Matrix | None = None,
    interventions: Matrix | None = None,
    penalty: Annotated[float, Gt(0)] = 1.0,
    seed: int = 0,
) -> Prediction:
    """A search over causal orders by the marginal likelihood of Gaussian processes, in which
    parents may interact and set the noise's scale, and the noise need not be Gaussian.

    `penalty` multiplies the cost of an edge.
    """
    from causalboard_methods.graphs.nonlinear.boss import answer, gp_search
    from causalboard_methods.graphs.nonlinear.boss.table import prepare

    table = prepare(samples, knowledge, interventions)
    found = gp_search.find(table, penalty, np.random.default_rng(seed))
    return answer.prediction(table, found)
