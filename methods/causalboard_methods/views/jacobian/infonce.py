"""The L1 InfoNCE loss, without the B x B matrix of distances.

    loss = mean_i [ |a_i - b_i|_1 + log sum_j exp(-|a_i - b_j|_1) ]

The other rows' partners b_j are the negatives of anchor a_i.
"""

from typing import Any

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from causalboard_methods.views.jacobian.infonce_kernel import value_and_gradients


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
        size, d = anchors.shape
        # Anchors, partners and their gradients, transposed so that inner loops run along memory.
        # torch aligns to cache lines, as numpy does not, and the padding keeps each row so.
        width = size + -size % 16
        work = torch.zeros(4, d + d % 2, width, dtype=torch.float32)
        centre = partners.mean(dim=0)  # the kernel's distances are differences of sums
        work[0, :d, :size], work[1, :d, :size] = (anchors - centre).T, (partners - centre).T
        tile = torch.empty(4, width, dtype=torch.float32)
        value = value_and_gradients(*work.numpy(), tile.numpy(), size, d)
        context.save_for_backward(*work[2:, :d, :size].mT.to(anchors))
        return anchors.new_tensor(value)

    @staticmethod
    def backward(context: Any, *upstream: Tensor) -> tuple[Tensor, ...]:
        return tuple(upstream[0] * gradient for gradient in context.saved_tensors)
