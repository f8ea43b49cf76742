"""DAS: SCORE's order, with candidate parents read from the log density's mixed derivatives."""

from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt, Lt

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction, Vector
from causalboard_methods.kernels.caveats import STANDARDISED_DATA
from causalboard_methods.kernels.joint.declarations import PRUNING_MEANINGS, Pruning

_BIBTEX = r"""
@inproceedings{montagna2023scalable,
  author = {Montagna, Francesco and Noceti, Nicoletta and Rosasco, Lorenzo and Zhang, Kun and
    Locatello, Francesco},
  title = {Scalable Causal Discovery with Score Matching},
  booktitle = {Conference on Causal Learning and Reasoning},
  pages = {752--771},
  year = {2023},
  url = {https://arxiv.org/abs/2304.03382},
}
"""


@method(
    "das",
    takes="samples",
    returns="dag",
    tags=("nonlinear", "scalable", "unit-dependent"),
    description="SCORE's order, with each column's candidate parents screened by the Hessian "
    "before the pruning.",
    imports=(
        "causalboard_methods.kernels.gam.pruning",
        "causalboard_methods.kernels.stein",
        "scipy.stats",
    ),
    bibtex=_BIBTEX,
    assumes="Nonlinear effects with added Gaussian noise, no hidden common cause and no cycle.",
    code="causalboard's own.",
    departures="As in dodiscover, the mixed derivatives are estimated once, from all columns. The "
    "screen's level is that of the pruning, {cutoff}, where dodiscover has 0.05.",
    caveats=STANDARDISED_DATA,
    manual="nonlinear-methods",
    meanings={
        "ridge": "The regularisation of the estimate of the log density's derivatives.",
        "cutoff": "Pruning keeps a parent whose p-value is under this.",
        "pruning": PRUNING_MEANINGS,
        "untested": "How many of a column's strongest candidates pass the screen without a test.",
        "max_parents": "The most candidate parents of a column.",
    },
)
def das(
    samples: Matrix,
    *,
    ridge: Annotated[float, Gt(0)] = 0.001,
    cutoff: Annotated[float, Gt(0), Lt(1)] = 0.001,
    untested: Annotated[int, Ge(0)] = 5,
    max_parents: Annotated[int, Ge(1)] = 20,
    pruning: Pruning = "additive",
) -> Prediction:
    """`cutoff` is the level of the screen and the pruning. The `untested` best skip the screen."""
    from causalboard_methods.kernels.gam.models import AdditiveModels
    from causalboard_methods.kernels.gam.pruning import pruned
    from causalboard_methods.kernels.stein import Stein, hessian_order

    columns = samples.shape[1]
    models = AdditiveModels(samples, most_inputs=min(columns - 1, max_parents))
    order = hessian_order(samples, ridge)
    stein = Stein(samples, ridge)
    candidates = np.zeros((columns, columns), dtype=bool)
    for place in range(1, columns):
        leaf, earlier = order[place], order[:place]
        kept = _screen(stein.hessian_row(leaf, earlier), cutoff, untested, max_parents)
        candidates[earlier[kept], leaf] = True
    return pruned(models, candidates, order, cutoff, pruning)


def _screen(derivatives: Matrix, level: float, untested: int, most: int) -> Vector:
    """The columns of largest median. The last of them stands for zero in a test of the others."""
    from scipy.stats import ttest_ind

    ranked = np.argsort(-np.abs(np.median(derivatives, axis=0)))[:most]
    sizes = np.abs(derivatives[:, ranked])
    test = ttest_ind(sizes, sizes[:, [-1]], equal_var=False, alternative="greater")
    return ranked[(np.arange(len(ranked)) < untested) | (test.pvalue < level)]
