"""The ranked methods of a dataset or a track, from which every table, page and chart is made."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from causalboard.core import memo
from causalboard.core.records import DatasetRecord, MethodRecord
from causalboard.registry.tracks import Track
from causalboard.scoring import ranking
from causalboard.scoring.cells import Cell
from causalboard.scoring.figures import NO_FIGURE, Figure
from causalboard.scoring.marks import UNRANKED, Kind, Mark
from causalboard.scoring.measures import Rules
from causalboard.scoring.places import Place


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One method's row."""

    cells: list[Cell]  # one for each dataset that it ran
    figures: dict[str, Figure]  # by metric
    figure: Figure = NO_FIGURE  # the one that ranks
    marks: list[Mark]
    suspicions: list[str] = field(default_factory=list)
    place: Place | None = None

    @property
    def method(self) -> MethodRecord:
        return self.cells[0].method

    @property
    def tasks(self) -> int:
        return sum(len(cell.tasks) for cell in self.cells)

    @property
    def failed(self) -> int:
        return sum(cell.failed for cell in self.cells)

    @property
    def seconds(self) -> float:
        """The mean of a task. Imported answers have no time."""
        total = sum(cell.seconds * len(cell.tasks) for cell in self.cells)
        return np.nan if self.method.imported else total / self.tasks

    def has(self, *kinds: Kind) -> bool:
        return any(mark.kind in kinds for mark in self.marks)

    @property
    def unranked(self) -> str:
        """The reason, where its own tasks are one."""
        return next((mark.text for mark in self.marks if mark.kind in UNRANKED), "")

    @property
    def is_apart(self) -> bool:
        """Whether it rests on other problems than the others do, or on too many failures."""
        return self.has(*UNRANKED) or ranking.fails_too_often(self.cells)

    @property
    def remarks(self) -> list[Mark]:
        """Its marks, and the notes on its figure."""
        notes = filter(None, self.figure.note.split("; "))
        return list(dict.fromkeys([*self.marks, *map(Kind.NOTE.mark, notes)]))


@dataclass(frozen=True, kw_only=True)
class Standings:
    rows: list[Standing]  # by rank, and then the unranked
    metrics: list[str]  # the first ranks
    rules: Rules
    problems: int  # on which the ranks rest; without ranks, those that most methods ran
    dataset: DatasetRecord | None = None  # None for the whole of a track
    track: Track | None = None
    seed: int = 0
    sortability: dict[str, float] = field(default_factory=dict)

    @property
    def metric(self) -> str:
        return self.metrics[0]

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row.cells]

    @cached_property
    def datasets(self) -> list[DatasetRecord]:
        return list({cell.dataset.id: cell.dataset for cell in self.cells}.values())

    @cached_property
    def by_label(self) -> dict[str, Standing]:
        return {row.method.label: row for row in self.rows}

    @cached_property
    def complete(self) -> set[str]:
        """The labels of the rows that lack no task."""
        return {row.method.label for row in self.rows if not row.has(Kind.INCOMPLETE)}

    @cached_property
    def places(self) -> list[Place]:
        return [row.place for row in self.rows if row.place]

    @property
    def names_a_leader(self) -> bool:
        """Without a ranked rival, a method is best of nothing."""
        return len(self.places) > 1 and not (self.track and self.track.case_study)

    def leads(self, row: Standing) -> bool:
        """Whether the row is first or tied with the first, and the test leaves another behind."""
        is_telling = self.names_a_leader and not all(place.leads for place in self.places)
        return is_telling and row.place is not None and row.place.leads


def placed(rows: Sequence[Standing], *, tested: bool = True) -> list[Standing]:
    """The rows by rank. Without `tested`, a place holds a rank and leaves all others open."""
    entrants = {
        row.method.label: row.figure.measures
        for row in rows
        if not row.unranked and not np.isnan(row.figure.value)
    }
    scores = [(label, [one.content for one in own]) for label, own in entrants.items()]
    places = memo.remembered(("places", scores, tested), lambda: ranking.rank(entrants, tested))
    rows = [replace(row, place=places.get(row.method.label)) for row in rows]
    return sorted(rows, key=lambda row: row.place.rank if row.place else len(rows) + 1)
