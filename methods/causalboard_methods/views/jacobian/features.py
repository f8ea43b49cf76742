"""Linear algebra on the spline features: whitening, a first guess, and pruning.

A subset of the features is held as a basis, (features, subset), in which the changes between the
views are white. The losses are then about equally curved in every direction, however
ill-conditioned the mixing is.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from causalboard.core.errors import InputError
from causalboard_methods.views.jacobian.encoder import Splines

FULL_RATE_FEATURES = 220  # those of 20 columns. With more, Adam's noise folds the encoder over.


@dataclass(frozen=True)
class Features:
    first: Tensor  # (rows, features), less `mean`
    second: Tensor
    slopes: Tensor  # (rows, d, features of a column), in the second view
    mean: Tensor
    changes: Tensor  # a square root of the second moment of first - second
    linear: Tensor  # which features are the columns themselves

    @classmethod
    def of(cls, splines: Splines, first_view: Tensor, second_view: Tensor) -> Self:
        first, second = splines(first_view).flatten(1), splines(second_view).flatten(1)
        slopes, mean = splines.slopes(second_view), first.mean(dim=0)
        changes = _triangle(first - second) / len(first) ** 0.5
        linear = torch.arange(len(mean)) % slopes.shape[2] == 0
        return cls(first.sub_(mean), second.sub_(mean), slopes, mean, changes, linear)

    def steps(self, weights: Tensor) -> Tensor:
        return self.first @ weights - self.second @ weights

    def distinct(self) -> Tensor:
        """Indices of the features that are not combinations of earlier ones, columns first."""
        d = int(self.linear.sum())
        order = torch.argsort(~self.linear, stable=True)
        changes = self.changes[:, order]
        novelty = _triangle(changes).diagonal().abs() / changes.norm(dim=0)
        if len(redundant := torch.nonzero(~(novelty[:d] > 1e-13))):
            raise InputError(
                f"Column {int(redundant[0]) + 1} changes between the views exactly as a weighted "
                "sum of earlier columns does, so it has no source of its own. Leave it out."
            )
        return order[(novelty > 1e-7) | self.linear[order]]

    def basis(self, kept: Tensor) -> Tensor:
        basis = self.changes.new_zeros(len(self.mean), len(kept))
        identity = torch.eye(len(kept), dtype=basis.dtype)
        root = _triangle(self.changes[:, kept])
        basis[kept] = torch.linalg.solve_triangular(root, identity, upper=True)
        return basis

    def coordinates(self, basis: Tensor, weights: Tensor) -> Tensor:
        """The combinations of `basis` whose changes are nearest to those that `weights` give."""
        return (self.changes @ basis).T @ (self.changes @ weights)

    def slowest(self, basis: Tensor) -> tuple[Tensor, float]:
        """The d directions of greatest variance for their change (slow feature analysis).

        They span the sources roughly, but leave open the rotation. Beside them is the next
        direction's variance, as a share of the last one's.
        """
        d = self.slopes.shape[1]
        midpoints = (self.first + self.second) @ basis
        variances, directions = torch.linalg.eigh(midpoints.T @ midpoints)
        runner_up = float(variances[-d - 1] / variances[-d]) if len(variances) > d else 0.0
        return basis @ directions[:, -d:], runner_up

    def pruned(self, kept: Tensor, weights: Tensor) -> Tensor:
        """Drop features one by one while BIC says so, by Wald statistics over all sources.

        Every idle feature adds noise to the zeros of the Jacobian. `weights` must give changes of
        mean size 1: a white feature's weight then has variance 1 / rows.
        """
        rows, d = self.slopes.shape[:2]
        root = self.basis(kept)[kept].numpy()  # of the weights' covariance, times rows
        estimate = weights[kept].numpy()
        optional, alive = ~self.linear[kept].numpy(), np.ones(len(kept), dtype=bool)
        while len(candidates := np.flatnonzero(alive & optional)):
            errors = np.linalg.norm(root[candidates], axis=1)
            wald = rows * (estimate[candidates] ** 2).sum(axis=1) / errors**2
            if wald.min() > d * np.log(rows):
                break
            weakest, error = candidates[wald.argmin()], errors[wald.argmin()]
            # Condition the other weights on this one being zero.
            direction = root[weakest] / error
            covariance = root @ direction
            estimate -= np.outer(covariance, estimate[weakest] / error)
            root -= np.outer(covariance, direction)
            alive[weakest] = False
        return kept[alive]


def _triangle(matrix: Tensor) -> Tensor:
    """R with R^T R = M^T M. Forming M^T M would square a condition number that can be 1e9."""
    return torch.linalg.qr(matrix, mode="r").R
