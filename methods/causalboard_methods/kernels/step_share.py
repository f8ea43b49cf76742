"""How much of the change between two views is the sources' steps, and how much is noise.

Steps of the sources pass along the edges, so the columns' changes are related as the columns are.
Noise on the views is each column's own, and relates nothing. Curved effects and steps of unequal
size lower the share too, so a low one shows noise only if no unmixing has unrelated steps.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import stats

from causalboard.core.problems import Matrix

MOST_ROWS = 20_000
SWAMPED = 0.45
SLIGHT = 0.25
BEYOND_CHANCE = 4.0  # standard errors of a correlation


@dataclass(frozen=True)
class StepShare:
    """The slope of the changes' rank correlations on the columns': 1 for steps, 0 for noise."""

    value: float = 1.0
    error: float = 0.0

    @classmethod
    def of(cls, first: Matrix, second: Matrix) -> Self:
        first, second = first[:MOST_ROWS], second[:MOST_ROWS]
        levels, changes = _unit_ranks(first), _unit_ranks(second - first)
        related = np.triu(levels.T @ levels / len(first), 1)
        related[np.abs(related) < BEYOND_CHANCE / np.sqrt(len(first))] = 0
        if not related.any():
            return cls()
        each_row = ((changes @ related) * changes).sum(axis=1) / np.sum(related**2)
        return cls(float(each_row.mean()), float(each_row.std() / np.sqrt(len(first))))

    @property
    def is_swamped(self) -> bool:
        return self.value + self.error < SWAMPED

    @property
    def lack_of_steps(self) -> str:
        """A sentence if no steps show, although a slight share of them would. Empty otherwise."""
        if self.value >= min(3 * self.error, SLIGHT - 2 * self.error):
            return ""
        return (
            "The columns are related, but their changes between the views show no sign of it, as "
            "when the same rows are measured twice. If so, give the mean of the views to a method "
            "for one view."
        )


def _unit_ranks(columns: Matrix) -> Matrix:
    ranks = stats.rankdata(columns, axis=0) - (len(columns) + 1) / 2
    return ranks / np.maximum(ranks.std(axis=0), np.finfo(float).tiny)
