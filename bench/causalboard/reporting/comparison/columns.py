"""A column for each dataset, with an entry for each method."""

from dataclasses import dataclass
from functools import cached_property

from causalboard.core.records import DatasetRecord
from causalboard.registry.tracks import Track
from causalboard.reporting.print_names import method_names
from causalboard.scoring.board import Figure
from causalboard.scoring.cells import MethodCells
from causalboard.scoring.measures import Measure, Rules
from causalboard.scoring.places import Place


@dataclass(frozen=True, kw_only=True)
class Entry(MethodCells):
    """One method in one column. It has several cells where the column is a track's mean."""

    measures: list[Measure]
    figure: Figure
    place: Place | None
    marks: list[str]
    suspicions: list[str]
    apart: bool = False  # it rests on other problems than its column, or on too many failures


@dataclass(frozen=True, kw_only=True)
class Column:
    dataset: DatasetRecord | None  # None for a track's mean
    entries: dict[str, Entry]  # by the method's label
    problems: int
    seed: int = 0
    sortability: dict[str, float]

    @property
    def places(self) -> list[Place]:
        return [entry.place for entry in self.entries.values() if entry.place]


@dataclass(frozen=True, kw_only=True)
class Comparison:
    metric: str
    rules: Rules
    columns: list[Column]  # one for each dataset
    left_out: list[str]
    track: Track | None = None
    overall: Column | None = None  # the track's own table

    @property
    def every_column(self) -> list[Column]:
        return [*self.columns, self.overall] if self.overall else self.columns

    @cached_property
    def names(self) -> dict[str, str]:
        return method_names(e.method for one in self.every_column for e in one.entries.values())
