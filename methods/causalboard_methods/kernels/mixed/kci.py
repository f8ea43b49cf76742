"""The kernel conditional independence test (Zhang, Peters, Janzing and Schölkopf 2011).

Widths, ridge and the gamma approximation are causal-learn's. Each kernel matrix is held as a
low-rank factor, and the null's two moments need no eigenvectors, so no step is cubic in the rows.
"""

from functools import lru_cache

import numpy as np
from scipy.linalg import solve_triangular

from causalboard.core.problems import Matrix
from causalboard.core.tails import gamma_tail
from causalboard_methods.kernels.low_rank import factor_of_points, product_squares
from causalboard_methods.kernels.mixed.p_values import Test, remembered
from causalboard_methods.kernels.mixed.table import Table

_RIDGE = 1e-3
# The mean error on a kernel matrix's diagonal. A regression's must lie well below the ridge.
_REGRESSION_ERROR = 1e-7
_TESTED_ERROR = 1e-4
_FEWEST_ROWS = 4


def kci_test(table: Table) -> Test:
    """With test-wise deletion. The rows in use are named by the test's columns that have gaps."""
    has_gaps = set(np.flatnonzero(~table.present.all(axis=1)).tolist())

    def points(columns: tuple[int, ...], gaps: tuple[int, ...]) -> Matrix:
        values = table.values[table.rows_with(gaps)]
        return np.hstack([_coordinates(values[:, one], table.levels[one]) for one in columns])

    @lru_cache(maxsize=64)
    def factor(column: int, precision: float, gaps: tuple[int, ...]) -> Matrix:
        return _tested_factor(points((column,), gaps), precision)

    @lru_cache(maxsize=4)
    def smoother(given: tuple[int, ...], precision: float, gaps: tuple[int, ...]) -> Matrix:
        """Q, where Q Q' is the hat matrix of a kernel ridge regression on the given columns."""
        basis = _centred_factor(points(given, gaps), precision, _REGRESSION_ERROR)
        gram = basis.T @ basis + _RIDGE * np.eye(basis.shape[1])
        return solve_triangular(np.linalg.cholesky(gram), basis.T, lower=True).T.astype(np.float32)

    @lru_cache(maxsize=32)
    def joint_residual(
        column: int, given: tuple[int, ...], precision: float, gaps: tuple[int, ...]
    ) -> Matrix:
        joint = np.hstack([points((column,), gaps), points(given, gaps) / 2])
        return _residual(_tested_factor(joint, precision), smoother(given, precision, gaps))

    def test(x: int, y: int, given: tuple[int, ...]) -> float:
        gaps = tuple(sorted(has_gaps & {x, y, *given}))
        rows = int(table.rows_with(gaps).sum())
        if rows < _FEWEST_ROWS:
            return 1.0
        precision = _precision(rows, len(given))
        if not given:
            return _marginal_p(factor(x, precision, gaps), factor(y, precision, gaps))
        of_y = _residual(factor(y, precision, gaps), smoother(given, precision, gaps))
        return _conditional_p(joint_residual(x, given, precision, gaps), of_y)

    return remembered(test)


def _precision(rows: int, given: int) -> float:
    """1 / width², by the authors' rule."""
    widths = (1.2, 0.7, 0.4) if given else (0.8, 0.5, 0.3)
    width = widths[np.digitize(rows, (200, 1200))]
    return 1 / (width**2 * max(given, 1))


def _coordinates(values: Matrix, levels: int) -> Matrix:
    """Any two levels are √2 apart, as two standardised numbers are in the mean square."""
    if levels:
        return (values[:, None] == np.arange(levels)).astype(float)
    return ((values - values.mean()) / (values.std(ddof=1) or 1))[:, None]


def _tested_factor(points: Matrix, precision: float) -> Matrix:
    return _centred_factor(points.astype(np.float32), precision, _TESTED_ERROR)


def _centred_factor(points: Matrix, precision: float, tolerance: float) -> Matrix:
    """F (rows, rank), where F F' is the centred Gaussian kernel matrix."""
    factor = factor_of_points(points, precision, tolerance)
    return factor - factor.mean(axis=0)


def _residual(factor: Matrix, smoother: Matrix) -> Matrix:
    return factor - smoother @ (smoother.T @ factor)


def _marginal_p(of_x: Matrix, of_y: Matrix) -> float:
    rows = len(of_x)
    mean = _squares(of_x) * _squares(of_y) / rows
    variance = 2 * _squares(of_x.T @ of_x) * _squares(of_y.T @ of_y) / rows**2
    return gamma_tail(_squares(of_x.T @ of_y), mean, variance)


def _conditional_p(of_x: Matrix, of_y: Matrix) -> float:
    """The null's mean is the trace of W, the kernels' entrywise product; its variance is 2 |W|²."""
    mean = float(np.square(of_x).sum(axis=1) @ np.square(of_y).sum(axis=1))
    variance = 2 * product_squares(of_x, of_y)
    return gamma_tail(_squares(of_x.T @ of_y), mean, variance)


def _squares(matrix: Matrix) -> float:
    return float(np.square(matrix).sum())
