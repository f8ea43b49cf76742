"""GOLEM: the Gaussian likelihood of weighted graphs, with soft penalties on edges and cycles."""

from typing import Annotated, Literal

import numpy as np
from annotated_types import Ge, Gt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard.core.structure import has_cycle
from causalboard_methods.kernels.caveats import STANDARDISED_DATA
from causalboard_methods.kernels.column_checks import full_rank_standardised

_BIBTEX = r"""
@inproceedings{ng2020role,
  author = {Ng, Ignavier and Ghassami, AmirEmad and Zhang, Kun},
  title = {On the Role of Sparsity and {DAG} Constraints for Learning Linear {DAGs}},
  booktitle = {Advances in Neural Information Processing Systems},
  volume = {33},
  year = {2020},
  url = {https://arxiv.org/abs/2006.10201},
}
"""


@method(
    "golem",
    takes="samples",
    returns="dag",
    tags=("linear", "slow", "unit-dependent"),
    description="Fits all linear weights at once by gradient descent on the Gaussian likelihood, "
    "with soft penalties on edges and cycles.",
    imports="causalboard_methods.graphs.linear.golem.descent",
    bibtex=_BIBTEX,
    assumes="Linear effects with Gaussian noise, no hidden common cause and no cycle.",
    code="causalboard's own, tested against gCastle's.",
    caveats=STANDARDISED_DATA,
    manual="graph-methods",
    meanings={
        "variances": "Whether all noises are taken to have one variance.",
        "l1": "The weight of the penalty that keeps the graph sparse.",
        "threshold": "An edge is kept where its weight is above this. It rises until no cycle is "
        "left.",
        "steps": "Gradient steps.",
    },
)
def golem(
    samples: Matrix,
    *,
    variances: Literal["equal", "unequal"] = "equal",
    l1: Annotated[float, Ge(0)] = 0.02,
    threshold: Annotated[float, Gt(0)] = 0.3,
    steps: Annotated[int, Ge(1)] = 100_000,
) -> Prediction:
    """GOLEM-EV on the columns in their own units. Edges are weights above `threshold`.

    With unequal variances, GOLEM-NV goes on from there at a tenth of `l1`.
    """
    from causalboard_methods.graphs.linear.golem.descent import descend

    full_rank_standardised(samples)  # only as a check: a residual of zero has no likelihood
    covariance = np.cov(samples, rowvar=False)
    weights = descend(np.zeros_like(covariance), covariance, l1, steps, equal_variances=True)
    if variances == "unequal":
        weights = descend(weights, covariance, l1 / 10, steps, equal_variances=False)
    strengths = np.abs(weights)
    while has_cycle(edges := strengths > threshold):
        threshold = strengths[edges].min()
    return Prediction(adjacency=edges.astype(np.int8), edge_scores=strengths)
