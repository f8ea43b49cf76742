"""DirectLiNGAM on the steps between two views: the plainest use of a second view."""

import warnings
from dataclasses import replace
from typing import Annotated

import numpy as np
from annotated_types import Ge

from causalboard.core.declare import method
from causalboard.core.problems import Matrix, Prediction
from causalboard_methods.graphs.linear.direct_lingam import BIBTEX, direct_lingam
from causalboard_methods.kernels.column_checks import (
    refuse_constant,
    refuse_heaps,
    refuse_unchanged,
)


@method(
    "step-lingam",
    takes="samples",
    returns="dag",
    needs="second_view",
    tags="views",
    developed_on="scm-views",
    description="DirectLiNGAM on how each column's normal scores change between the two views.",
    imports=(
        "causalboard_methods.kernels.direct_order",
        "causalboard_methods.kernels.ranks",
        "causalboard_methods.kernels.step_share",
    ),
    backends=("causal-learn", "scikit-learn"),
    bibtex=BIBTEX,
    assumes="Effects that are nearly linear in normal scores, and sources whose steps are "
    "independent and not Gaussian.",
    code="That of direct-lingam.",
    departures="The paper has no second view. This is a baseline for methods that use one. "
    "Its threshold was the best of six on other problems of the views track's datasets.",
    manual="jacobian",
    meanings={"threshold": "An edge is kept where its standardised weight is above this."},
)
def step_lingam(
    samples: Matrix, *, second_view: Matrix, threshold: Annotated[float, Ge(0)] = 0.2
) -> Prediction:
    """A linear model of the columns holds for their steps too, with the sources' steps as noise."""
    from causalboard_methods.kernels.ranks import normal_quantiles
    from causalboard_methods.kernels.step_share import StepShare

    refuse_constant(samples)
    refuse_heaps(samples)  # tied values hide the steps
    refuse_unchanged(samples, second_view)
    if lack := StepShare.of(samples, second_view).lack_of_steps:
        warnings.warn(lack, stacklevel=2)
    both = np.vstack([samples, second_view])
    first, second = np.split(np.apply_along_axis(normal_quantiles, 0, both), 2)
    found = direct_lingam(second - first)
    # The lasso alone keeps many faint edges wherever the model is not quite linear.
    return replace(found, adjacency=(np.asarray(found.edge_scores) > threshold).astype(np.int8))
