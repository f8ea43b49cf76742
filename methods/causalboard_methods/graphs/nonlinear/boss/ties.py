"""Columns with tied values.

A density has no maximum on an atom. So a tied column would score far better alone than with any
parent, whose effect smears the atoms, and the column with fewer values would always be the cause.
"""

import numpy as np
from numpy.random import Generator

from causalboard.core.problems import Vector
from causalboard_methods.kernels.ranks import normal_quantiles

HEAP_SHARE = 0.05
_HEAP_ROWS, _SHARE_OF_FEW_ROWS = 10, 0.2  # in a short table, rounding alone fills a small share
_SPIKE, _SPIKE_SHARE = 7, 0.005  # times the rows of the third commonest value; of all rows
_WINDOW = 0.1  # the share of the rows on each side of a value, over which its density is taken


def is_coarse(values: Vector) -> bool:
    """Whether one value is so common that the column has no shape to speak of."""
    commonest, rows = np.unique(values, return_counts=True)[1].max(), len(values)
    return commonest >= max(HEAP_SHARE * rows, min(_HEAP_ROWS, _SHARE_OF_FEW_ROWS * rows))


def has_spike(values: Vector) -> bool:
    """Whether a value is far commoner than the rest, as at a sensor's one or two limits."""
    counts = np.sort(np.unique(values, return_counts=True)[1])[-3:]
    return bool(counts[-1] >= max(_SPIKE * counts[0], _SPIKE_SHARE * len(values)))


def normal_scores(values: Vector) -> Vector:
    """Standardised. Equal values stay equal: noise in a parent would join its children."""
    scores = normal_quantiles(values)
    return (scores - scores.mean()) / scores.std()


def spread(values: Vector, rng: Generator) -> Vector:
    """Each tied value moved at random within its cell. Without ties, `rng` is not used."""
    levels, level_of, counts = np.unique(values, return_inverse=True, return_counts=True)
    if len(levels) == len(values):
        return values
    gaps, shares = np.diff(levels), counts / len(values)
    to_nearest = np.minimum(np.r_[np.inf, gaps], np.r_[gaps, np.inf])
    # A value that is commoner than its neighbours, as at a sensor's limit, needs a wider cell.
    ranks = np.cumsum(shares) - shares / 2
    low, high = np.maximum(ranks - _WINDOW, 0), np.minimum(ranks + _WINDOW, 1)
    room = (np.interp(high, ranks, levels) - np.interp(low, ranks, levels)) / (high - low)
    widths = np.maximum(to_nearest, shares * room) * (counts > 1)
    moves = widths[level_of] * rng.uniform(-0.5, 0.5, len(values))
    return values + moves * np.sign(moves @ values)  # so that the column's sign does not matter
