"""NoGAM: under any additive noise, a leaf's residual fixes the log density's slope along it."""

from typing import Annotated

from annotated_types import Gt, Lt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard_methods.kernels.caveats import STANDARDISED_DATA
from causalboard_methods.kernels.joint.declarations import PRUNING_MEANINGS, Pruning

_BIBTEX = r"""
@inproceedings{montagna2023causal,
  author = {Montagna, Francesco and Noceti, Nicoletta and Rosasco, Lorenzo and Zhang, Kun and
    Locatello, Francesco},
  title = {Causal Discovery with Score Matching on Additive Models with Arbitrary Noise},
  booktitle = {Conference on Causal Learning and Reasoning},
  pages = {726--751},
  year = {2023},
  url = {https://arxiv.org/abs/2304.03265},
}
"""


@method(
    "nogam",
    takes="samples",
    returns="dag",
    tags=("nonlinear", "unit-dependent"),
    description="Takes off the leaf whose residual best predicts the log density's gradient, then "
    "prunes with additive models.",
    imports=(
        "causalboard_methods.graphs.nonlinear.nogam.ordering",
        "causalboard_methods.kernels.gam.pruning",
    ),
    bibtex=_BIBTEX,
    assumes="Nonlinear effects with added noise of any distribution, no hidden common cause and "
    "no cycle.",
    code="causalboard's own.",
    departures="gamma is {gamma}. dodiscover documents 0.1, and its code passes 0.01.",
    caveats=STANDARDISED_DATA,
    manual="nonlinear-methods",
    meanings={
        "ridge": "The regularisation of the estimate of the log density's derivatives.",
        "regression_ridge": "The regularisation of the kernel regressions.",
        "gamma": "The inverse squared width of their kernel.",
        "cutoff": "Pruning keeps a parent whose p-value is under this.",
        "pruning": PRUNING_MEANINGS,
    },
)
def nogam(
    samples: Matrix,
    *,
    ridge: Annotated[float, Gt(0)] = 0.001,
    regression_ridge: Annotated[float, Gt(0)] = 0.01,
    gamma: Annotated[float, Gt(0)] = 0.1,
    cutoff: Annotated[float, Gt(0), Lt(1)] = 0.001,
    pruning: Pruning = "additive",
) -> Prediction:
    """`ridge` and `cutoff` are SCORE's. The regressions' kernel is exp(-gamma distance²)."""
    from causalboard_methods.graphs.nonlinear.nogam.ordering import residual_order
    from causalboard_methods.kernels.gam.models import AdditiveModels
    from causalboard_methods.kernels.gam.pruning import all_edges_along, pruned

    models = AdditiveModels(samples, most_inputs=samples.shape[1] - 1)
    order = residual_order(samples, ridge=ridge, regression_ridge=regression_ridge, gamma=gamma)
    return pruned(models, all_edges_along(order), order, cutoff, pruning)
