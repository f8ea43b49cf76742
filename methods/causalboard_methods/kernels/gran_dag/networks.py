"""One network for each column, with the gradients of the likelihood and of the cycle constraint."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.linalg import expm

from causalboard.core.problems import Matrix, Vector

SLOPE = 0.01  # of the leaky ReLU


class Networks:
    """The weights, biases and log deviations are views of `parameters`, for one optimiser step."""

    def __init__(
        self,
        weights: Sequence[Matrix],
        biases: Sequence[Matrix],
        log_deviations: Vector,
        mask: Matrix,
    ) -> None:
        """A layer's weights are (column, output, input). `mask[i, j]` lets i into j's network."""
        parts = [*weights, *biases, log_deviations]
        self.parameters = np.concatenate([part.ravel() for part in parts])
        ends = np.cumsum([0, *(part.size for part in parts)])
        views = [
            self.parameters[start:end].reshape(part.shape)
            for part, (start, end) in zip(parts, pairwise(ends), strict=True)
        ]
        self.weights = views[: len(weights)]
        self.biases = views[len(weights) : -1]
        self.log_deviations = views[-1]
        self.mask = mask.copy()
        self._paths = np.prod([layer.shape[1] for layer in weights[:-1]])

    def loss(self, rows: Matrix) -> float:
        """The mean negative log-likelihood of a cell."""
        means, _, _ = self._forward(rows, self._masked())
        residuals = (rows.T - means) / np.exp(self.log_deviations)[:, None]
        return float(np.mean(residuals**2) / 2 + self.log_deviations.mean() + np.log(2 * np.pi) / 2)

    def gradient(self, rows: Matrix, mu: float, multiplier: float) -> tuple[Vector, Matrix, float]:
        """That of the augmented Lagrangian; the edges' strengths; and the constraint h."""
        layers = self._masked()
        of_weights, of_biases, of_deviations = self._loss_gradient(rows, layers)
        strengths, h, of_constraint = self._constraint(layers)
        for total, part in zip(of_weights, of_constraint, strict=True):
            total += (mu * h + multiplier) * part
        of_weights[0] *= self.mask.T[:, None, :]
        parts = [*of_weights, *of_biases, of_deviations]
        return np.concatenate([part.ravel() for part in parts]), strengths, h

    def _masked(self) -> list[Matrix]:
        return [self.weights[0] * self.mask.T[:, None, :], *self.weights[1:]]

    def _forward(
        self, rows: Matrix, layers: list[Matrix]
    ) -> tuple[Matrix, list[Matrix], list[Matrix]]:
        """The means as (column, row), each layer's input, and the slopes of the hidden units."""
        inputs, slopes = [rows.T[None]], []
        for layer, bias in zip(layers[:-1], self.biases[:-1], strict=True):
            summed = layer @ inputs[-1] + bias[:, :, None]
            slopes.append(SLOPE + (1 - SLOPE) * (summed > 0))
            inputs.append(summed * slopes[-1])
        return (layers[-1] @ inputs[-1])[:, 0] + self.biases[-1], inputs, slopes

    def _loss_gradient(
        self, rows: Matrix, layers: list[Matrix]
    ) -> tuple[list[Matrix], list[Matrix], Vector]:
        means, inputs, slopes = self._forward(rows, layers)
        deviations = np.exp(self.log_deviations)[:, None]
        residuals = (rows.T - means) / deviations
        error = (-residuals / deviations / rows.size)[:, None, :]
        of_weights, of_biases = [], []
        for index in reversed(range(len(layers))):
            of_weights.append(error @ inputs[index].swapaxes(1, 2))
            of_biases.append(error.sum(axis=2))
            if index:
                error = layers[index].swapaxes(1, 2) @ error * slopes[index - 1]
        return of_weights[::-1], of_biases[::-1], (1 - residuals**2).sum(axis=1) / rows.size

    def _constraint(self, layers: list[Matrix]) -> tuple[Matrix, float, list[Matrix]]:
        """An edge's strength is the mean, over its paths, of the product of the weights' sizes."""
        sizes = [np.abs(layer) for layer in layers]
        above = [np.ones((len(self.mask), 1, 1))]  # products from the output down to each layer
        for size in reversed(sizes):
            above.append(above[-1] @ size)
        strengths = above.pop()[:, 0].T / self._paths
        exponential = expm(strengths)
        below = exponential[:, :, None] / self._paths
        gradients = []
        for layer, size in zip(layers, sizes, strict=True):
            gradients.append(np.sign(layer) * (below * above.pop()).swapaxes(1, 2))
            below = size @ below
        return strengths, float(np.trace(exponential)) - len(self.mask), gradients
