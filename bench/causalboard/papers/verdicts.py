"""When two figures for one cell of a paper's table differ, and the sentences that say so."""

import math
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

MARK = " †"
ROUNDING = 0.002  # the papers print three digits


@dataclass(frozen=True)
class Comparison:
    """One of our figures beside the paper's."""

    place: str
    ours: float
    theirs: float
    noise: float = 0.0  # how far apart chance alone may put them
    higher_is_better: bool = True

    @property
    def differs(self) -> bool:
        return round(abs(self.ours - self.theirs), 9) > ROUNDING + self.noise

    @property
    def is_better(self) -> bool:
        return self.differs and (self.ours > self.theirs) == self.higher_is_better

    @property
    def mark(self) -> str:
        return MARK if self.differs else ""

    def __str__(self) -> str:
        return f"{self.place} ({self.ours:.3f} against {self.theirs:.3f})"


def noise_between(sd: float, runs: int, other_sd: float, other_runs: int) -> float:
    """Two standard errors of the difference of two means."""
    return 2 * math.sqrt(sd**2 / runs + other_sd**2 / other_runs)


def of_logs(comparisons: Sequence[Comparison]) -> list[str]:
    """What our metrics on logged output make of the printed figures."""
    differing = [one for one in comparisons if one.differs]
    sentences = [
        f"Matched: {len(comparisons) - len(differing)} of the {len(comparisons)} printed figures "
        f"that logs let us recompute, to {ROUNDING}."
    ]
    if differing:
        sentences.append(f"Did not match, recomputed against printed: {_listed(differing)}.")
    return sentences


def of_measured(comparisons: Sequence[Comparison]) -> str:
    """How one method's measured figures stand to the paper's."""
    if not comparisons:
        return "None of its figures has a published one beside it."
    better = sum(one.is_better for one in comparisons)
    worse = [one for one in comparisons if one.differs and not one.is_better]
    level = len(comparisons) - better - len(worse)
    counts = (
        f"Of its {len(comparisons)} figures that can be compared, {level} are level with the "
        f"paper's, {better} better and {len(worse)} worse"
    )
    return f"{counts}: {_listed(worse)}." if worse else f"{counts}."


def command(table: str, *options: str, seed: int) -> str:
    if seed:
        options += ("--seed", str(seed))
    return shlex.join(["causalboard", "reproduce", table, *options])


def _listed(comparisons: Iterable[Comparison]) -> str:
    return "; ".join(map(str, comparisons))
