"""The paper's two Sinkhorn networks, which learn the orders as soft permutations.

K = S_sources |J| S_columns,    loss = 6 sum 1 / K_ii - 10 sum_(i>=j) K_ij + 20 sum_(i<j) K_ij
"""

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment
from torch import Tensor

from causalboard.core.problems import Matrix
from causalboard_methods.views.jacobian.ordering import Triangle, unit_free

ITERATIONS = 20
DIAGONAL_WEIGHT, LOWER_WEIGHT, UPPER_WEIGHT = 6.0, 10.0, 20.0
RESTARTS, STEPS, RATE = 64, 300, 0.01
AUTHORS_RATE = AUTHORS_TEMPERATURE = 1e-4  # as run for their Table 1; their default rate is 1e-3
AUTHORS_STEPS = 5000
SUPPORT_FLOOR = 0.2  # else 1 / K_ii lets one faint diagonal entry outweigh the whole triangle


def sinkhorn_order(jacobian: Matrix, seed: int = 0) -> Triangle | None:
    """The best of a batch of random starts; None if none converges to a triangle.

    The networks descend by natural gradient: the gradient by a soft permutation is applied to its
    logits. That needs no backward pass through the operator, and since each step starts from a
    balanced matrix, three iterations keep it so.
    """
    strengths = unit_free(jacobian)
    d = len(strengths)
    zeros = np.sort(strengths, axis=None)[: d * (d - 1) // 2]  # any DAG has this many
    noise = max(zeros.mean(), 1e-6)
    # A soft form of the authors' binary matrix, which would turn a sparse graph's noise into edges.
    support = 1 - (1 - SUPPORT_FLOOR) / (1 + (strengths / (5 * noise)) ** 2)

    logits = 2 * np.random.default_rng(seed).normal(size=(2, RESTARTS, d, d))
    networks = sinkhorn(np.exp(logits), ITERATIONS)
    for _ in range(STEPS):
        gradient = ordering_gradient(support, *networks)
        gradient -= gradient.min(axis=-1, keepdims=True)
        networks = sinkhorn(networks * np.exp(-RATE * gradient) + 1e-12, 3)

    losses = ordering_loss(*map(torch.from_numpy, (support, *networks.round())))
    for start in losses.numpy().argsort(kind="stable"):
        if triangle := _harden(*networks[:, start]):
            # A clear entry left above the diagonal marks a local minimum, as sparse graphs have.
            above = np.triu(strengths[triangle.sources][:, triangle.columns], 1)
            return triangle if above.max() < max(20 * noise, 0.2) else None
    return None


def plain_sinkhorn_order(jacobian: Matrix, steps: int = AUTHORS_STEPS) -> Triangle | None:
    """The authors' loop, without their early stop at the true order."""
    return authors_triangle(*authors_networks(jacobian, steps))


def authors_networks(jacobians: Matrix, steps: int) -> tuple[Matrix, Matrix]:
    """The soft permutations of sources and columns, by Adam from one flat start, for (..., d, d).

    The d(d-1)/2 smallest entries of each Jacobian are zeroed and the others set to one.
    """
    d = jacobians.shape[-1]
    ranks = jacobians.reshape(-1, d * d).argsort().argsort().reshape(jacobians.shape)
    support = torch.from_numpy(ranks >= d * (d - 1) // 2).float()
    networks = [torch.ones(jacobians.shape, requires_grad=True) for _ in range(2)]
    optimiser = torch.optim.Adam(networks, lr=AUTHORS_RATE)

    def soft_permutations() -> list[Tensor]:
        return [plain_sinkhorn(weights / AUTHORS_TEMPERATURE) for weights in networks]

    for _ in range(steps):
        optimiser.zero_grad()
        ordering_loss(support, *soft_permutations()).sum().backward()
        optimiser.step()
    sources, columns = soft_permutations()
    return sources.detach().numpy(), columns.detach().numpy()


def authors_triangle(sources: Matrix, columns: Matrix) -> Triangle | None:
    """Their rule of convergence: each column has its greatest weight at a place of its own.

    It asks nothing of the sources' network, so that one gives its nearest permutation.
    """
    places = columns.argmax(axis=1)
    if len(set(places)) < len(places):
        return None
    return Triangle(linear_sum_assignment(sources, maximize=True)[1], places.argsort())


def sinkhorn(matrices: Matrix, iterations: int) -> Matrix:
    """The Sinkhorn operator on positive (..., d, d), by divisions in place of log-sum-exps."""
    ones = np.ones((1, matrices.shape[-1]))  # products are much faster than sums over short axes
    for _ in range(iterations):
        matrices = matrices / (matrices @ ones.T)
        matrices = matrices / (ones @ matrices)
    return matrices


def plain_sinkhorn(logits: Tensor) -> Tensor:
    """The operator as Mena et al. (2018) define it."""
    for _ in range(ITERATIONS):
        logits = logits - logits.logsumexp(dim=-1, keepdim=True)
        logits = logits - logits.logsumexp(dim=-2, keepdim=True)
    return logits.exp()


def ordering_loss(support: Tensor, sources: Tensor, columns: Tensor) -> Tensor:
    permuted = sources @ support @ columns
    return (
        DIAGONAL_WEIGHT * (1 / (permuted.diagonal(dim1=-2, dim2=-1) + 1e-8)).sum(dim=-1)
        - LOWER_WEIGHT * permuted.tril().sum(dim=(-2, -1))
        + UPPER_WEIGHT * permuted.triu(1).sum(dim=(-2, -1))
    )


def ordering_gradient(support: Matrix, sources: Matrix, columns: Matrix) -> Matrix:
    """The loss's gradients by both soft permutations, stacked."""
    d = len(support)
    left, right = sources @ support, support @ columns
    by_entry = np.where(np.tri(d), -LOWER_WEIGHT, UPPER_WEIGHT)
    by_entry = by_entry - DIAGONAL_WEIGHT * np.eye(d) / (left @ columns) ** 2
    return np.stack([by_entry @ right.mT, left.mT @ by_entry])


def _harden(sources: Matrix, columns: Matrix) -> Triangle | None:
    """The networks have converged if both matrices round to permutations."""
    rounded = np.stack([sources, columns]).round()
    if not ((rounded.sum(axis=1) == 1) & (rounded.sum(axis=2) == 1)).all():
        return None
    return Triangle(sources.argmax(axis=1), columns.argmax(axis=0))
