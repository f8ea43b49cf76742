"""The compiled pass that gives the L1 InfoNCE loss and both of its gradients.

Embeddings are (d, B), so that inner loops run along memory. Each pass over the partners serves a
tile of four anchors. Column indices are unsigned: numba tests a signed one for wrapping around,
and then the loop is not vectorised.
"""

from typing import Any

import numba
import numpy as np

from causalboard.core.problems import Matrix, Vector

BLOCK = np.uint64(1024)  # partners whose weights stay in the first-level cache
REACH = np.float32(20)  # half a distance, whose weight exp(±40) single precision holds with ease

_inlined = numba.njit(inline="always")


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def value_and_gradients(
    anchors: Matrix,
    partners: Matrix,
    anchor_gradient: Matrix,
    partner_gradient: Matrix,
    tile: Matrix,
    size: int,
    d: int,
) -> float:
    """The arrays are padded with zeros to an even number of rows, and to whole tiles."""
    total, end = 0.0, np.uint64(size)
    received = np.zeros(size, np.float32)  # each partner's sum of weights
    scales = np.zeros(4, np.float32)
    anchor_halves = anchors.sum(axis=0) * np.float32(0.5)
    partner_halves = partners.sum(axis=0) * np.float32(0.5)
    for i in range(0, size, 4):
        for start in range(np.uint64(0), end, BLOCK):
            _fill(tile, anchors, partners, partner_halves, i, start, min(start + BLOCK, end))
        scales[:] = 0
        for offset in range(min(4, size - i)):
            own = i + offset
            loss, partition = _exponentiate(tile[offset, :size], own, anchor_halves[own])
            total += loss
            scales[offset] = 1 / (partition * size)
        for start in range(np.uint64(0), end, BLOCK):
            stop = min(start + BLOCK, end)
            s0, s1, s2, s3 = scales[0], scales[1], scales[2], scales[3]
            for j in range(start, stop):
                received[j] += s0 * tile[0, j] + s1 * tile[1, j] + s2 * tile[2, j] + s3 * tile[3, j]
            gradients = anchor_gradient, partner_gradient
            for k in range(d):
                _pull(tile, scales, anchors, partners, gradients, k, i, start, stop)

    # sign(a - b) = 2 [a > b] - 1. An anchor's weights sum to zero, so only partners need the - 1.
    for k in range(d):
        for j in range(size):
            partner_gradient[k, j] = 2 * partner_gradient[k, j] - received[j]
    return total / size


@_inlined
def _fill(
    tile: Matrix, anchors: Matrix, partners: Matrix, halves: Vector, i: int, start: Any, stop: Any
) -> None:
    """Σ max(a, b) - Σ b / 2, which is half the distance plus the anchor's own Σ a / 2."""
    w0, w1, w2, w3 = tile[0], tile[1], tile[2], tile[3]
    a0, a1, a2, a3 = _four(anchors, 0, i)
    c0, c1, c2, c3 = _four(anchors, 1, i)
    for j in range(start, stop):
        b, e, half = partners[0, j], partners[1, j], halves[j]
        w0[j] = max(a0, b) + max(c0, e) - half
        w1[j] = max(a1, b) + max(c1, e) - half
        w2[j] = max(a2, b) + max(c2, e) - half
        w3[j] = max(a3, b) + max(c3, e) - half
    for k in range(2, len(partners), 2):
        a0, a1, a2, a3 = _four(anchors, k, i)
        c0, c1, c2, c3 = _four(anchors, k + 1, i)
        for j in range(start, stop):
            b, e = partners[k, j], partners[k + 1, j]
            w0[j] += max(a0, b) + max(c0, e)
            w1[j] += max(a1, b) + max(c1, e)
            w2[j] += max(a2, b) + max(c2, e)
            w3[j] += max(a3, b) + max(c3, e)


@_inlined
def _exponentiate(row: Vector, partner: int, floor: float) -> tuple[Any, Any]:
    """One anchor's loss and partition sum. Its row becomes weights, yet to be divided by that.

    A weight is minus the loss's slope by a distance. `floor` is the row's value at distance 0.
    """
    pivot = row[partner] if row[partner] - floor < REACH else row.min()
    excess = 2 * (row[partner] - pivot)
    partition = np.float32(0)
    for j in range(len(row)):
        row[j] = _exp_minus_twice(row[j] - pivot)
        partition += row[j]
    row[partner] -= partition
    return excess + np.log(partition), partition


@_inlined
def _pull(
    tile: Matrix,
    scales: Vector,
    anchors: Matrix,
    partners: Matrix,
    gradients: tuple[Matrix, Matrix],
    k: int,
    i: int,
    start: Any,
    stop: Any,
) -> None:
    """Add the weights of the pairs with a > b in dimension k to the gradients of both sides."""
    anchor_gradient, partner_gradient = gradients
    a0, a1, a2, a3 = _four(anchors, k, i)
    s0, s1, s2, s3 = scales[0], scales[1], scales[2], scales[3]
    g0 = g1 = g2 = g3 = np.float32(0)
    for j in range(start, stop):
        b, g = partners[k, j], partner_gradient[k, j]
        w0, w1, w2, w3 = tile[0, j], tile[1, j], tile[2, j], tile[3, j]
        if a0 > b:
            g, g0 = g + s0 * w0, g0 + w0
        if a1 > b:
            g, g1 = g + s1 * w1, g1 + w1
        if a2 > b:
            g, g2 = g + s2 * w2, g2 + w2
        if a3 > b:
            g, g3 = g + s3 * w3, g3 + w3
        partner_gradient[k, j] = g
    for offset, pull in enumerate((g0, g1, g2, g3)):
        anchor_gradient[k, i + offset] -= 2 * scales[offset] * pull


@_inlined
def _four(values: Matrix, k: int, i: int) -> tuple[float, float, float, float]:
    return values[k, i], values[k, i + 1], values[k, i + 2], values[k, i + 3]


@_inlined
def _exp_minus_twice(x: Any) -> Any:
    """exp(-2x) for x > -REACH, as a power of 2: a call to the C library would not vectorise."""
    power = min(x, REACH) * np.float32(-2 / np.log(2))
    whole = np.rint(power)
    t = power - whole
    y = np.float32(0.24023719) + t * (np.float32(0.05591731) + t * np.float32(0.00960046))
    y = np.float32(1) + t * (np.float32(0.69312194) + t * y)  # 2^t, to 3e-6
    return np.int32(np.float32(y).view(np.int32) + (np.int32(whole) << 23)).view(np.float32)
