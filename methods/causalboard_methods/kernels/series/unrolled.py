"""A search for plain samples on a series: its trends, its number of lags, and its knowledge."""

import warnings
from dataclasses import replace

import numpy as np

from causalboard import inputs
from causalboard.core import trends
from causalboard.core.errors import InputError
from causalboard.core.problems import Matrix, Prediction, Vector
from causalboard.inputs.knowledge import REQUIRED
from causalboard_methods.kernels.column_checks import refuse_constant
from causalboard_methods.kernels.series.autoregression import affordable_lags
from causalboard_methods.kernels.series.lag_table import Search, Series, searched

_SLOW = 0.1  # of its last value, that a column with a long memory forgets at most
_FEWEST_CHANGES = 30


def over_time(
    search: Search,
    quick_search: Search,
    samples: Matrix,
    trajectories: Vector,
    lags: int | None,
    penalty: float,
    knowledge: Matrix | None,
    interventions: Matrix | None,
) -> Prediction:
    """`quick_search` chooses the number of lags, unless that is given.

    An edge is forbidden at every lag, and required at the one that suits it best.
    """
    samples = np.asarray(samples, dtype=float)
    series, may_have_levels = _prepared(samples, trajectories, knowledge, interventions)
    columns = series.samples.shape[1]
    most = lags or affordable_lags(series.trajectories, columns)
    is_slow = series.drifts() | (series.forgetting() < _SLOW)
    of_changes = np.zeros((most + 1, columns, columns))
    if lags is None or is_slow.any():
        lagged, scores = searched(quick_search, series, most, penalty)
        of_changes = _missed_changes(quick_search, series, is_slow, lagged, penalty)
    if lags is None:
        # Among the many candidates of a lag, one may just pay its cost by chance.
        is_needed = (lagged * scores + of_changes).sum(axis=(1, 2)) > np.log(columns)
        lags = max(int(np.flatnonzero(is_needed).max(initial=1)), 1)

    of_changes = of_changes[: lags + 1]
    lagged, scores = searched(search, series, lags, penalty, required=of_changes > 0)
    is_required = series.knowledge == REQUIRED
    arrows = np.r_[[lagged[0] & ~lagged[0].T], lagged[1:]]
    if not arrows.any(axis=0)[is_required].all():
        best_lags = np.arange(lags + 1)[:, None, None] == scores.argmax(axis=0)
        required = (of_changes > 0) | (best_lags & is_required)
        lagged, scores = searched(search, series, lags, penalty, required)
    scores = np.where(of_changes > 0, of_changes, scores)
    if may_have_levels:
        # Levels that stay in make false edges, and taking out needless ones makes others.
        again = searched(search, _centred(series), lags, penalty, of_changes > 0)[0].any(axis=0)
        is_doubted = lagged & ~(again | is_required | np.eye(columns, dtype=bool))
        lagged, scores = lagged & ~is_doubted, np.where(is_doubted, 0, scores)
    return Prediction(lagged=lagged.astype(np.int8), lagged_scores=scores, details={"lags": lags})


def _missed_changes(
    search: Search, series: Series, is_slow: Vector, found: Matrix, penalty: float
) -> Matrix:
    """The scores of the lagged edges that effects of a slow column's change need, or 0.

    Such an effect is two edges, from the column at one lag and at the next. Neither gains alone,
    so a search that adds one at a time misses both. Among differences it is one edge.
    """
    lags, missed = len(found) - 1, np.zeros(found.shape)
    steps = trends.steps_within(series.trajectories)
    if not is_slow.any() or np.sum(steps > lags) < _FEWEST_CHANGES:
        return missed
    rows = np.flatnonzero(steps)
    changes = Series(
        samples=series.samples[rows] - is_slow * series.samples[rows - 1],
        trajectories=series.trajectories[rows],
        knowledge=series.knowledge,
        interventions=series.interventions[rows],
    )
    try:
        lagged, scores = searched(search, changes, lags, penalty)
    except InputError:  # one column is the change of another, which the first search has found
        return missed
    is_new = is_slow[:, None] & ~np.eye(len(is_slow), dtype=bool) & ~found.any(axis=0)
    # It must pay for a second edge.
    scores = np.where(lagged & is_new, scores - penalty * np.log(len(rows)), 0).clip(0)[:-1]
    missed[1:] = scores
    missed[1:-1] = np.maximum(missed[1:-1], scores[1:])
    return missed


def _centred(series: Series) -> Series:
    levels = trends.unit_means(series.samples, series.trajectories)
    return replace(series, samples=series.samples - levels)


def _prepared(
    samples: Matrix, trajectories: Vector, knowledge: Matrix | None, interventions: Matrix | None
) -> tuple[Series, bool]:
    """The series without its baselines, and whether its trajectories may still differ in level."""
    columns = samples.shape[1]
    if not np.isfinite(samples).all():
        row, column = np.argwhere(~np.isfinite(samples))[0] + 1
        raise InputError(f"Row {row}, column {column} is not a number. Fill it.")
    refuse_constant(samples)
    given = {
        "trajectories": trajectories,
        "knowledge": np.zeros((columns, columns)) if knowledge is None else knowledge,
        "interventions": np.zeros(samples.shape) if interventions is None else interventions,
    }
    given = inputs.checked(given, samples)
    units, steps = given["trajectories"], trends.steps_within(given["trajectories"])
    baselines = [trends.baseline(column, units, steps) for column in samples.T]
    if trends.are_too_short(units, baselines):
        warnings.warn(
            "The trajectories differ in level, and are too short to tell a level from a memory. "
            "Some edges will be false.",
            stacklevel=2,
        )
    series = Series(samples=trends.without_baselines(samples, baselines), **given)
    return series, any(one.may_have_levels for one in baselines)
