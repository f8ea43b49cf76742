"""The model y = f(x, w) + noise, as every backend sees it: its data and its parameters."""

from dataclasses import dataclass

import numpy as np

from causalboard.core.problems import Vector

# A parameter vector is the logarithms of these six, then the N means of q(w), then the logarithms
# of its N variances. The first two and the last two of the six are variances.
NOISE, SIGNAL, LENGTH_X, LENGTH_W, LINEAR_X, LINEAR_W = range(6)
HYPERPARAMETERS = 6

# The support of the uniform prior on the hyperparameters, for standardised data.
LOWEST = np.log([1e-5, 1e-6, 0.05, 0.05, 1e-6, 1e-6])
HIGHEST = np.log([2.0, 1e3, 1e3, 1e3, 1e2, 1e2])
WALL = 200.0  # curvature of the penalty outside that range
FINEST_ROWS = 1500  # up to which tolerances are fixed


@dataclass(frozen=True, eq=False)
class Term:
    """The data of one factor p(y | x). For a marginal p(y), x is all zero."""

    x: Vector
    y: Vector

    @property
    def slack(self) -> float:
        """A factor on all tolerances in nats. A bound grows with the rows, and so do they."""
        return max(len(self.y) / FINEST_ROWS, 1.0)


@dataclass(frozen=True, eq=False)
class Fit:
    bound: float
    parameters: Vector
    fitted: Vector  # the posterior mean of f at each row


def latents(parameters: Vector) -> tuple[Vector, Vector]:
    """Views of the means and the log variances of q(w)."""
    middle = (len(parameters) + HYPERPARAMETERS) // 2
    return parameters[HYPERPARAMETERS:middle], parameters[middle:]
