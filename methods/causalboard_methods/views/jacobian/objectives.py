"""The two losses that train the default encoder, on embeddings (B, d) of both views.

Each has a `boxed` form for sources that fill a box, as the theory assumes. Any mixing blurs the
box's sharp faces, so they fix the unmixing several times more exactly than the steps alone do.
"""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from causalboard_methods.views.jacobian.infonce import infonce
from causalboard_methods.views.jacobian.step_law import LAPLACE, log_scales

FOLD_PRICE = 10.0  # steps that jump far cost a zigzag nothing, so this must
FACE_SHARE = 1 / 256  # of the points, whose mean places a face of the box


@dataclass(frozen=True)
class Law:
    """What a loss takes the sources to be."""

    exponent: float = LAPLACE  # of their steps
    boxed: bool = False


@dataclass(frozen=True)
class Objective:
    loss: Callable[[Tensor, Tensor, Callable[[], Tensor], Law], Tensor]
    batch: int
    learns_steps: bool  # else they are taken for Laplace steps, as in the paper
    most_columns: int  # beyond which the default number of steps stops growing


def contrastive_loss(
    first: Tensor, second: Tensor, jacobians: Callable[[], Tensor], law: Law
) -> Tensor:
    """L1 InfoNCE, at a temperature that keeps it from saturating.

    The views share over 1.2 d nats, and B negatives can measure log B at most. Beyond that, an
    encoder left to choose its scale tells every partner apart, and the gradient vanishes. Partners
    are then held a mean distance of (log B) / 2 apart, in place of the d that fits them best.
    """
    size, d = first.shape
    change = 1.0 if 1.2 * d <= math.log(size) else math.log(size) / (2 * d)
    if law.boxed:
        # The gradient holds the box fixed, and a tight box makes the sources press on its faces.
        sides = box_sides(torch.cat([first, second]))
        scale = (min(change, 0.5) * sides / _mean_change(first, second)).detach() / sides
    else:
        scale = change / _mean_change(first, second)
    return infonce(first * scale, second * scale)


def likelihood_loss(
    first: Tensor, second: Tensor, jacobians: Callable[[], Tensor], law: Law
) -> Tensor:
    """-log p(x' | x) = Σ |h(x) - h(x')|^β - log |det J(x')|, at the best scale of each source.

    At β = 1 this is the limit of InfoNCE as the negatives go to infinity. `boxed` averages it
    with -log p(x') for uniform sources.
    """
    signs, log_volumes = torch.linalg.slogdet(jacobians())
    # Where the encoder folds over, log |det| would keep the fold open, so it is pushed shut.
    upright = signs * (signs.sum() + 0.5) > 0
    folded = log_volumes.detach()
    depth = torch.nn.functional.softplus(log_volumes - folded.median())
    folded = folded - FOLD_PRICE * (depth - depth.detach())  # a slope that adds no value
    log_volumes = torch.where(upright, log_volumes, folded)
    spreads = log_scales(first - second, law.exponent)
    if law.boxed:
        spreads = (spreads + box_sides(torch.cat([first, second])).log()) / 2
    return spreads.sum() - log_volumes.mean()


def box_sides(points: Tensor) -> Tensor:
    count = math.ceil(len(points) * FACE_SHARE)
    top, bottom = (points.topk(count, dim=0, largest=side).values for side in (True, False))
    return (top - bottom).mean(dim=0)


def _mean_change(first: Tensor, second: Tensor) -> Tensor:
    return (first - second).abs().mean(dim=0).clamp(min=1e-6)


CONTRASTIVE = Objective(contrastive_loss, batch=512, learns_steps=False, most_columns=sys.maxsize)
LIKELIHOOD = Objective(likelihood_loss, batch=256, learns_steps=True, most_columns=20)
