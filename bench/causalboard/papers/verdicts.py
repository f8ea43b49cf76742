"""How two figures for one place in a paper's table compare, and the sentences that say so."""

import math
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

ROUNDING = 0.002  # the papers print three digits
MARGIN = 0.05  # the largest gap that a match may hide


class Answer(StrEnum):
    YES = "Yes, reproduced"
    PARTLY = "Partly reproduced"
    NO = "No, not reproduced"


class Outcome(Enum):
    MATCH = auto()
    BETTER = auto()
    WORSE = auto()
    TOO_FEW_RUNS = auto()


_MARKS = {Outcome.MATCH: "", Outcome.BETTER: " †", Outcome.WORSE: " †", Outcome.TOO_FEW_RUNS: " ?"}


@dataclass(frozen=True)
class Comparison:
    """One of our figures beside the paper's."""

    place: str
    ours: float
    theirs: float
    noise: float = 0.0  # how far apart chance alone may put them
    higher_is_better: bool = True
    margin: float = MARGIN
    their_worst: float | None = None  # of the authors' runs on the same problem

    @property
    def outcome(self) -> Outcome:
        lead = self._lead_over(self.theirs)
        if lead > ROUNDING + self.noise:
            return Outcome.BETTER
        if -lead > ROUNDING + self.noise:
            return Outcome.WORSE
        if self.their_worst is not None and self._lead_over(self.their_worst) >= -ROUNDING:
            return Outcome.MATCH
        return Outcome.MATCH if abs(lead) + self.noise <= self.margin else Outcome.TOO_FEW_RUNS

    @property
    def differs(self) -> bool:
        return self.outcome in (Outcome.BETTER, Outcome.WORSE)

    @property
    def mark(self) -> str:
        return _MARKS[self.outcome]

    def _lead_over(self, figure: float) -> float:
        return round(self.ours - figure if self.higher_is_better else figure - self.ours, 9)

    def __str__(self) -> str:
        return f"{self.place} ({self.ours:.3f} against {self.theirs:.3f})"


def noise_between(sd: float, runs: int, other_sd: float, other_runs: int) -> float:
    """Two standard errors of the difference of two means."""
    return 2 * math.sqrt(sd**2 / runs + other_sd**2 / other_runs)


def of_logs(comparisons: Sequence[Comparison], printed: int) -> str:
    """A clause: what our metrics on the authors' logged output make of all the printed figures."""
    missed = sum(one.differs for one in comparisons)
    clause = f"the authors' logs give {len(comparisons) - missed} of the {printed} printed figures"
    rest = []
    if missed:
        rest.append(f"{missed} {'differs' if missed == 1 else 'differ'}")
    if unchecked := printed - len(comparisons):
        rest.append(f"{unchecked} cannot be checked")
    return f"{clause} ({', '.join(rest)})" if rest else clause


def of_measured(
    comparisons: Sequence[Comparison], printed: int, noun: str = "printed figures"
) -> str:
    """A predicate: how one method's measured figures stand to all the printed ones."""
    counts = Counter(one.outcome for one in comparisons)
    parts = [
        f"matches {counts[Outcome.MATCH]} of the {printed} {noun}",
        f"beats {counts[Outcome.BETTER]}",
        f"falls short of {counts[Outcome.WORSE]}",
    ]
    if undecided := counts[Outcome.TOO_FEW_RUNS]:
        parts.append(f"has too few runs to tell for {undecided}")
    if absent := printed - len(comparisons):
        parts.append(f"has no figure for {absent}")
    return joined(parts)


def misprints(comparisons: Sequence[Comparison]) -> list[str]:
    differing = [one for one in comparisons if one.differs]
    return [f"Recomputed against printed, these differ: {listed(differing)}."] if differing else []


def shortfalls(comparisons: Sequence[Comparison]) -> list[str]:
    worse = with_outcome(comparisons, Outcome.WORSE)
    return [f"It falls short in {listed(worse)}."] if worse else []


def with_outcome(comparisons: Iterable[Comparison], outcome: Outcome) -> list[Comparison]:
    return [one for one in comparisons if one.outcome is outcome]


def command(table: str, *options: str, seed: int) -> str:
    return shell_line("reproduce", table, *options, seed=seed)


def shell_line(*words: str, seed: int) -> str:
    return shlex.join(["causalboard", *words, *(("--seed", str(seed)) if seed else ())])


def listed(comparisons: Iterable[Comparison]) -> str:
    return "; ".join(map(str, comparisons))


def joined(parts: Sequence[str]) -> str:
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last
