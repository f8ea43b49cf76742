"""What time alone does to a series: a level for each unit, a trend, cycles, and sudden shifts.

Columns that share such a part move together with no edge between them. A random walk only seems to
have one, so a part counts only if it adds to what the column's own past predicts.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

import numpy as np
from scipy.fft import next_fast_len, rfft
from scipy.optimize import minimize_scalar
from scipy.signal import lfilter
from scipy.special import fdtrc
from scipy.stats import linregress

from causalboard.core.problems import Matrix, Vector
from causalboard.core.tails import gamma_tail

_OWN_LAGS = 4
_MOST_DEGREE = 5
_MOST_TERMS = 16  # waves and shifts
_FEWEST_TURNS = 3  # of a cycle; a slower one is a trend
_HARMONICS = range(2, 13)
_FEWEST_WINDOWS = 20
_UNITS_DIFFER = 1e-4  # a p-value
_LEAST_RATIO = 1.5  # of that F-test
_DRAWS = 50
_LEAST_SPREAD = 0.2  # of the mean one
_HARMLESS_BIAS, _MOST_BIAS = 1.5, 2.5  # standard errors
_UNEVEN, _UNEVEN_SURELY = 1.5, 5.0  # a ratio of spreads; standard errors
_EXACT = 1e-14  # of a column's variance
# In units of log(rows) nats, which a power of the trend costs. A search for a place costs more.
_WAVE_COST, _HARMONIC_COST, _GROWTH_COST, _SHIFT_COST = 2.0, 0.8, 2.0, 3.0


@dataclass(frozen=True, kw_only=True)
class Baseline:
    values: Vector  # one for each row
    spreads: Vector | None = None  # of the noise in each row, where that follows the values
    own_weights: int = 0  # of each unit: 1 for a level, and 2 for a slope too
    may_have_levels: bool = False  # short units seem to differ, as a memory alone could make them
    degree: int = 0  # of the trend
    periods: tuple[float, ...] = ()  # in steps
    shifts: tuple[int, ...] = ()  # the steps at which a new level starts
    is_noiseless: bool = False  # time and the column's own past fix it, so nothing is taken out


@dataclass(frozen=True, eq=False)
class _Term:
    features: Matrix
    cost: float
    period: float = 0.0
    shift: int = 0


def steps_within(units: Vector) -> Vector:
    """Each row's step, counted from the first row of its unit."""
    rows = np.arange(len(units))
    return rows - np.maximum.accumulate(np.where(np.r_[True, units[1:] != units[:-1]], rows, 0))


def unit_means(table: Matrix, units: Vector) -> Matrix:
    """In each row, the means of its unit's rows."""
    sums = np.column_stack([np.bincount(units, column) for column in table.T])
    return np.asarray(sums[units] / np.bincount(units)[units, None])


def without_baselines(samples: Matrix, found: list[Baseline]) -> Matrix:
    rest = samples - np.column_stack([one.values for one in found])
    for column, one in zip(rest.T, found, strict=True):
        if one.spreads is not None:
            column[:] = (column - column.mean()) / one.spreads
    return rest


def are_too_short(units: Vector, found: list[Baseline]) -> bool:
    return _bias(units, max(one.own_weights for one in found)) > _MOST_BIAS


def _bias(units: Vector, own_weights: int) -> float:
    """Less its unit's mean, a step is tied to the unit's other steps by about one over their number
    (Nickell's bias, here in standard errors). It passes for edges, some backwards in time."""
    return float(own_weights * (units.max() + 1) / len(units) ** 0.5)


def baseline(column: Vector, units: Vector, steps: Vector) -> Baseline:
    """A unit's rows are together and in order. `steps` may skip some, and `units` count from 0."""
    nothing, scale = np.zeros(len(column)), np.abs(column - column.mean()).max()
    if not (scale and steps.any()):
        return Baseline(values=nothing)
    fits = _Fits((column - column.mean()) / scale, units, steps)
    if len(fits.rows) < _FEWEST_WINDOWS:
        return Baseline(values=nothing)
    own_weights, may_have_levels = _lines_that_differ(fits)
    fits = fits.with_own_weights(own_weights)
    terms: list[_Term] = []
    while len(terms) < _MOST_TERMS:
        tried = [terms, *([*terms, one] for one in _candidates(fits, terms))]
        if (best := min(tried, key=lambda own: fits.losses(own).min())) is terms:
            break
        terms = best
    degree = int(fits.losses(terms).argmin())
    if fits.variances(terms)[degree] < _EXACT * fits.column.var():
        return Baseline(values=nothing, is_noiseless=True)
    if not (terms or degree or own_weights):
        return Baseline(values=nothing, may_have_levels=may_have_levels)
    rest = fits.rest(terms, degree)
    return Baseline(
        values=scale * (fits.column - rest),
        spreads=fits.spreads(rest),
        own_weights=own_weights,
        may_have_levels=may_have_levels and not own_weights,
        degree=max(degree, own_weights - 1),
        periods=tuple(one.period for one in terms if one.period),
        shifts=tuple(one.shift for one in terms if one.shift),
    )


