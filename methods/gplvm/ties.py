"""Tied values, made fit for a density."""

import zlib

import numpy as np

from causalboard.problems import Vector

HIGHEST_DENSITY = 1 / 0.7  # of a spread level, in a standardised column


def spread_ties(column: Vector, seed: int) -> Vector:
    """Spread each repeated level evenly over its cell, keep the order, and standardise again.

    On an atom the likelihood has no maximum, so the score would measure only how far each fit got.
    A level too common for its cell, such as zero rainfall, gets a wider one: the rest moves aside.
    """
    size = len(column)
    levels, level_of, counts = np.unique(column, return_inverse=True, return_counts=True)
    if len(levels) == size:
        return column
    tied, gaps = counts > 1, np.diff(levels)
    below, above = tied * np.r_[gaps[0], gaps] / 2, tied * np.r_[gaps, gaps[-1]] / 2
    extra = np.maximum(tied * counts / size / HIGHEST_DENSITY - below - above, 0.0)
    floors = levels - below + np.cumsum(extra) - extra

    # Seeded by the column's ranks: unrelated in the two columns, yet blind to their order.
    rng = np.random.default_rng([seed, zlib.crc32(level_of.tobytes())])
    rank = np.empty(size)
    rank[np.lexsort((rng.random(size), level_of))] = np.arange(size)
    share = (rank - (np.cumsum(counts) - counts)[level_of] + 0.5) / counts[level_of]
    spread = floors[level_of] + (below + above + extra)[level_of] * share
    return (spread - spread.mean()) / spread.std()
