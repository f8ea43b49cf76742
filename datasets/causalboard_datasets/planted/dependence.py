"""How much two columns tell of each other, given some others. Curves and interactions count."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np

from causalboard.core.problems import Vector

DEGREE = 3
_RIDGE = 1e-9  # for terms that others already span


class Dependence:
    """Regressions of one column's ranks on cubics in the others' ranks, and on their products."""

    def __init__(self, ranks: Mapping[int, Vector]) -> None:
        scaled = {column: _scaled(own) for column, own in ranks.items()}
        terms: dict[tuple[int, ...], Vector] = {}
        self._degrees = {}
        for column, own in scaled.items():
            self._degrees[column] = min(DEGREE, max(len(np.unique(own)) - 1, 1))
            for power in range(1, self._degrees[column] + 1):
                terms[(column,) * power] = own**power
        for first, second in combinations(sorted(scaled), 2):
            terms[first, second] = scaled[first] * scaled[second]
        self._places = {term: place for place, term in enumerate(terms)}
        stacked = np.array(list(terms.values()))
        self._rows = stacked.shape[1]
        self._covariance = np.cov(stacked) + _RIDGE * np.eye(len(terms))
        self._known: dict[tuple[int, tuple[int, ...]], float] = {}

    def unexplained(self, column: int, given: Iterable[int]) -> float:
        """1 - R², adjusted for the number of terms."""
        given = tuple(sorted(given))
        if (column, given) not in self._known:
            powers = [(one,) * (less + 1) for one in given for less in range(self._degrees[one])]
            terms = [self._places[term] for term in (*powers, *combinations(given, 2))]
            target = self._places[(column,)]
            shared = self._covariance[terms, target]
            explained = shared @ np.linalg.solve(self._covariance[terms][:, terms], shared)
            left = (self._covariance[target, target] - explained) * self._rows
            self._known[column, given] = left / max(self._rows - len(terms), 1)
        return self._known[column, given]

    def between(self, first: int, second: int, given: Iterable[int]) -> float:
        """The partial R², in the direction in which it is larger."""
        given = tuple(given)
        return max(
            1 - self.unexplained(one, (other, *given)) / self.unexplained(one, given)
            for one, other in ((first, second), (second, first))
        )


def matched(first: Vector, second: Vector, given: Sequence[Vector]) -> float:
    """A partial R² of ranks, from the differences between rows that are alike in the given ones.

    A cubic misses a step in a given column, and may credit it to another. Matching does not.
    """
    from scipy.spatial import KDTree  # slow to import

    rows = np.arange(len(first))
    points = np.column_stack(given).astype(float)
    points[:, 0] += rows / len(rows) / 2  # so that equal rows do not all match the same one
    partners = KDTree(points).query(points, k=[2])[1][:, 0]
    contexts = [_scaled(one) for one in given]

    def share(target: Vector, source: Vector) -> float:
        terms = np.column_stack([source**power for power in range(1, DEGREE + 1)])
        steps = terms - terms[partners]
        design = np.column_stack([steps, *(steps[:, 0] * context for context in contexts)])
        wanted = target - target[partners]
        fitted = design @ np.linalg.lstsq(design, wanted)[0]
        return float(fitted @ fitted / (wanted @ wanted or 1.0))

    return max(share(_scaled(first), _scaled(second)), share(_scaled(second), _scaled(first)))


def _scaled(ranks: Vector) -> Vector:
    return (ranks - ranks.mean()) / (ranks.std() or 1.0)
