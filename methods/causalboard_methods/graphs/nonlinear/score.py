"""SCORE: in a Gaussian additive noise model, the log density's curvature is constant at a leaf."""

from typing import Annotated

from annotated_types import Gt, Lt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard_methods.kernels.caveats import STANDARDISED_DATA
from causalboard_methods.kernels.joint.declarations import PRUNING_MEANINGS, Pruning

_BIBTEX = r"""
@inproceedings{rolland2022score,
  author = {Rolland, Paul and Cevher, Volkan and Kleindessner, Matth{\"a}us and Russell, Chris and
    Janzing, Dominik and Sch{\"o}lkopf, Bernhard and Locatello, Francesco},
  title = {Score Matching Enables Causal Discovery of Nonlinear Additive Noise Models},
  booktitle = {International Conference on Machine Learning},
  pages = {18741--18753},
  year = {2022},
  url = {https://arxiv.org/abs/2203.04413},
}
"""


@method(
    "score",
    takes="samples",
    returns="dag",
    tags=("nonlinear", "unit-dependent"),
    description="Takes off leaves by the variance of the log density's Hessian, then prunes with "
    "additive models.",
    imports=("causalboard_methods.kernels.gam.pruning", "causalboard_methods.kernels.stein"),
    bibtex=_BIBTEX,
    assumes="Nonlinear effects with added Gaussian noise, no hidden common cause and no cycle.",
    code="causalboard's own.",
    caveats=STANDARDISED_DATA,
    manual="nonlinear-methods",
    meanings={
        "ridge": "The regularisation of the estimate of the log density's derivatives.",
        "cutoff": "Pruning keeps a parent whose p-value is under this.",
        "pruning": PRUNING_MEANINGS,
        "normalise": "Divides each second derivative by its mean. That helps on standardised "
        "columns.",
    },
)
def score(
    samples: Matrix,
    *,
    ridge: Annotated[float, Gt(0)] = 0.001,
    cutoff: Annotated[float, Gt(0), Lt(1)] = 0.001,
    normalise: bool = False,
    pruning: Pruning = "additive",
) -> Prediction:
    """`ridge` is the paper's η, and `cutoff` the p-value under which an edge stays.

    `normalise` divides each second derivative by its mean, before the variances are compared.
    """
    from causalboard_methods.kernels.gam.models import AdditiveModels
    from causalboard_methods.kernels.gam.pruning import all_edges_along, pruned
    from causalboard_methods.kernels.stein import hessian_order

    models = AdditiveModels(samples, most_inputs=samples.shape[1] - 1)
    order = hessian_order(samples, ridge, normalise)
    return pruned(models, all_edges_along(order), order, cutoff, pruning)
