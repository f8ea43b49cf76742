"""The inducing variables: weights of the RBF kernel's leading Hermite eigenfunctions.

By Mehler's formula, with t = scale (x - centre) and any scale > 0,

    exp(-(x - x')² / 2l²) = √(1 - ρ²) Σ_k ρ^k b_k(t) b_k(t'),   b_k(t) = h_k(t) exp(-γ t² / 2),

where ρ / (1 - ρ²) = 1 / (scale l)² and γ = ρ / (1 + ρ). The weights are independent under the
prior, so Kuu is diagonal and needs no jitter. Any subset of them gives a valid lower bound.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np

from causalboard.core.problems import Matrix, Vector
from causalboard_methods.pairs.gplvm import hermite
from causalboard_methods.pairs.gplvm.model import LENGTH_W, LENGTH_X, NOISE, SIGNAL, Term, latents

DEGREES = 48  # for each axis, at most
FEATURES = 128  # products of the two axes, at most
NEGLIGIBLE = 3e-2  # a feature's prior variance summed over the data, in units of the noise
HALF_RANGE = 4.5  # of the data, in widths of the Gaussian that the eigenfunctions belong to
LATENT_WIDTH = 0.8


@dataclass(frozen=True)
class Spectrum:
    """One axis's expansion at one lengthscale. A `_rate` is a derivative by its logarithm."""

    damping: float
    damping_rate: float
    log_variances: Vector
    log_variance_rates: Vector


@dataclass(frozen=True, eq=False)
class Axis:
    centre: float
    scale: float
    degrees: Vector  # of each feature along this axis
    count: int  # of distinct degrees

    def spectrum(self, log_length: float) -> Spectrum:
        return Spectrum(*_spectrum(log_length, self.scale, self.degrees))

    @functools.cached_property
    def multiplier(self) -> Matrix:
        """Row k gives x b_k as a sum of b_0 to b_count."""
        roots = np.sqrt(np.arange(1, self.count + 1)) / self.scale
        return (np.diag(roots, 1) + np.diag(roots, -1) + self.centre * np.eye(self.count + 1))[:-1]

    def table(
        self, mean: Vector, variance: Vector, stretch: float, damping: float, count: int
    ) -> Matrix:
        return hermite.expectations(
            *self.scaled(mean, variance), stretch, damping, count, np.zeros(len(mean))
        )

    def scaled(self, mean: Vector, variance: Vector) -> tuple[Vector, Vector]:
        return self.scale * (mean - self.centre), self.scale**2 * variance


@dataclass(frozen=True, eq=False)
class Basis:
    """The features b_i(x) b_j(w), ordered by i and then j. The linear kernel adds x and w.

    No parameter moves x, so its polynomials are tabled once. Only their envelope changes.
    """

    x: Axis
    w: Axis
    offsets: Vector  # where each i begins
    x_single: Matrix  # h_k(t) at each row, and below that the same times y
    x_double: Matrix  # h_k(√2 t)
    x_exponent: Vector  # -t² / 2


def choose_basis(term: Term, parameters: Vector) -> Basis:
    """The features that carry the most prior variance at these parameters."""
    mean, log_variance = latents(parameters)
    low, high = term.x.min(), term.x.max()
    width = max((high - low) / (2 * HALF_RANGE), 1e-4)
    exact = np.zeros_like(mean)
    x, x_shares = _axis(term.x, exact, (low + high) / 2, width, parameters[LENGTH_X])
    w, w_shares = _axis(mean, np.exp(log_variance), 0.0, LATENT_WIDTH, parameters[LENGTH_W])
    worth = (
        np.outer(x_shares, w_shares) * len(mean) * np.exp(parameters[SIGNAL] - parameters[NOISE])
    )
    best_left_out = np.partition(worth, -FEATURES - 1, axis=None)[-FEATURES - 1]
    keep = worth > max(NEGLIGIBLE * term.slack, best_left_out)
    keep[0, 0] = True
    x_degrees, w_degrees = np.nonzero(keep)
    x_count, w_count = int(x_degrees.max()) + 1, int(w_degrees.max()) + 1
    # Derivatives reach two degrees higher, and multiplying by an input one more.
    single = x.table(term.x, exact, 1.0, 0.0, x_count + 3)
    return Basis(
        Axis(x.centre, x.scale, x_degrees, x_count),
        Axis(w.centre, w.scale, w_degrees, w_count),
        np.searchsorted(x_degrees, np.arange(x_count + 1)),
        np.concatenate([single, single * term.y]),
        x.table(term.x, exact, math.sqrt(2), 0.0, 2 * x_count + 1),
        -0.5 * single[1] ** 2,
    )


def _axis(
    mean: Vector, variance: Vector, centre: float, width: float, log_length: float
) -> tuple[Axis, Vector]:
    """An axis with every degree, and the share of the kernel's variance from each degree on."""
    scale = (1 + 4 * width**2 * math.exp(-2 * log_length)) ** 0.25 / width
    axis = Axis(centre, scale, np.arange(DEGREES), DEGREES)
    spectrum = axis.spectrum(log_length)
    doubled = hermite.mean_expectations(
        *axis.scaled(mean, variance), math.sqrt(2), 2 * spectrum.damping, 2 * DEGREES - 1
    )
    squares = hermite.product_rule(DEGREES).diagonal().T @ doubled
    shares = np.exp(spectrum.log_variances) * np.abs(squares)
    return axis, np.cumsum(shares[::-1])[::-1]


@hermite.compiled
def _spectrum(
    log_length: float, scale: float, degrees: Vector
) -> tuple[float, float, Vector, Vector]:
    coupling = math.exp(-2 * log_length) / scale**2
    decay = 2 * coupling / (1 + math.hypot(1, 2 * coupling))
    decay_rate = -2 * (1 - decay**2) / (1 + decay**2)  # of log ρ
    damping, damping_rate = decay / (1 + decay), decay_rate * decay / (1 + decay) ** 2
    log_variances = 0.5 * math.log1p(-(decay**2)) + math.log(decay) * degrees
    rates = decay_rate * (degrees - decay**2 / (1 - decay**2))
    return damping, damping_rate, log_variances, rates
