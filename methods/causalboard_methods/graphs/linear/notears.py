"""NOTEARS: least squares over weighted graphs, under a smooth constraint against cycles."""

from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard_methods.kernels.caveats import STANDARDISED_DATA
from causalboard_methods.kernels.column_checks import refuse_constant
from causalboard_methods.kernels.few_rows import with_same_covariance

# Two columns of exactly equal variance pull their two weights alike, and the constraint then takes
# both to zero. Scales that differ by this much let one of them win.
_TILT = 1e-6

_BIBTEX = r"""
@inproceedings{zheng2018dags,
  author = {Zheng, Xun and Aragam, Bryon and Ravikumar, Pradeep and Xing, Eric P.},
  title = {{DAGs} with {NO TEARS}: Continuous Optimization for Structure Learning},
  booktitle = {Advances in Neural Information Processing Systems},
  volume = {31},
  year = {2018},
  url = {https://arxiv.org/abs/1803.01422},
}
"""


@method(
    "notears",
    takes="samples",
    returns="graph",  # the constraint is met only to a tolerance
    tags=("linear", "unit-dependent"),
    description="Fits all linear weights at once by least squares, with an augmented Lagrangian "
    "that drives out cycles.",
    requires="gcastle",
    imports="causalboard_methods.kernels.castle",
    backends=("gcastle", "scipy"),
    version=2,
    bibtex=_BIBTEX,
    assumes="Linear effects with noises of equal variance, no hidden common cause and no cycle.",
    code="gCastle's.",
    departures="gCastle measures cycles by a polynomial, in place of the matrix exponential. "
    "Each column's scale is changed very slightly, by seed, so that equal variances do not cancel "
    "an edge.",
    caveats=STANDARDISED_DATA,
    manual="graph-methods",
    meanings={
        "l1": "The weight of the penalty that keeps the graph sparse.",
        "threshold": "An edge is kept where its weight is above this.",
    },
)
def notears(
    samples: Matrix,
    *,
    l1: Annotated[float, Ge(0)] = 0.1,
    threshold: Annotated[float, Gt(0)] = 0.3,
    seed: int = 0,
) -> Prediction:
    """Linear NOTEARS on the columns in their own units. Edges are weights above `threshold`."""
    from causalboard_methods.kernels.castle import algorithms, contained

    refuse_constant(samples)
    tilts = 1 + _TILT * np.random.default_rng(seed).permutation(samples.shape[1])
    with contained():
        learner = algorithms.Notears()
        # `learn` would wrap the table in a class that builds two pandas indices at each operation.
        weights = learner.notears_linear(
            with_same_covariance(samples) * tilts,
            lambda1=l1,
            loss_type="l2",
            max_iter=learner.max_iter,
            h_tol=learner.h_tol,
            rho_max=learner.rho_max,
        )
    strengths = np.abs(weights)
    return Prediction(adjacency=(strengths > threshold).astype(np.int8), edge_scores=strengths)
