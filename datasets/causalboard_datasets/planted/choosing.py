"""Chooses a graph that a table can bear: one whose every edge shows in the redrawn rows."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
from numpy.random import Generator

from causalboard.core.problems import Matrix, Vector
from causalboard.core.structure import to_cpdag
from causalboard_datasets.planted.dependence import DEGREE, Dependence, matched
from causalboard_datasets.planted.resampling import Parents, Resampler, uniform

MOST_PARENTS = 3
# Partial R². In 1,000 rows these stand 5.5 and 3.2 standard errors from nothing.
WEAKEST_EDGE = 0.03
WEAKEST_COLLIDER = 0.01
WEAKEST_MATCHED = 0.02  # an edge by the second measure, which is the noisier
_NEAR_COPY = 0.98  # a rank correlation, above which two columns' children cannot be told apart
_MOST_DRIFT = 0.1  # of a redrawn column from the real one, as a Kolmogorov distance
_CANDIDATES = 4  # tried for each parent
_TRIAL_ROWS = 3000
_CHANCE = 0.05


def choose(
    table: Matrix, rng: Generator, most_columns: int, least_gain: float = WEAKEST_EDGE
) -> dict[int, tuple[int, ...]]:
    """Puts the columns in a random order, and gives each the earlier ones that predict it.

    `least_gain` is the partial R² that a parent needs in the real table.
    """
    resampler = Resampler(table)
    ranks = {column: margin.ranks for column, margin in enumerate(resampler.margins)}
    order = _without_copies(np.argsort(uniform(rng, (len(ranks),))), ranks)[:most_columns]
    real = Dependence({column: ranks[column] for column in order})
    planting = _Planting(resampler, real, least_gain, rng)
    for column in order:
        planting.add(column)
    return planting.parents


def gain_beyond_chance(rows: int, columns: int) -> float:
    """A partial R² that few tables of independent columns hold, and at least `WEAKEST_EDGE`."""
    from scipy.special import chdtri  # slow to import

    level = _CHANCE / (columns * (columns - 1))
    return max(WEAKEST_EDGE, float(1 - np.exp(-chdtri(DEGREE, level) / rows)))


def _without_copies(order: Vector, ranks: Mapping[int, Vector]) -> list[int]:
    correlation = np.abs(np.corrcoef(list(ranks.values())))
    kept: list[int] = []
    for column in order.tolist():
        if (correlation[column, kept] < _NEAR_COPY).all():
            kept.append(column)
    return kept


class _Planting:
    """A growing graph, with a trial table that is drawn under it."""

    def __init__(
        self, resampler: Resampler, real: Dependence, least_gain: float, rng: Generator
    ) -> None:
        self.parents: dict[int, tuple[int, ...]] = {}
        self._trial: dict[int, Vector] = {}
        self._resampler, self._real, self._rng = resampler, real, rng
        self._least_gain = least_gain

    def add(self, column: int) -> None:
        self.parents[column] = ()
        self._trial[column] = self._resampler.column(column, {}, _TRIAL_ROWS, self._rng)
        for _ in range(MOST_PARENTS):
            if not any(self._adopts(column, one) for one in self._candidates(column)):
                break

    def _candidates(self, column: int) -> list[int]:
        """The earlier columns that best add to its parents, in the real table."""
        own = self.parents[column]
        before = self._real.unexplained(column, own)
        gains = {
            one: 1 - self._real.unexplained(column, (*own, one)) / before
            for one in self.parents
            if one not in (*own, column)
        }
        best = sorted(gains, key=lambda one: -gains[one])[:_CANDIDATES]
        return [one for one in best if gains[one] >= self._least_gain]

    def _adopts(self, column: int, candidate: int) -> bool:
        own = (*self.parents[column], candidate)
        causes = {one: self._trial[one] for one in own}
        drawn = self._resampler.column(column, causes, _TRIAL_ROWS, self._rng)
        if drift(drawn, self._resampler.margins[column].sorted) > _MOST_DRIFT:
            return False
        parents, trial = self.parents | {column: own}, self._trial | {column: drawn}
        near = {*own}.union(*(_neighbours(parents, one) for one in own))
        around = near.union(*(_neighbours(parents, one) for one in near))
        ranks = {one: self._resampler.margins[one].ranks_of(trial[one]) for one in around}
        seen = Dependence(ranks)
        if any(one < WEAKEST_COLLIDER for one in collider_strengths(parents, column, seen)):
            return False
        # A new child may also hide its parents' other edges.
        edges = [(one, other) for one in own for other in _neighbours(parents, one)]
        if any(edge_strength(parents, *edge, seen) < WEAKEST_EDGE for edge in edges):
            return False
        if any(one < WEAKEST_MATCHED for one in matched_strengths(parents, column, ranks)):
            return False
        self.parents, self._trial = parents, trial
        return True


def drift(drawn: Vector, real: Vector) -> float:
    """The largest gap between two samples' distribution functions, at the real values."""
    shares = [np.searchsorted(np.sort(one), real, "right") / len(one) for one in (drawn, real)]
    return float(np.abs(shares[0] - shares[1]).max())


def edge_strength(parents: Parents, first: int, second: int, seen: Dependence) -> float:
    """The least dependence of its ends, given up to three neighbours of either."""
    return min(
        seen.between(first, second, given)
        for end in (first, second)
        for size in range(MOST_PARENTS + 1)
        for given in combinations(_neighbours(parents, end) - {first, second}, size)
    )


def matched_strengths(
    parents: Parents, column: int, ranks: Mapping[int, Vector]
) -> Iterator[float]:
    """Of each edge into a column, given the other parents of either end."""
    for cause in parents[column]:
        for given in ([one for one in parents[column] if one != cause], parents[cause]):
            if given:
                yield matched(ranks[cause], ranks[column], [ranks[one] for one in given])


def collider_strengths(parents: Parents, column: int, seen: Dependence) -> Iterator[float]:
    """For each two unjoined parents of a column: how much it makes them depend on each other."""
    order = list(parents)
    for earlier, later in combinations(sorted(parents[column], key=order.index), 2):
        if earlier not in parents[later]:  # which are then independent, given the later's parents
            yield seen.between(earlier, later, {column, *parents[later]})


def _neighbours(parents: Parents, column: int) -> set[int]:
    return {*parents[column], *(child for child, own in parents.items() if column in own)}


def adjacency_of(parents: Parents) -> Matrix:
    """The DAG, with its nodes in the order of the mapping."""
    return np.array([[cause in own for own in parents.values()] for cause in parents])


def worst_cliff(dag: Matrix) -> float:
    """The largest share of the edges whose orientation in the CPDAG hangs on one other edge."""
    causes, effects = np.nonzero(dag)
    without = np.tile(dag, (len(causes), 1, 1))
    without[np.arange(len(causes)), causes, effects] = False
    changed = to_cpdag(without) != to_cpdag(dag)
    pairs = (changed | changed.mT).sum(axis=(1, 2)) // 2
    return float((pairs.max() - 1) / len(causes))
