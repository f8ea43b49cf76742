"""The figures of a table: for each dataset, a row for each method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from causalboard.errors import unknown
from causalboard.records import Series
from causalboard.scoring.cells import Cell
from causalboard.scoring.measures import BLIND, METRICS, PAIR_METRICS, Measure, Rules, measure
from causalboard.scoring.ranking import Place, by_dataset, contested, rank
from causalboard.scoring.uncertainty import interval

# What fits a terminal or a page, and what is cheap enough to give unasked.
HEADLINE = ("auc", "accuracy", "shd", "f1", "acc_pi", "mcc")
USUAL = tuple(metric for metric in METRICS if metric not in ("sid", "aid"))


@dataclass(frozen=True)
class Figure:
    value: float  # NaN where undefined
    low: float
    high: float
    note: str = ""

    @classmethod
    def of(cls, measured: Measure) -> "Figure":
        return cls(measured.value, *interval(measured), measured.note)


@dataclass(frozen=True)
class Row:
    cell: Cell
    figures: dict[str, Figure]
    place: Place | None
    marks: list[str]


@dataclass(frozen=True)
class Board:
    series: Series
    metrics: list[str]  # the first ranks
    rows: list[Row]
    rules: Rules

    @property
    def problems(self) -> int:
        """How many the ranks rest on; without ranks, the most that a method ran."""
        counts = [(int(row.cell.units.max()) + 1, row.place) for row in self.rows]
        return min((n for n, place in counts if place), default=max(n for n, _ in counts))

    def leads(self, row: Row) -> bool:
        """Whether the row is first or tied with the first, and the test leaves another behind."""
        behind = any(other.place and not other.place.leads for other in self.rows)
        return behind and row.place is not None and row.place.leads

    @property
    def sortability(self) -> dict[str, float]:
        """The means over the problems, where they have them."""
        truths = {truth.id: truth for row in self.rows for truth in row.cell.truths}.values()
        known = [truth.sortability for truth in truths if truth.sortability]
        return {key: float(np.mean([one[key] for one in known])) for key in ("var", "r2") if known}


def boards(
    cells: Sequence[Cell], metrics: Sequence[str], rules: Rules = BLIND, *, ranked: bool = True
) -> list[Board]:
    for metric in set(metrics) - set(METRICS):
        raise unknown("metric", metric, METRICS)
    found = (_board(own, list(dict.fromkeys(metrics)), rules, ranked) for own in by_dataset(cells))
    return sorted((b for b in found if b.metrics), key=lambda b: b.metrics[0] not in PAIR_METRICS)


def _board(cells: list[Cell], metrics: list[str], rules: Rules, ranked: bool) -> Board:
    figures = {
        cell: {m: Figure.of(own) for m in metrics if (own := measure(cell, m, rules))}
        for cell in cells
    }
    metrics = [metric for metric in metrics if any(metric in own for own in figures.values())]
    places = rank(cells, metrics[0], rules) if metrics and ranked else {}
    full = contested(cells)

    def marks(cell: Cell) -> list[str]:
        if cell.problems > full:
            return cell.marks + [f"ranked on {len(full)}"] * (cell.entry.label in places)
        return cell.marks + ["subset"] * (cell.problems != full)

    rows = [
        Row(cell, figures[cell], places.get(cell.entry.label), marks(cell))
        for cell in cells
        if figures[cell]
    ]
    rows.sort(key=lambda row: row.place.rank if row.place else len(cells) + 1)
    return Board(cells[0].series, metrics, rows, rules)
