"""Functions of one standardised column: features for a parent, and warps for a child."""

from functools import cached_property

import numpy as np
from scipy.special import ndtri

from causalboard.core.problems import Matrix, Vector
from causalboard_methods.kernels.ranks import mid_ranks

_CLIP = 3.0
_MOST_BINS = 24


def polynomials(columns: Matrix, degree: int) -> Matrix:
    """Legendre polynomials of degrees 1 and up, as (degree, d, n).

    Their argument is half rank and half clipped value. The rank spreads a skewed column over the
    whole range, and the value keeps the tails from being squeezed into its ends.
    """
    ranks = np.array([mid_ranks(column) for column in columns])
    blend = ranks + np.clip(columns, -_CLIP, _CLIP) / (2 * _CLIP)
    blend -= blend.min(axis=1, keepdims=True)
    blend *= 2 / blend.max(axis=1, keepdims=True)
    return np.moveaxis(np.polynomial.legendre.legvander(blend - 1, degree), -1, 0)[1:]


def orthonormal(rows: Matrix) -> Matrix:
    """Gram-Schmidt. A row that adds nothing, as in a column of few values, becomes zeros."""
    rows = rows - rows.mean(axis=1, keepdims=True)
    for k, row in enumerate(rows):
        row -= rows[:k] @ row @ rows[:k] / len(row)
        variance = row @ row / len(row)
        row *= 1 / np.sqrt(variance) if variance > 1e-8 else 0
    return rows


class Bins:
    """A column cut at quantiles. A warp is a rising function that is linear within each bin."""

    def __init__(self, values: Vector) -> None:
        self._values = values
        count = min(round(1.2 * len(values) ** (1 / 3)), _MOST_BINS)
        ordered = np.sort(values)
        # Narrower towards the ends, where a warp bends most.
        shares = (1 - np.cos(np.linspace(0, np.pi, count + 1))) / 2
        self.knots = np.unique(ordered[np.rint(shares * (len(values) - 1)).astype(int)])
        below = np.searchsorted(ordered, self.knots, side="left")
        up_to = np.searchsorted(ordered, self.knots, side="right")
        self.ranks = (below + up_to) / (2 * len(values))
        # A value on a knot counts half to each side, so that the column's sign does not matter.
        self.counts = np.diff(np.concatenate([[0], self.ranks[1:-1], [1]])) * len(values)
        self.cost = 4.0 + len(self.counts)  # nats, for choosing the slopes

    def to_normal(self, values: Vector) -> tuple[Vector, float]:
        """The values warped to be roughly normal, and the log Jacobian over the binned column."""
        heights = ndtri(self.ranks)
        slopes = np.diff(heights) / np.diff(self.knots)
        return np.interp(values, self.knots, heights), float(self.counts @ np.log(slopes))

    @cached_property
    def ramps(self) -> Matrix:
        """(bins, n): a warp of the binned column is `slopes @ ramps`."""
        ramps = np.clip(self._values, self.knots[:-1, None], self.knots[1:, None])
        return ramps - ramps.mean(axis=1, keepdims=True)

    @cached_property
    def squares(self) -> Matrix:
        """The ramps' Gram matrix, with a trace of noise, so that no warp fits exactly."""
        squares = self.ramps @ self.ramps.T
        return squares + 1e-10 * np.diag(squares.diagonal())
