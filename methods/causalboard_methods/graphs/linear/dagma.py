"""DAGMA: least squares over weighted graphs, with a log-determinant barrier against cycles."""

import contextlib
import io
from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard_methods.kernels.caveats import STANDARDISED_DATA
from causalboard_methods.kernels.column_checks import refuse_constant

_BIBTEX = r"""
@inproceedings{bello2022dagma,
  author = {Bello, Kevin and Aragam, Bryon and Ravikumar, Pradeep},
  title = {{DAGMA}: Learning {DAGs} via {M}-matrices and a Log-Determinant Acyclicity
    Characterization},
  booktitle = {Advances in Neural Information Processing Systems},
  volume = {35},
  year = {2022},
  url = {https://arxiv.org/abs/2209.08037},
}
"""


@method(
    "dagma",
    takes="samples",
    returns="graph",  # the barrier makes cycles weak, but nothing forces them under the threshold
    tags=("linear", "unit-dependent"),
    description="Fits all linear weights at once by least squares, along a path of ever stronger "
    "log-determinant barriers against cycles.",
    imports="dagma.linear",
    backends=("dagma",),
    bibtex=_BIBTEX,
    assumes="Linear effects with noises of equal variance, no hidden common cause and no cycle.",
    code="The authors' package, dagma.",
    caveats=STANDARDISED_DATA,
    manual="graph-methods",
    meanings={
        "l1": "The weight of the penalty that keeps the graph sparse.",
        "threshold": "An edge is kept where its weight is above this.",
    },
    always_in_id=("l1", "threshold"),
)
def dagma(
    samples: Matrix, *, l1: Annotated[float, Ge(0)] = 0.03, threshold: Annotated[float, Gt(0)] = 0.3
) -> Prediction:
    """Linear DAGMA on the columns in their own units. Edges are weights of `threshold` or more."""
    from dagma.linear import DagmaLinear

    refuse_constant(samples)
    with contextlib.redirect_stderr(io.StringIO()):  # its progress bar has no switch
        # It changes both the samples and `s` in place, its own default for `s` included.
        weights = DagmaLinear("l2").fit(
            samples.astype(float), lambda1=l1, w_threshold=0.0, s=[1.0, 0.9, 0.8, 0.7, 0.6]
        )
    strengths = np.abs(weights)
    np.fill_diagonal(strengths, 0)
    return Prediction(adjacency=(strengths >= threshold).astype(np.int8), edge_scores=strengths)
