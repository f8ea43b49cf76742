"""A column as an effect: its models, and the best of them for a set of parents.

Evidence is counted from that of the column without parents. It is then the information that the
parents give, which neither the column's units nor the number of its values can change.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from causalboard.core.problems import Vector
from causalboard_methods.graphs.nonlinear.boss import gp_models, gp_ranks, ties
from causalboard_methods.graphs.nonlinear.boss.features import Bins
from causalboard_methods.graphs.nonlinear.boss.gp_basis import Basis, Causes
from causalboard_methods.graphs.nonlinear.boss.gp_models import Model
from causalboard_methods.graphs.nonlinear.boss.gp_promise import Probes
from causalboard_methods.graphs.nonlinear.boss.gp_regression import Regression, gaussian_likelihood
from causalboard_methods.graphs.nonlinear.boss.gp_tilt import tilt_gain
from causalboard_methods.graphs.nonlinear.boss.intervals import Intervals, drawn_within
from causalboard_methods.graphs.nonlinear.boss.noise import shape_gain, standardised
from causalboard_methods.graphs.nonlinear.boss.softmax import softmax_gain
from causalboard_methods.graphs.nonlinear.boss.table import Table

_RANKS_COST = 3.0  # nats, where the values have models too
_FAR_AHEAD = 0.15  # nats a row
_OUTLIER_SHARE = 0.2  # of a column's variance, in one row
_OF_ONE_ROW = 25.0  # nats
_MOST_SPLITS = 11
_MOST_UNDECLARED_LEVELS = _MOST_SPLITS + 1
_UNORDERED_COST = 2.0  # nats


@dataclass(frozen=True, kw_only=True)
class Fit:
    """Gains in nats, before the edges' costs."""

    curved: float  # the best Gaussian process's evidence
    linear: float  # the best linear model's log likelihood
    promise: Vector  # a guess at the evidence that each parent adds, and each other column would


class Scales:
    """A table's columns as causes, by value and by rank."""

    def __init__(self, table: Table) -> None:
        self.values, self.ranks = Causes(table.columns), Causes(table.scores)
        self.value_probes = Probes(self.values.factors)
        self.rank_probes = Probes(self.ranks.factors)
        self.look_normal = (table.columns * table.scores).mean(axis=1) > 1 - 5 / len(table.scores.T)


