"""NOTEARS with a small network for each column, through gCastle."""

from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard_methods.kernels.caveats import STANDARDISED_DATA
from causalboard_methods.kernels.column_checks import refuse_constant

_BIBTEX = r"""
@inproceedings{zheng2020learning,
  author = {Zheng, Xun and Dan, Chen and Aragam, Bryon and Ravikumar, Pradeep and Xing, Eric P.},
  title = {Learning Sparse Nonparametric {DAGs}},
  booktitle = {International Conference on Artificial Intelligence and Statistics},
  pages = {3414--3425},
  year = {2020},
  url = {https://arxiv.org/abs/1909.13189},
}
"""


@method(
    "notears-mlp",
    takes="samples",
    returns="graph",  # nothing forces a weak cycle under the threshold
    tags=("nonlinear", "slow", "unit-dependent"),
    description="Least squares with a network for each column, under a smooth constraint against "
    "cycles.",
    requires="gcastle",
    imports=(
        "causalboard_methods.kernels.castle",
        "torch._dynamo",  # torch's optimisers load it
    ),
    backends=("gcastle",),
    bibtex=_BIBTEX,
    assumes="Nonlinear effects with added noises of equal variance, which standardising undoes. "
    "No hidden common cause and no cycle.",
    code="gCastle's.",
    caveats=STANDARDISED_DATA,
    manual="nonlinear-methods",
    meanings={
        "l1": "The weight of the penalty that keeps the graph sparse.",
        "l2": "The weight of the penalty that keeps the networks' weights small.",
        "threshold": "An edge is kept where its weight is above this.",
        "rounds": "The most times that the penalty on cycles is renewed.",
    },
)
def notears_mlp(
    samples: Matrix,
    *,
    l1: Annotated[float, Ge(0)] = 0.01,
    l2: Annotated[float, Ge(0)] = 0.01,
    threshold: Annotated[float, Gt(0)] = 0.3,
    rounds: Annotated[int, Ge(1)] = 100,
    seed: int = 0,
) -> Prediction:
    """An edge's score is the norm of its first-layer weights. `rounds` caps the dual ascent."""
    from causalboard_methods.kernels.castle import algorithms, contained

    refuse_constant(samples)
    with contained(seed):
        learner = algorithms.NotearsNonlinear(lambda1=l1, lambda2=l2, max_iter=rounds)
        learner.learn(samples.astype(float))
    strengths = np.array(learner.weight_causal_matrix)
    return Prediction(adjacency=(strengths > threshold).astype(np.int8), edge_scores=strengths)
