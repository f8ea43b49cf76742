"""Compiled loops over the functions b_k(t) = h_k(stretch t) exp(-damping t² / 2).

h_k is the Hermite polynomial of degree k, orthonormal under N(0, 1). Tables hold one function in
each row, so that the inner loops run along the data.
"""

import functools

import numba
import numpy as np

from causalboard.core.problems import Matrix, Vector

BLOCK = 256

compiled = numba.njit(cache=True, fastmath={"reassoc", "contract"}, error_model="numpy")


@compiled
def expectations(
    mean: Vector, variance: Vector, stretch: float, damping: float, count: int, log_factor: Vector
) -> Matrix:
    """exp(log_factor_n) E b_k(t_n) for t_n ~ N(mean_n, variance_n), as (count, N); count >= 2."""
    size = len(mean)
    table = np.empty((count, size))
    centre, excess = np.empty(size), np.empty(size)
    for n in range(size):
        # The envelope times a Gaussian is a narrower Gaussian.
        shrink = 1.0 / (1.0 + damping * variance[n])
        centre[n] = stretch * shrink * mean[n]
        excess[n] = stretch * stretch * shrink * variance[n] - 1.0
        table[0, n] = np.sqrt(shrink)
        table[1, n] = log_factor[n] - 0.5 * damping * shrink * mean[n] * mean[n]
    for n in range(size):  # apart, because exp keeps a loop from being vectorised
        table[0, n] *= np.exp(table[1, n])
        table[1, n] = centre[n] * table[0, n]
    for k in range(1, count - 1):
        first, second = 1.0 / np.sqrt(k + 1.0), np.sqrt(k / (k + 1.0))
        below, here, above = table[k - 1], table[k], table[k + 1]
        for n in range(size):
            above[n] = first * centre[n] * here[n] + second * excess[n] * below[n]
    return table


@compiled
def mean_expectations(
    mean: Vector, variance: Vector, stretch: float, damping: float, count: int
) -> Vector:
    """The mean of each row of `expectations`, from blocks that stay in the cache."""
    sums = np.zeros(count)
    for start in range(0, len(mean), BLOCK):
        means, variances = mean[start : start + BLOCK], variance[start : start + BLOCK]
        table = expectations(means, variances, stretch, damping, count, np.zeros(len(means)))
        for k in range(count):
            total = 0.0
            for n in range(len(means)):
                total += table[k, n]
            sums[k] += total
    return sums / len(mean)


@compiled
def pull_back(
    adjoint: Matrix, table: Matrix, stretch: float, damping: float, slope: Vector, bend: Vector
) -> None:
    """Add Σ_k adjoint_kn E b_k' to `slope`, and the same of b_k'' to `bend`.

    b_k' = down √k b_(k-1) + up √(k+1) b_(k+1), so `table` needs two rows more than `adjoint`.
    """
    down, up = stretch - damping / stretch, -damping / stretch
    for k in range(len(adjoint)):
        one_down, one_up = down * np.sqrt(k), up * np.sqrt(k + 1.0)
        two_down = down * down * np.sqrt(k * (k - 1.0))
        level = down * up * (2.0 * k + 1.0)
        two_up = up * up * np.sqrt((k + 1.0) * (k + 2.0))
        lowest, lower = table[max(k - 2, 0)], table[max(k - 1, 0)]
        here, higher, highest, weight = table[k], table[k + 1], table[k + 2], adjoint[k]
        for n in range(len(slope)):
            slope[n] += weight[n] * (one_down * lower[n] + one_up * higher[n])
        for n in range(len(slope)):
            bend[n] += weight[n] * (two_down * lowest[n] + level * here[n] + two_up * highest[n])


@compiled
def times_square(adjoint: Matrix, sums: Matrix) -> tuple[float, float]:
    """Σ adjoint * sums, had each term of `sums` been multiplied by (stretch t)² of either axis."""
    along_x = along_w = 0.0
    for p in range(adjoint.shape[0]):
        x_down, x_up = np.sqrt(p * (p - 1.0)), np.sqrt((p + 1.0) * (p + 2.0))
        for q in range(adjoint.shape[1]):
            w_down, w_up = np.sqrt(q * (q - 1.0)), np.sqrt((q + 1.0) * (q + 2.0))
            along_x += adjoint[p, q] * (
                x_down * sums[max(p - 2, 0), q] + (2 * p + 1) * sums[p, q] + x_up * sums[p + 2, q]
            )
            along_w += adjoint[p, q] * (
                w_down * sums[p, max(q - 2, 0)] + (2 * q + 1) * sums[p, q] + w_up * sums[p, q + 2]
            )
    return along_x, along_w


@functools.cache
def product_rule(count: int) -> Matrix:
    """rule[i, k, p] with h_i(t) h_k(t) = Σ_p rule[i, k, p] h_p(√2 t), for i, k < count."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(2 * count)  # exact at these degrees
    exact = np.zeros_like(nodes)
    single = expectations(nodes / np.sqrt(2.0), exact, 1.0, 0.0, count, exact)
    double = expectations(nodes, exact, 1.0, 0.0, 2 * count - 1, exact)
    return (single[:, None] * single) @ (double * weights / weights.sum()).T


@compiled
def expand(sums: Matrix, rule: Matrix, offsets: Vector, gram: Matrix) -> None:
    """Fill the lower triangle of the features' Gram matrix from the sums of their products.

    Features offsets[i] to offsets[i + 1] have degree i in x, and degrees 0, 1, ... in w.
    """
    partial = np.empty(sums.shape[1])
    for i in range(len(offsets) - 1):
        for k in range(i + 1):
            rows, columns = offsets[i + 1] - offsets[i], offsets[k + 1] - offsets[k]
            for q in range(rows + columns - 1):
                total = 0.0
                for p in range((i + k) % 2, i + k + 1, 2):
                    total += rule[i, k, p] * sums[p, q]
                partial[q] = total
            for j in range(rows):
                for m in range(j + 1 if i == k else columns):
                    total = 0.0
                    for q in range((j + m) % 2, j + m + 1, 2):
                        total += rule[j, m, q] * partial[q]
                    gram[offsets[i] + j, offsets[k] + m] = total


@compiled
def contract(gram: Matrix, rule: Matrix, offsets: Vector, sums: Matrix) -> None:
    """The adjoint of `expand`, for a symmetric matrix given by its lower triangle."""
    partial = np.empty(sums.shape[1])
    for i in range(len(offsets) - 1):
        for k in range(i + 1):
            rows, columns = offsets[i + 1] - offsets[i], offsets[k + 1] - offsets[k]
            for q in range(rows + columns - 1):
                partial[q] = 0.0
            for j in range(rows):
                for m in range(j + 1 if i == k else columns):
                    copies = 1.0 if i == k and j == m else 2.0
                    entry = copies * gram[offsets[i] + j, offsets[k] + m]
                    for q in range((j + m) % 2, j + m + 1, 2):
                        partial[q] += rule[j, m, q] * entry
            for p in range((i + k) % 2, i + k + 1, 2):
                for q in range(rows + columns - 1):
                    sums[p, q] += rule[i, k, p] * partial[q]