class Child:
    def __init__(
        self, table: Table, scales: Scales, node: int, rows: Vector, rng: Generator
    ) -> None:
        self._scales, self._node = scales, node
        self._rows = None if rows.all() else rows
        values = table.columns[node, rows]
        self._intervals = Intervals(values)
        self._shares = rng.random(len(values))
        self._is_coarse = table.coarse[node] or ties.is_coarse(values)
        self._splits = _splits(values, table.levels[node] > 0)
        self._is_category = table.levels[node] > 0
        is_few = 2 < self._intervals.levels <= _MOST_UNDECLARED_LEVELS
        self._marks = values == np.unique(values)[:, None] if is_few else None
        if not self._is_coarse:
            spread = ties.spread(values, rng)
            self._bins, self._target = Bins(spread), spread - spread.mean()
            self._alone = _log_density(spread, self._bins)
            squares = self._target**2
            self._has_outlier = squares.max() > _OUTLIER_SHARE * squares.sum()

    def alone(self) -> Fit:
        means, ones = self._intervals.means, np.ones(len(self._shares))
        noise = drawn_within(
            self._intervals.bounds(self._intervals.knots, 0 * ones, ones), self._shares
        )
        promise = self._scales.rank_probes.on(self._rows).for_root(standardised(means), noise)
        if not self._is_coarse:
            target = standardised(self._target)
            by_value = self._scales.value_probes.on(self._rows).for_root(target, target)
            promise = np.maximum(promise, by_value)
        return Fit(curved=0.0, linear=0.0, promise=promise)

    def given(self, parents: list[int]) -> Fit:
        """Each scale gets a rough fit, and is fitted in full only if that gives it a chance."""
        scales, means = self._scales, self._intervals.means
        if self._is_coarse:
            ranks = scales.ranks.basis(parents, self._rows)
            return self._by_ranks(parents, ranks, gp_models.mean_of(ranks, means, rounds=1))
        values = scales.values.basis(parents, self._rows)
        mean = gp_models.mean_of(values, self._target)
        plain = gp_models.additive_noise(values, mean)
        if scales.look_normal[[self._node, *parents]].all():
            return self._by_values(parents, values, mean, plain)
        ranks = scales.ranks.basis(parents, self._rows)
        rough = gp_models.mean_of(ranks, means, rounds=1, start=mean.posterior.hyper)
        lead = rough.evidence - gaussian_likelihood(means) - (plain.evidence - self._alone)
        if lead < 0:
            fit = self._by_values(parents, values, mean, plain)
            if not (self._has_outlier and 0 < max(fit.curved, fit.linear) < _OF_ONE_ROW):
                return fit
            # Two columns' outliers may meet in one row by chance, which the ranks do not reward.
            return self._by_ranks(parents, ranks, rough)
        fit = self._by_ranks(parents, ranks, rough)
        if lead > _FAR_AHEAD * len(means):
            return fit
        other = self._by_values(parents, values, mean, plain)
        best = max(fit, other, key=lambda one: one.curved)
        linear = max(fit.linear, other.linear)
        return Fit(curved=best.curved, linear=linear, promise=best.promise)

    def _by_values(self, parents: list[int], basis: Basis, mean: Regression, plain: Model) -> Fit:
        models = (
            plain,
            gp_models.post_nonlinear(basis, mean, self._bins),
            gp_models.location_scale(basis, mean, self._target),
        )
        best = max((model for model in models if model), key=lambda model: model.evidence)
        lines, count = basis.features[: len(parents)], len(parents)
        gram = basis.gram[:count, :count] + 1e-9 * np.eye(count)
        residuals = self._target - np.linalg.solve(gram, lines @ self._target) @ lines
        tilt = tilt_gain(basis, best)
        return Fit(
            curved=best.evidence + tilt - self._alone,
            linear=gaussian_likelihood(residuals) + shape_gain(residuals) - self._alone,
            promise=self._scales.value_probes.on(self._rows).for_model(best, basis, parents),
        )

    def _by_ranks(self, parents: list[int], basis: Basis, rough: Regression) -> Fit:
        model, linear = gp_ranks.ordered(basis, self._intervals, rough, self._shares)
        tilt = tilt_gain(basis, model) if self._intervals.levels > 2 else 0.0
        models, curved = [model], model.evidence + tilt
        seems_unordered = tilt > 0 or model.is_scaled
        if self._splits and seems_unordered:
            splits = gp_ranks.unordered(basis, self._splits, self._shares)
            evidence = sum(split.evidence for split in splits) - _UNORDERED_COST
            if evidence > curved:
                models, curved = splits, evidence
        if self._marks is not None and (self._is_category or seems_unordered):
            lines = basis.features[: len(parents)]
            # A declared category's edges have paid for its levels already.
            weights = 0 if self._is_category else len(parents) * (len(self._marks) - 2)
            cost = _UNORDERED_COST + weights * np.log(len(self._shares)) / 2
            linear = max(linear, softmax_gain(lines, self._marks) - cost)
        probes, cost = self._scales.rank_probes.on(self._rows), _RANKS_COST * (not self._is_coarse)
        return Fit(
            curved=curved - cost,
            linear=linear - cost,
            promise=np.sum([probes.for_model(one, basis, parents) for one in models], axis=0),
        )


def _log_density(values: Vector, bins: Bins) -> float:
    """Of a column without parents: as it is, or warped to be roughly normal.

    It gets the warp that a post-nonlinear model would fit, or any parent would gain by that alone.
    """

    def density(values: Vector) -> float:
        centred = values - values.mean()
        return gaussian_likelihood(centred) + shape_gain(centred)

    warped, log_jacobian = bins.to_normal(values)
    slopes = gp_models.best_slopes(bins.squares, bins.counts)
    return max(
        density(values),
        density(warped) + log_jacobian - bins.cost,
        density(slopes @ bins.ramps) + bins.counts @ np.log(slopes) - bins.cost,
    )


def _splits(values: Vector, is_category: bool) -> list[Intervals]:
    """The commonest level against the others, the next against the rest, and so on.

    A column of very few numbers may be a category that nobody declared.
    """
    levels, counts = np.unique(values, return_counts=True)
    if len(levels) == 2 or (len(levels) > _MOST_UNDECLARED_LEVELS and not is_category):
        return []
    splits, left = [], np.ones(len(values), dtype=bool)
    for level in levels[np.argsort(-counts, kind="stable")][:-1][:_MOST_SPLITS]:
        splits.append(Intervals(values == level, counted=left))
        left = left & (values != level)
    return splits
