"""Where the fits begin. Each start is a guess at which quantile of the noise each row drew."""

import itertools
from collections.abc import Iterator

import numpy as np
from scipy import ndimage, signal, special

from causalboard.core.problems import Vector
from causalboard_methods.kernels.ranks import normal_quantiles
from causalboard_methods.pairs.gplvm.model import (
    HIGHEST,
    LENGTH_W,
    LENGTH_X,
    LINEAR_X,
    LOWEST,
    NOISE,
    SIGNAL,
    Fit,
    Term,
    latents,
)

PINCH = 0.9  # how far the log spread must dip, to suggest that the noise changes sign there
MOST_NEIGHBOURS = 200


def without_latent(term: Term) -> Vector:
    """Plain GP regression: q(w) is the prior, and f does not depend on w."""
    ordered = term.y[np.argsort(term.x, kind="stable")]
    noise = np.mean(np.diff(ordered) ** 2) / 2
    kernel = [1.0, 1.0, np.inf, 0.3, 0.0] if term.x.any() else [0.0, 1.0, np.inf, 0.0, 0.0]
    return np.concatenate([_logs([noise, *kernel]), np.zeros(2 * len(term.y))])


def marginal_starts(term: Term, rng: np.random.Generator) -> Iterator[Vector]:
    # Tied rows share one score. Spreading them out would ask f to be exactly flat from the start.
    scores = normal_quantiles(term.y)
    yield _start(scores, 1.0, share=0.1, kernel=(1.0, 1.0, 1.5))
    yield _start(scores, 1.0, share=0.003, kernel=(10.0, 1.0, 2.0))
    while True:
        yield _random_start(scores, 1.0, rng)


def conditional_starts(
    term: Term, regression: Fit, marginal: Fit, rng: np.random.Generator
) -> Iterator[Vector]:
    x, y, size = term.x, term.y, len(term.y)
    residual = y - regression.fitted
    spread = float(residual.var())
    height, length = np.exp(regression.parameters[[SIGNAL, LENGTH_X]])
    kernel = (np.clip(height, 0.1 * spread, 10.0), np.clip(length, 0.4, 3.0), 3.0)
    local = _local_scores(x, residual, size // 12)
    signs = _signs_between_pinches(x, residual)

    # Additive noise.
    yield _start(normal_quantiles(residual), spread, share=0.03, kernel=kernel)
    # No dependence on x. The conditional all but contains the marginal, and should fit as well.
    independent = marginal.parameters.copy()
    independent[[LENGTH_X, LINEAR_X]] = 2.0, -2.0
    yield independent
    # Noise times a function of x that crosses zero.
    yield _start(signs * local, spread, share=0.03, kernel=kernel)
    # Any shape: the rank of y among its neighbours in x.
    yield _start(_local_scores(x, y, size // 25), spread, share=0.1, kernel=(1.0, 1.0, 1.5))

    for family in itertools.count():
        guess = _local_scores(x, y if family % 2 else residual, size // int(rng.integers(1, 30)))
        if family % 3 == 2:
            guess *= signs if rng.random() < 0.5 else np.where(x < rng.choice(x), -1, 1)
        yield _random_start(guess, spread, rng)


def reheated(fit: Fit) -> Vector:
    """The same fit with more noise and a smoother f, which lets rows pass each other."""
    parameters = fit.parameters.copy()
    log_variance = latents(parameters)[1]
    log_variance[:] = np.minimum(log_variance + np.log(8), 0.0)
    parameters[NOISE] += np.log(8)
    parameters[SIGNAL] = min(parameters[SIGNAL], 2.0)
    parameters[LENGTH_X : LENGTH_W + 1] = np.minimum(parameters[LENGTH_X : LENGTH_W + 1] + 0.3, 1.5)
    linear = parameters[LINEAR_X : LINEAR_X + 2]
    linear[:] = np.maximum(linear, -4.0)
    return parameters


def _start(
    scores: Vector, spread: float, *, share: float, kernel: tuple[float, float, float]
) -> Vector:
    """Give the noise a `share` of the `spread` left to explain, and w the rest.

    `kernel` is the RBF's variance and its lengthscales along x and w.
    """
    hyperparameters = _logs([share * spread, *kernel, 0.3, 0.1 * spread])
    log_variance = np.full(len(scores), np.log(share))
    return np.concatenate([hyperparameters, np.sqrt(1 - share) * scores, log_variance])


def _random_start(scores: Vector, spread: float, rng: np.random.Generator) -> Vector:
    share, height, length_x, length_w = np.exp(
        rng.uniform(np.log([0.003, 0.1, 0.5, 0.7]), np.log([0.3, 10.0, 3.0, 3.0]))
    )
    return _start(scores, spread, share=share, kernel=(height, length_x, length_w))


def _logs(hyperparameters: list[float]) -> Vector:
    return np.log(np.clip(hyperparameters, np.exp(LOWEST), np.exp(HIGHEST)))


def _local_scores(x: Vector, values: Vector, neighbours: int) -> Vector:
    """The normal score of each value among the rows nearest to it in the order of x."""
    size, order = len(x), np.argsort(x, kind="stable")
    neighbours = min(max(neighbours, 10), MOST_NEIGHBOURS, size)
    ordered = values[order]
    first = np.clip(np.arange(size) - neighbours // 2, 0, size - neighbours)
    below = np.zeros(size)
    for offset in range(neighbours):
        below += np.sign(ordered - ordered[first + offset])
    scores = np.empty(size)
    scores[order] = special.ndtri(0.5 + below / (2 * neighbours))
    return scores


def _signs_between_pinches(x: Vector, residual: Vector) -> Vector:
    """±1, changing wherever the spread nearly vanishes, or else where it is least."""
    size, order = len(x), np.argsort(x, kind="stable")
    spread = np.abs(np.diff(residual[order]))
    for _ in range(3):  # close to a Gaussian blur
        spread = ndimage.uniform_filter1d(spread, size // 60 * 2 + 1)
    pinches = signal.find_peaks(-np.log(np.maximum(spread, 1e-9)), prominence=PINCH)[0]
    if not len(pinches):
        margin = size // 30 + 1
        pinches = margin + np.argmin(spread[margin:-margin], keepdims=True)
    signs = np.empty(size)
    signs[order] = (-1.0) ** np.searchsorted(pinches, np.arange(size))
    return signs
