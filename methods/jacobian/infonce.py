"""The L1 InfoNCE loss, without the B x B matrix of distances.

    loss = mean_i [ |a_i - b_i|_1 + log sum_j exp(-|a_i - b_j|_1) ]

The other rows' partners b_j are the negatives of anchor a_i.
"""

from typing import Any

import numba
import numpy as np
import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from causalboard.problems import Matrix, Vector


def infonce(anchors: Tensor, partners: Tensor) -> Tensor:
    """The loss for (B, d) embeddings of paired views, by the best path for their device."""
    if anchors.device.type == "cpu":
        return fused_infonce(anchors, partners)
    return chunked_infonce(anchors, partners)


def plain_infonce(anchors: Tensor, partners: Tensor) -> Tensor:
    """The definition, which the other forms are tested and timed against."""
    distances = torch.cdist(anchors, partners, p=1)
    return (distances.diagonal() + torch.logsumexp(-distances, dim=1)).mean()


def chunked_infonce(anchors: Tensor, partners: Tensor, rows: int = 512) -> Tensor:
    """For any device. The distances of `rows` anchors exist at a time, also going backward."""

    def log_partition(chunk: Tensor, candidates: Tensor) -> Tensor:
        return torch.logsumexp(-(chunk[:, None] - candidates).abs().sum(dim=2), dim=1).sum()

    total = (anchors - partners).abs().sum()
    for chunk in anchors.split(rows):
        total = total + checkpoint(log_partition, chunk, partners, use_reentrant=False)
    return total / len(anchors)


def fused_infonce(anchors: Tensor, partners: Tensor) -> Tensor:
    """For the CPU, in single precision: one compiled pass gives the value and both gradients."""
    return _Fused.apply(anchors, partners)


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, anchors: Tensor, partners: Tensor) -> Tensor:
        columns = [side.detach().T.float().contiguous().numpy() for side in (anchors, partners)]
        value, *gradients = _value_and_gradients(*columns)
        context.save_for_backward(*(torch.from_numpy(side).T.to(anchors) for side in gradients))
        return anchors.new_tensor(value)

    @staticmethod
    def backward(context: Any, *upstream: Tensor) -> tuple[Tensor, ...]:
        return tuple(upstream[0] * gradient for gradient in context.saved_tensors)


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _value_and_gradients(anchors: Matrix, partners: Matrix) -> tuple[float, Matrix, Matrix]:
    """Arrays are (d, B), so that every inner loop runs along memory and is vectorised.

    Memory traffic sets the speed, so each pass over the partners serves four anchors.
    """
    d, size = anchors.shape
    padded = np.zeros((d, size + 3), np.float32)
    padded[:, :size] = anchors
    anchor_gradient, partner_gradient = np.zeros_like(padded), np.zeros_like(partners)
    tile = np.empty((4, size), np.float32)  # the anchors' distances, then their softmax weights
    w0, w1, w2, w3 = tile[0], tile[1], tile[2], tile[3]
    total = 0.0
    for i in range(0, size, 4):
        tile[:] = 0
        for k in range(d):
            a0, a1, a2, a3 = padded[k, i : i + 4]
            candidates = partners[k]
            for j in range(size):
                b = candidates[j]
                w0[j] += abs(a0 - b)
                w1[j] += abs(a1 - b)
                w2[j] += abs(a2 - b)
                w3[j] += abs(a3 - b)

        for offset in range(4):
            if i + offset < size:
                total += _softmax_in_place(tile[offset], i + offset)
            else:
                tile[offset] = 0

        for k in range(d):
            a0, a1, a2, a3 = padded[k, i : i + 4]
            candidates, gradient = partners[k], partner_gradient[k]
            g0 = g1 = g2 = g3 = np.float32(0)
            for j in range(size):
                b = candidates[j]
                s0, s1 = _signed(w0[j], a0, b), _signed(w1[j], a1, b)
                s2, s3 = _signed(w2[j], a2, b), _signed(w3[j], a3, b)
                gradient[j] += s0 + s1 + s2 + s3
                g0, g1, g2, g3 = g0 - s0, g1 - s1, g2 - s2, g3 - s3
            anchor_gradient[k, i : i + 4] = g0, g1, g2, g3
    return total / size, anchor_gradient[:, :size], partner_gradient


@numba.njit(inline="always")
def _softmax_in_place(row: Vector, partner: int) -> float:
    """One anchor's loss. Its distances become minus the derivatives of the mean loss by them."""
    bits = row.view(np.int32)  # ordered as the distances are, and integer minima vectorise
    least = bits[0]
    for j in range(len(row)):
        least = np.int32(min(least, bits[j]))
    nearest = np.int32(least).view(np.float32)
    excess = row[partner] - nearest
    partition = np.float32(0)
    for j in range(len(row)):
        row[j] = _exp_minus(row[j] - nearest)
        partition += row[j]
    row[partner] -= partition
    scale = np.float32(1 / (partition * len(row)))
    for j in range(len(row)):
        row[j] *= scale
    return excess + np.log(partition)


@numba.njit(inline="always")
def _signed(weight: Any, a: Any, b: Any) -> Any:
    """weight * sign(a - b). At a tie this is a subgradient, though not torch's choice of 0."""
    return weight if a > b else -weight


@numba.njit(inline="always")
def _exp_minus(x: Any) -> Any:
    """exp(-x) for x >= 0, as exp(-x / 64) ** 64: a call to the C library would not vectorise."""
    t = (x if x < np.float32(40) else np.float32(40)) * np.float32(-1 / 64)
    y = np.float32(1 / 24) + t * np.float32(1 / 120)
    y = np.float32(1 / 2) + t * (np.float32(1 / 6) + t * y)
    y = np.float32(1) + t * (np.float32(1) + t * y)
    for _ in range(6):
        y *= y
    return y
