"""The collapsed bound of Titsias and Lawrence (2010) with its gradient, in time linear in N.

With features φ of prior variances Λ, Ψ = Σ_n E φ φᵀ, p = Σ_n y_n E φ and A = Λ⁻¹ + Ψ / σ²:

    F = -½ [N log 2πσ² + log |ΛA| + yᵀy / σ² - pᵀA⁻¹p / σ⁴ + (Σ_n E k_nn - tr ΛΨ) / σ²] - KL(q(w))

The products of K Hermite functions span only 2K - 1 others, so Ψ follows from one small matrix
product over the data, and nothing of size N x M x M is ever formed.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from causalboard.core.problems import Matrix, Vector
from causalboard_methods.pairs.gplvm import hermite
from causalboard_methods.pairs.gplvm.basis import DEGREES, Basis
from causalboard_methods.pairs.gplvm.model import (
    HYPERPARAMETERS,
    LENGTH_W,
    LENGTH_X,
    LINEAR_W,
    LINEAR_X,
    NOISE,
    SIGNAL,
    Term,
    latents,
)

ROOT_2 = math.sqrt(2)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The bound, its gradient, and the optimal q(u) over the M + 2 feature weights."""

    bound: float
    gradient: Vector
    prior: Vector  # variances
    weights: Vector  # means
    covariance: Matrix  # lower triangle


def evaluate(
    term: Term, basis: Basis, parameters: Vector, floor: float = -math.inf
) -> Evaluation | None:
    """None where rounding has left no trustworthy value.

    A bound below `floor` is of no further use, and gets no gradient or covariance.
    """
    x, y, size = term.x, term.y, len(term.y)
    mean, log_variance = latents(parameters)
    variance = np.exp(log_variance)
    noise, signal = math.exp(parameters[NOISE]), math.exp(parameters[SIGNAL])
    x_spectrum = basis.x.spectrum(parameters[LENGTH_X])
    w_spectrum = basis.w.spectrum(parameters[LENGTH_W])
    i, j, rbf = basis.x.degrees, basis.w.degrees, len(basis.x.degrees)
    x_count, w_count, rule = basis.x.count, basis.w.count, hermite.product_rule(DEGREES)

    # The envelope along x is a factor of each row, and goes into the tables along w.
    latent, envelope = basis.w.scaled(mean, variance), x_spectrum.damping * basis.x_exponent
    damping = w_spectrum.damping
    w_single = hermite.expectations(*latent, 1.0, damping, w_count + 3, envelope)
    w_double = hermite.expectations(*latent, ROOT_2, 2 * damping, 2 * w_count + 1, 2 * envelope)
    plain_sums, target_sums = (basis.x_single @ w_single.T).reshape(2, x_count + 3, -1)
    double_sums = basis.x_double @ w_double.T

    times_x, times_w = basis.x.multiplier, basis.w.multiplier
    second_moment = mean @ mean + variance.sum()
    gram = np.zeros((rbf + 2, rbf + 2))  # lower triangle
    hermite.expand(double_sums, rule, basis.offsets, gram)
    gram[rbf, :rbf] = (times_x @ plain_sums[: x_count + 1])[i, j]
    gram[rbf + 1, :rbf] = (plain_sums[:, : w_count + 1] @ times_w.T)[i, j]
    gram[rbf:, rbf:] = (x @ x, 0.0), (x @ mean, second_moment)
    projection = np.concatenate([target_sums[i, j], (x @ y, mean @ y)])
    log_prior = np.concatenate(
        [
            parameters[SIGNAL] + x_spectrum.log_variances + w_spectrum.log_variances,
            parameters[LINEAR_X : LINEAR_W + 1],
        ]
    )
    prior = np.exp(log_prior)
    captured = prior[:rbf] * gram.diagonal()[:rbf] / noise
    missed = size * signal / noise - captured.sum()

    precision = gram / noise
    precision.flat[:: rbf + 3] += 1 / prior
    # LAPACK reads the transpose, whose upper triangle this is.
    factor, failed = lapack.dpotrf(precision.T, overwrite_a=True)
    if failed:
        return None
    log_determinant = 2 * np.log(factor.diagonal()).sum() + log_prior.sum()
    weights = lapack.dpotrs(factor, projection / noise)[0]
    misfit = (y @ y - projection @ weights) / noise
    divergence = second_moment - log_variance.sum() - size
    bound = -0.5 * (
        size * math.log(2 * math.pi * noise) + log_determinant + misfit + missed + divergence
    )
    if not math.isfinite(bound) or misfit < 0 or missed < -0.1:
        return None
    if bound < floor:
        return Evaluation(float(bound), np.zeros_like(parameters), prior, weights, np.zeros(0))

    # From here on, `d_name` is the derivative of the bound by `name`.
    covariance = lapack.dpotri(factor, overwrite_c=True)[0].T
    d_gram = _gram_slopes(weights, covariance, prior[:rbf], noise)
    d_log_prior = 0.5 * ((weights**2 + covariance.diagonal()) / prior - 1)
    d_noise = 0.5 * (misfit + missed - size) - d_log_prior.sum()
    d_log_prior[:rbf] += 0.5 * captured

    d_double = np.zeros((2 * x_count - 1, 2 * w_count - 1))
    hermite.contract(d_gram, rule, basis.offsets, d_double)
    d_single = np.zeros((2, x_count + 3, w_count + 1))
    d_plain, d_target = d_single[0, :-2], d_single[1, :-2]
    d_times_x, d_times_w = np.zeros((2, x_count + 1, w_count + 1))
    d_target[i, j] = weights[:rbf] / noise
    d_times_x[i, j], d_times_w[i, j] = 2 * d_gram[rbf:, :rbf]
    d_plain[:] = times_x.T @ d_times_x[:-1] + d_times_w[:, :-1] @ times_w

    slope, bend = np.zeros((2, size))
    d_w_single = d_single.reshape(-1, w_count + 1).T @ basis.x_single
    hermite.pull_back(d_w_single, w_single, 1.0, damping, slope, bend)
    d_w_double = d_double.T @ basis.x_double[:-2]
    hermite.pull_back(d_w_double, w_double, ROOT_2, 2 * damping, slope, bend)
    d_x_damping, d_w_damping = -0.5 * (
        np.array(hermite.times_square(d_double, double_sums))
        + hermite.times_square(d_plain, plain_sums)
        + hermite.times_square(d_target, target_sums)
    )

    gradient = np.empty_like(parameters)
    d_rbf = d_log_prior[:rbf]
    gradient[:HYPERPARAMETERS] = (
        d_noise,
        d_rbf.sum() - 0.5 * size * signal / noise,
        d_rbf @ x_spectrum.log_variance_rates + d_x_damping * x_spectrum.damping_rate,
        d_rbf @ w_spectrum.log_variance_rates + d_w_damping * w_spectrum.damping_rate,
        *d_log_prior[rbf:],
    )
    d_linear = d_gram[-1, -1] - 0.5, d_gram[-1, -2], weights[-1] / noise
    _latent_slopes(*latents(gradient), slope, bend, basis.w.scale, d_linear, mean, variance, x, y)
    return Evaluation(float(bound), gradient, prior, weights, covariance)