class _Fits:
    """Regressions of a column on its own past, on terms of time, and on trends of each degree."""

    def __init__(self, column: Vector, units: Vector, steps: Vector, own_weights: int = 0) -> None:
        self.column, self.units, self.steps = column, units, steps
        self.own_weights = own_weights  # that each unit has
        breaks = np.r_[True, (np.diff(units) != 0) | (np.diff(steps) != 1)]
        since_break = steps_within(breaks.cumsum())
        self.lags = int(np.clip(np.median(since_break) // 3, 1, _OWN_LAGS))
        self.rows = np.flatnonzero(since_break >= self.lags)
        self._lagged = self.rows[:, None] - 1 - np.arange(self.lags)
        self._past = column[self._lagged]
        legendre = np.polynomial.legendre.legvander(2 * steps / steps.max() - 1, _MOST_DEGREE)
        self._powers = legendre[:, 1:]

    def with_own_weights(self, own_weights: int) -> "_Fits":
        other = copy(self)  # the lags and powers do not depend on it
        other.own_weights = own_weights
        return other

    def gain_of(self, own_weights: int) -> float:
        """What more weights for each unit explain, over what they leave."""
        after = self.with_own_weights(own_weights).variances([])[1]
        return float(self.variances([])[1] / after - 1)

    def chance_of(self, gain: float, own_weights: int) -> float:
        """In short units, a memory alone passes the F-test. So the gain is set against that
        of columns drawn with this one's memory."""
        table = self._centred(np.c_[self._past, self.column[self.rows]], self.rows)
        roots = np.roots(np.r_[1, -np.linalg.lstsq(table[:, :-1], table[:, -1])[0]])
        memory = np.poly(roots / np.maximum(np.abs(roots), 1)).real
        shocks = np.random.default_rng(0).normal(size=(_DRAWS, len(self.column)))
        columns = lfilter([1], memory, shocks)
        drawn = (_Fits(one, self.units, self.steps, self.own_weights) for one in columns)
        gains = np.array([one.gain_of(own_weights) for one in drawn])
        return gamma_tail(gain, gains.mean(), gains.var())

    def variances(self, terms: list[_Term]) -> Vector:
        """Of the residuals, by the trend's degree."""
        of_time = np.column_stack([*(one.features for one in terms), self._powers, self.column])
        table = self._centred(np.c_[self._past, of_time[self.rows]], self.rows)
        shares = np.asarray(np.linalg.qr(table, mode="r"))[-_MOST_DEGREE - 1 :, -1] ** 2
        return np.asarray(shares[::-1].cumsum()[::-1] / len(table) + _EXACT**2)

    def losses(self, terms: list[_Term]) -> Vector:
        """In nats with the costs, by the trend's degree."""
        rows = len(self.rows)
        weights = self.lags + sum(one.features.shape[1] for one in terms)
        if 2 * (weights + _MOST_DEGREE) > rows:
            return np.full(_MOST_DEGREE + 1, np.inf)
        costs = sum(one.cost for one in terms) + np.arange(_MOST_DEGREE + 1)
        return np.asarray(rows / 2 * np.log(self.variances(terms)) + costs * np.log(rows))

    def rest(self, terms: list[_Term], degree: int) -> Vector:
        """What the terms and the trend leave of the column, its own past's part included."""
        of_time = np.column_stack([*(one.features for one in terms), self._powers[:, :degree]])
        table = self._centred(np.c_[self.column, of_time], slice(None))
        return table[:, 0] - table[:, 1:] @ np.linalg.lstsq(table[:, 1:], table[:, 0])[0]

    def spreads(self, rest: Vector) -> Vector | None:
        """Counts and sales vary more where they are high. Columns with one cycle would then seem to
        set each other's noise. The spread is taken as a line in the baseline (Glejser 1969)."""
        past = np.c_[rest[self._lagged], np.ones(len(self.rows))]
        sizes = np.abs(rest[self.rows] - past @ np.linalg.lstsq(past, rest[self.rows])[0])
        values = self.column - rest
        if not np.ptp(values[self.rows]):
            return None
        line = linregress(values[self.rows], sizes)
        spreads = np.maximum((line.intercept + line.slope * values) / sizes.mean(), _LEAST_SPREAD)
        is_sure = abs(line.slope) > _UNEVEN_SURELY * line.stderr
        return spreads if is_sure and spreads.max() > _UNEVEN * spreads.min() else None

    def _centred(self, table: Matrix, rows: Vector | slice) -> Matrix:
        if not self.own_weights:
            return table - table.mean(axis=0)
        units = self.units[rows]
        table = np.c_[table, self.steps[rows]]
        table -= unit_means(table, units)
        table, times = table[:, :-1], table[:, -1:]
        if self.own_weights == 2:
            spreads = unit_means(times**2, units)  # 0 in a unit of one row
            table -= times * unit_means(times * table, units) / np.maximum(spreads, _EXACT)
        return table


def _lines_that_differ(fits: _Fits) -> tuple[int, bool]:
    """The weights that each unit needs, and whether levels were left in doubt.

    A needless level costs little unless the units are short, and a missed one joins the columns
    that share it.
    """
    added = len(np.unique(fits.units[fits.rows])) - 1
    may_have_levels = False
    for own in (1, 2) if added else ():
        freedom = len(fits.rows) - own * added - fits.lags - 2
        if freedom <= max(_FEWEST_WINDOWS, own * added):
            break
        more, gain = (own - fits.own_weights) * added, fits.gain_of(own)
        ratio = gain * freedom / more
        if ratio < _LEAST_RATIO or fdtrc(more, freedom, ratio) > _UNITS_DIFFER:
            continue
        is_harmless = _bias(fits.units, own) < _HARMLESS_BIAS
        if is_harmless or fits.chance_of(gain, own) < _UNITS_DIFFER:
            fits = fits.with_own_weights(own)
        else:
            may_have_levels = not fits.own_weights
    return fits.own_weights, may_have_levels


def _candidates(fits: _Fits, terms: list[_Term]) -> Iterator[_Term]:
    steps, span = fits.steps, int(fits.steps.max()) + 1
    rest = fits.rest(terms, degree=1)
    # The level and its changes show slow and quick cycles.
    for values in (rest, np.diff(rest, prepend=rest[0])):
        size = next_fast_len(4 * span)
        power = np.abs(rfft(np.bincount(steps, values), size))
        power[: _FEWEST_TURNS * size // span] = 0
        if power.any():
            yield (wave := _sharpened(fits, terms, power.argmax() / size))
            yield _growing(wave, steps)
    taken = np.array([1 / one.period for one in terms if one.period])
    for frequency in taken.min(initial=1) * np.array(_HARMONICS):
        if frequency < 0.501 and np.abs(taken - frequency).min() > 0.5 / span:
            yield _wave(steps, frequency, _HARMONIC_COST)

    rest = fits.rest(terms, degree=0)
    shares = np.bincount(steps).cumsum()[:-1] / len(steps)
    contrasts = np.bincount(steps, rest).cumsum()[:-1] ** 2 / (shares * (1 - shares) + _EXACT)
    shift = 1 + int((contrasts * (np.abs(shares - 0.5) < 0.45)).argmax())
    yield _Term((steps >= shift)[:, None].astype(float), _SHIFT_COST, shift=shift)


def _sharpened(fits: _Fits, terms: list[_Term], frequency: float) -> _Term:
    """The best wave near that frequency, if one there comes close to paying."""

    def loss(frequency: float) -> float:
        return float(fits.losses([*terms, _wave(fits.steps, frequency)]).min())

    if loss(frequency) < fits.losses(terms).min() + np.log(len(fits.rows)) / 2:
        reach = 0.5 / (fits.steps.max() + 1)
        bounds = frequency - reach, min(frequency + reach, 0.5)
        frequency = minimize_scalar(loss, bounds=bounds, options={"xatol": reach / 500}).x
    return _wave(fits.steps, frequency)


def _growing(wave: _Term, steps: Vector) -> _Term:
    """The wave with a height that changes over time, as the seasons of growing sales do."""
    time = (2 * steps / steps.max() - 1)[:, None]
    features = np.hstack([wave.features * time**power for power in range(3)])
    return _Term(features, wave.cost + _GROWTH_COST, period=wave.period)


def _wave(steps: Vector, frequency: float, cost: float = _WAVE_COST) -> _Term:
    angles = 2 * np.pi * frequency * steps
    return _Term(np.c_[np.cos(angles), np.sin(angles)], cost, period=float(1 / frequency))
