"""DAGMA with a small network for each column, through its authors' package and our loop."""

from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard_methods.kernels.caveats import STANDARDISED_DATA
from causalboard_methods.kernels.column_checks import refuse_constant

HIDDEN_UNITS = 10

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
    "dagma-mlp",
    takes="samples",
    returns="graph",  # nothing forces a weak cycle under the threshold
    tags=("nonlinear", "slow", "unit-dependent"),
    description="Least squares with a network for each column, and a log-determinant barrier "
    "against cycles.",
    version=2,
    imports=(
        "causalboard_methods.kernels.containment",
        "causalboard_methods.graphs.nonlinear.dagma_mlp.learner",
    ),
    backends=("dagma",),
    bibtex=_BIBTEX,
    assumes="Nonlinear effects with added noises of equal variance, which standardising undoes. "
    "No hidden common cause and no cycle.",
    code="The authors' package, dagma, with a faster equal of its training loop.",
    departures="The hidden units are computed in single precision.",
    caveats=STANDARDISED_DATA,
    manual="nonlinear-methods",
    meanings={
        "l1": "The weight of the penalty that keeps the graph sparse.",
        "l2": "The weight of the penalty that keeps the networks' weights small.",
        "threshold": "An edge is kept where its weight is above this.",
        "rate": "The learning rate.",
        "warm_steps": "The most gradient steps in each stage but the last.",
        "last_steps": "The most gradient steps in the last stage.",
    },
)
def dagma_mlp(
    samples: Matrix,
    *,
    l1: Annotated[float, Ge(0)] = 0.02,
    l2: Annotated[float, Ge(0)] = 0.005,
    threshold: Annotated[float, Gt(0)] = 0.3,
    rate: Annotated[float, Gt(0)] = 0.0002,
    warm_steps: Annotated[int, Ge(1)] = 50_000,
    last_steps: Annotated[int, Ge(1)] = 80_000,
    seed: int = 0,
) -> Prediction:
    """Three stages of `warm_steps` and one of `last_steps`, by Adam at the learning `rate`."""
    from dagma.nonlinear import DagmaMLP

    from causalboard_methods.graphs.nonlinear.dagma_mlp.learner import Learner
    from causalboard_methods.kernels.containment import contained

    refuse_constant(samples)
    with contained(seed):
        strengths = Learner(DagmaMLP([samples.shape[1], HIDDEN_UNITS, 1])).fit(
            np.array(samples, dtype=float),
            lambda1=l1,
            lambda2=l2,
            warm_iter=warm_steps,
            max_iter=last_steps,
            lr=rate,
            w_threshold=0.0,
        )
    np.fill_diagonal(strengths, 0)
    return Prediction(adjacency=(strengths >= threshold).astype(np.int8), edge_scores=strengths)
