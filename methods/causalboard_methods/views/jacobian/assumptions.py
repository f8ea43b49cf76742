"""Checks of what the theory assumes: refusals before the fit, and warnings after it."""

import warnings

import numpy as np
from scipy import stats

from causalboard.core.errors import InputError
from causalboard.core.problems import Matrix
from causalboard_methods.kernels.column_checks import (
    refuse_constant,
    refuse_heaps,
    refuse_unchanged,
)
from causalboard_methods.views.jacobian.step_law import GAUSSIAN, LAPLACE

ROWS_PER_COLUMN = 10
LEVEL = 0.001
# With thousands of rows, any estimate fails an exact test. Smaller distances than these also arise
# on data that meet the assumptions; InfoNCE in particular stretches the middle of a source.
TOLERANCES = {"marginal": 0.15, "step": 0.03}
STEP_CORRELATION = 0.15
DEPENDENCE = 0.2  # between two sources; good fits stay under it, and those with MCC < 0.93 above
DEPENDENCE_ROWS = 20_000
PAIRED = 0.3  # a column's rank correlation between the views, which needs no test
LEAST_AGREEMENT = 0.5  # a source's correlation between the views


def usable(first: Matrix, second: Matrix) -> tuple[Matrix, Matrix]:
    """The views as arrays of floats, or an `InputError`."""
    first, second = (np.array(view, dtype=float) for view in (first, second))
    rows, d = first.shape
    if second.shape != first.shape:
        raise InputError(
            f"The views have shapes {first.shape} and {second.shape}. "
            "Give the same rows and columns in both."
        )
    if d < 2:
        raise InputError("A graph needs at least two columns.")
    if rows < ROWS_PER_COLUMN * d:
        raise InputError(
            f"{rows} rows are too few for {d} columns: this method needs at least "
            f"{ROWS_PER_COLUMN * d}. Add rows or pick fewer columns."
        )
    if not (np.isfinite(first).all() and np.isfinite(second).all()):
        raise InputError("The views hold missing or infinite values. Drop those rows from both.")
    refuse_constant(first)
    refuse_heaps(first)
    refuse_unchanged(first, second)
    _refuse_unpaired(first[:DEPENDENCE_ROWS], second[:DEPENDENCE_ROWS])
    return first, second


def _refuse_unpaired(first: Matrix, second: Matrix) -> None:
    ranks = [stats.rankdata(view, axis=0) - (len(view) + 1) / 2 for view in (first, second)]
    norms = np.linalg.norm(ranks[0], axis=0) * np.linalg.norm(ranks[1], axis=0)
    agreement = ((ranks[0] * ranks[1]).sum(axis=0) / np.maximum(norms, 1)).max()
    if agreement < min(PAIRED, 4 / np.sqrt(len(first))):
        raise InputError(
            f"No column is related to itself in the second view (rank correlation {agreement:.2f} "
            "at most). Give the rows of both views in the same order."
        )


def check_sources(first: Matrix, second: Matrix) -> dict[str, float]:
    """Warn unless the sources are independent, uniform, and take Laplace steps (appendix F)."""
    rows, d = first.shape
    if mixed := dependence_of_sources(first):
        warn(f"{mixed} Trust neither the edges nor their directions.")
    distances = distances_from_laws(first, second)
    critical = stats.kstwobign.isf(LEVEL / (2 * d)) / np.sqrt(rows)
    for kind, law in {"marginal": "uniform", "step": "Laplace"}.items():
        if distances[kind] > max(TOLERANCES[kind], critical):
            warn(
                f"A learned source's {kind} is not {law} (Kolmogorov-Smirnov distance "
                f"{distances[kind]:.2f}). The data break the method's assumptions or the fit is "
                "poor, so the graph may be wrong."
            )
    return distances


def warn(message: str) -> None:
    warnings.warn(message, stacklevel=3)


def distances_from_laws(first: Matrix, second: Matrix) -> dict[str, float]:
    """The largest Kolmogorov-Smirnov distances from uniform sources and from Laplace steps.

    Steps are measured in ranks, because a monotone map of a source changes no edge.
    """
    steps = np.subtract(*np.split(stats.rankdata(np.vstack([first, second]), axis=0), 2))
    steps /= np.maximum(np.abs(steps).mean(axis=0), 1)
    return {
        "marginal": float(stats.ks_1samp(first, stats.uniform.cdf).statistic.max()),
        "step": float(stats.ks_1samp(steps, stats.laplace.cdf).statistic.max()),
    }


def sign_of_mixing(first: Matrix, second: Matrix, exponent: float) -> str:
    """Why sources whose steps have this learned exponent may be mixed; empty if nothing says so."""
    signs = [dependence_of_sources(first)]
    if not LAPLACE <= exponent < GAUSSIAN:
        signs.append(_dependence_of_steps(first - second))
    if exponent == GAUSSIAN:
        signs.append(_lack_of_cues(first, second))
    return next(filter(None, signs), "")


def dependence_of_sources(sources: Matrix) -> str:
    """Neither the rank of a source nor its distance from the median may go with another's."""
    sources = sources[:DEPENDENCE_ROWS]
    rows, d = sources.shape
    ranks = stats.rankdata(sources, axis=0) - (rows + 1) / 2
    features = np.hstack([ranks, np.abs(ranks)])
    of_two_sources = ~np.tile(np.eye(d, dtype=bool), (2, 2))
    dependence = np.abs(np.corrcoef(features.T)[of_two_sources]).max()
    critical = stats.norm.isf(LEVEL / of_two_sources.sum()) / np.sqrt(rows)
    if dependence <= max(DEPENDENCE, critical):
        return ""
    return (
        f"A learned source depends on another (rank correlation {dependence:.2f}), so the sources "
        "are still mixed. Noise on the views and too few rows are the usual causes."
    )


def _dependence_of_steps(steps: Matrix) -> str:
    """Sources that are still mixed take their large steps together."""
    correlation = np.triu(np.corrcoef(np.abs(steps).T), 1).max()
    if correlation <= max(STEP_CORRELATION, 4 / np.sqrt(len(steps))):
        return ""
    return (
        f"A learned source steps together with another (correlation {correlation:.2f}), so the "
        "sources are still mixed."
    )


def have_related_steps(first: Matrix, second: Matrix) -> bool:
    """Noise on a column enters its own source and those of its effects, and so relates them."""
    steps = (second - first)[:DEPENDENCE_ROWS]
    correlations = np.triu(np.corrcoef(stats.rankdata(steps, axis=0).T), 1)
    return bool(np.abs(correlations).max() > max(STEP_CORRELATION, 3 / np.sqrt(len(steps))))


def _lack_of_cues(first: Matrix, second: Matrix) -> str:
    """Gaussian steps leave the unmixing to the sources' own laws. Unrelated views give them too."""
    first, second = stats.zscore(first), stats.zscore(second)
    distances = stats.ks_1samp(first, stats.norm.cdf).statistic
    if np.sum(distances < 1.5 / np.sqrt(len(first))) > 1:
        return (
            "A learned source and another are Gaussian, as are their steps, so they may be mixed."
        )
    if (first * second).mean(axis=0).min() < LEAST_AGREEMENT:
        return (
            "A learned source is hardly related to itself in the second view, so it may be mixed."
        )
    return ""
