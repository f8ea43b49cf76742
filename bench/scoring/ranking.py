"""Who is ahead, and whether the paired test can tell."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from causalboard.scoring.cells import Cell, on_shared_tasks
from causalboard.scoring.measures import BLIND, LOWER_IS_BETTER, Measure, Rules, measure
from causalboard.scoring.uncertainty import LEVEL, advantage, holm, interval, p_values


@dataclass(frozen=True)
class Place:
    rank: int
    best: int  # 1 + the number of methods that are significantly ahead
    worst: int  # the number of methods that are not significantly behind
    tied_with: tuple[str, ...]
    leads: bool  # first, or not parted from the first

    @property
    def span(self) -> str:
        return str(self.best) if self.best == self.worst else f"{self.best}–{self.worst}"


def by_dataset(cells: Sequence[Cell]) -> list[list[Cell]]:
    grouped = defaultdict(list)
    for cell in cells:
        grouped[cell.series.id].append(cell)
    return list(grouped.values())


def places(
    measures: dict[str, list[Measure]], leads: dict[tuple[str, str], np.ndarray]
) -> dict[str, Place]:
    """Ranks by the mean of each label's measures, given each problem's part of each pair's lead."""
    sign = {label: -1 if own[0].metric in LOWER_IS_BETTER else 1 for label, own in measures.items()}
    value = {
        k: round(sign[k] * float(np.mean([m.value for m in own])), 12)
        for k, own in measures.items()
    }
    parted: set[tuple[str, str]] = set()
    if leads:
        parts = np.zeros((max(map(len, leads.values())), len(leads)))
        for column, lead in enumerate(leads.values()):
            parts[: len(lead), column] = lead
        parted = {pair for pair, p in zip(leads, holm(p_values(parts)), strict=True) if p < LEVEL}
        parted |= {(second, first) for first, second in parted}
    first = max(value, key=value.__getitem__)
    return {
        label: Place(
            rank=1 + sum(value[other] > own for other in value),
            best=1 + sum(value[other] > own and (label, other) in parted for other in value),
            worst=len(value) - sum(value[o] < own and (label, o) in parted for o in value),
            tied_with=tuple(o for o in value if o != label and (label, o) not in parted),
            leads=(label, first) not in parted,
        )
        for label, own in value.items()
    }


def contested(cells: Sequence[Cell]) -> frozenset[str]:
    """Of the sets of problems that some method ran, the one that fills the largest table."""
    return max(
        (cell.problems for cell in cells),
        key=lambda own: (len(own) * sum(cell.problems >= own for cell in cells), len(own)),
    )


def rank(cells: Sequence[Cell], metric: str, rules: Rules = BLIND) -> dict[str, Place]:
    """Places on one dataset's contested problems, by label, for the methods that ran them all."""
    if rules.protocol != "blind" or not cells[0].series.ranked:
        return {}
    full = contested(cells)
    entered = [c.only({k for k in c.keys if k[0] in full}) for c in cells if c.problems >= full]
    measured = {
        cell: own
        for cell in entered
        if (own := measure(cell, metric, rules)) and not np.isnan(own.value)
    }
    leads = {}
    for first, second in combinations(measured, 2):
        both = [measured[first], measured[second]]
        if first.keys != second.keys:  # different numbers of repeats
            shared = [measure(cell, metric, rules) for cell in on_shared_tasks([first, second])]
            both = [one for one in shared if one]
        if len(both) == 2:
            leads[first.entry.label, second.entry.label] = advantage(*both)
    return places({c.entry.label: [m] for c, m in measured.items()}, leads) if measured else {}


@dataclass(frozen=True)
class Standing:
    """One method's mean over the datasets of a board."""

    cells: list[Cell]
    value: float
    low: float
    high: float
    place: Place

    @property
    def tasks(self) -> int:
        return sum(len(cell.tasks) for cell in self.cells)

    @property
    def failed(self) -> int:
        return sum(cell.failed for cell in self.cells)

    @property
    def seconds(self) -> float:
        return sum(cell.seconds * len(cell.tasks) for cell in self.cells) / self.tasks


def overall(cells: Sequence[Cell], metric: str) -> list[Standing]:
    """Ranks over the problems that all ranked methods ran, each dataset counting the same.

    Of the sets of datasets that some method ran, the one that fills the largest table is used, so
    neither a method that ran one dataset nor a dataset that one method ran shrinks the rest.
    """
    ran: dict[str, dict[str, Cell]] = defaultdict(dict)
    for cell in cells:
        if cell.series.ranked:
            ran[cell.entry.label][cell.series.id] = cell

    def covering(datasets: dict[str, Cell]) -> list[str]:
        return [label for label, own in ran.items() if own.keys() >= datasets.keys()]

    if not ran:
        return []
    datasets = max(ran.values(), key=lambda own: (len(own) * (len(covering(own)) - 1), len(own)))
    kept: dict[str, list[Cell]] = defaultdict(list)
    measures: dict[str, list[Measure]] = defaultdict(list)
    for dataset in datasets:
        for cell in on_shared_tasks([ran[label][dataset] for label in covering(datasets)]):
            if (own := measure(cell, metric)) and not np.isnan(own.value):
                kept[cell.entry.label].append(cell)
                measures[cell.entry.label].append(own)
    if not measures:
        return []
    leads = {
        (first, second): np.concatenate(list(map(advantage, measures[first], measures[second])))
        for first, second in combinations(measures, 2)
    }
    standings = [
        Standing(
            kept[label],
            float(np.mean([own.value for own in measures[label]])),
            *interval(*measures[label]),
            place,
        )
        for label, place in places(measures, leads).items()
    ]
    return sorted(standings, key=lambda standing: standing.place.rank)
