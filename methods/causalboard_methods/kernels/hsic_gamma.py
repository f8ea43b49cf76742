"""The HSIC test of `rcd` and `cam-uv` (Gretton et al., 2008), with the p-values of causal-learn's.

Its widths and its gamma approximation are kept. The kernel matrices are held as low-rank factors.
"""

import numpy as np
from causallearn.search.FCMBased.lingam.hsic import get_kernel_width

from causalboard.core.problems import Matrix
from causalboard.core.tails import gamma_tail
from causalboard_methods.kernels.low_rank import factor_of_points, product_squares

_ERROR = 1e-9  # the mean error on a kernel matrix's diagonal


def hsic_gamma_p_value(first: Matrix, second: Matrix) -> float:
    """For the independence of two sets of columns."""
    n = len(first)
    (left, left_mean), (right, right_mean) = _kernel(first), _kernel(second)
    statistic = np.square(left.T @ right).sum() / n
    mean = (1 - left_mean) * (1 - right_mean) / n
    diagonal = np.square(left).sum(axis=1) * np.square(right).sum(axis=1)
    squares = product_squares(left.astype(np.float32), right.astype(np.float32))
    mean_square = (squares - diagonal @ diagonal) / (n * (n - 1))
    variance = 2 * (n - 4) * (n - 5) / (n * (n - 1) * (n - 2) * (n - 3)) * mean_square
    return gamma_tail(statistic / n, mean, variance)


def _kernel(points: Matrix) -> tuple[Matrix, float]:
    """The centred kernel matrix's factor, and the plain matrix's mean off its diagonal."""
    n = len(points)
    factor = factor_of_points(points, get_kernel_width(points) ** -2, _ERROR)
    sums = factor.sum(axis=0)
    return factor - sums / n, (sums @ sums - n) / (n * (n - 1))
