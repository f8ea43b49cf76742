"""A column's ranks, as shares and as quantiles of the normal law."""

import numpy as np
from scipy.special import ndtri

from causalboard.core.problems import Vector


def mid_ranks(values: Vector) -> Vector:
    """In (0, 1). Equal values share a rank."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ((np.cumsum(counts) - counts / 2) / len(values))[which]


def normal_quantiles(values: Vector) -> Vector:
    return ndtri(mid_ranks(values))