@hermite.compiled
def _gram_slopes(weights: Vector, covariance: Matrix, rbf_prior: Vector, noise: float) -> Matrix:
    """The lower triangle of -(E u uᵀ - Λ) / 2σ². The linear kernel has no Λ there: it is exact."""
    slopes = np.zeros(covariance.shape)
    for i in range(len(weights)):
        for j in range(i + 1):
            slopes[i, j] = (weights[i] * weights[j] + covariance[i, j]) * (-0.5 / noise)
    for i in range(len(rbf_prior)):
        slopes[i, i] += 0.5 * rbf_prior[i] / noise
    return slopes


@hermite.compiled
def _latent_slopes(
    d_mean: Vector,
    d_log_variance: Vector,
    slope: Vector,
    bend: Vector,
    scale: float,
    d_linear: tuple[float, float, float],
    mean: Vector,
    variance: Vector,
    x: Vector,
    y: Vector,
) -> None:
    """Fill in the gradient by q(w). `d_linear` is that by the sums of w², w x (halved) and w y."""
    d_square, d_x, d_y = d_linear
    for n in range(len(x)):
        d_mean[n] = scale * slope[n] + 2 * (d_square * mean[n] + d_x * x[n]) + d_y * y[n]
        d_log_variance[n] = variance[n] * (0.5 * scale**2 * bend[n] + d_square) + 0.5


def predict(term: Term, basis: Basis, parameters: Vector, at: Evaluation) -> Vector:
    """The posterior mean of f at each row."""
    mean, _ = latents(parameters)
    along_x, along_w = tables(basis, parameters, basis.w.count + 1)
    grid = np.zeros((len(along_w), len(along_x)))
    grid[basis.w.degrees, basis.x.degrees] = at.weights[:-2]
    linear = at.weights[-2] * term.x + at.weights[-1] * mean
    return np.einsum("kn,kn->n", grid @ along_x, along_w) + linear


def tables(basis: Basis, parameters: Vector, w_count: int) -> tuple[Matrix, Matrix]:
    """Tables along x and along w, whose rows' products are the features' means."""
    mean, log_variance = latents(parameters)
    envelope = basis.x.spectrum(parameters[LENGTH_X]).damping * basis.x_exponent
    damping = basis.w.spectrum(parameters[LENGTH_W]).damping
    latent = basis.w.scaled(mean, np.exp(log_variance))
    along_w = hermite.expectations(*latent, 1.0, damping, w_count, envelope)
    return basis.x_single[: basis.x.count + 1], along_w
