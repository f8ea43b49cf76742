"""A track's table. Each figure rests on the track's own tasks of that method, and nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from causalboard.core.records import DatasetRecord, MethodRecord
from causalboard.registry.tracks import Track
from causalboard.scoring import ranking
from causalboard.scoring.board import FAILING, NO_CONFOUNDERS, SWEPT, Figure
from causalboard.scoring.cells import Cell, MethodCells
from causalboard.scoring.measures import Measure, Rules, measure
from causalboard.scoring.naming import named, shown_methods
from causalboard.scoring.places import Place
from causalboard.scoring.selection import group
from causalboard.scoring.suspicions import suspicions
from causalboard.scoring.sweeps import swept
from causalboard.scoring.uncertainty import interval
from causalboard.store import Results, versions

_NO_FIGURE = Figure(np.nan, np.nan, np.nan)


@dataclass(frozen=True, kw_only=True)
class Standing(MethodCells):
    """One method on a track."""

    measures: list[Measure]  # of its cells; none where it has no figure
    figure: Figure
    unranked: str  # the reason
    place: Place | None = None
    is_swept: bool = False  # one of several settings, among which the test data could choose
    ignores_confounders: bool = False  # the track asks for a PAG, and it answers without one

    @property
    def seconds(self) -> float:
        return sum(cell.seconds * len(cell.tasks) for cell in self.cells) / self.tasks

    @property
    def marks(self) -> list[str]:
        marks = [mark for cell in self.cells for mark in cell.marks]
        if self.ignores_confounders:
            marks.append(NO_CONFOUNDERS)
        if self.is_swept:
            marks.append(SWEPT)
        if self.unranked:
            marks.append(self.unranked)
        return list(dict.fromkeys(marks))

    @property
    def suspicions(self) -> list[str]:
        return list(dict.fromkeys(one for cell in self.cells for one in suspicions(cell)))


@dataclass(frozen=True)
class Standings:
    track: Track
    rows: list[Standing]  # by rank, and then the unranked

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row.cells]

    def leads(self, row: Standing) -> bool:
        """Whether the row is first or tied with the first, and the test leaves another behind."""
        behind = any(other.place and not other.place.leads for other in self.rows)
        return behind and row.place is not None and row.place.leads


def rules_of(track: Track) -> Rules:
    return Rules(truth=track.truth, on_track=True)


def stored_datasets(results: Results, track: Track) -> list[DatasetRecord]:
    stored = versions.by_id(results.datasets)
    return [stored[part.dataset_id] for part in track.parts if part.dataset_id in stored]


def standings(results: Results, track: Track, methods: Sequence[str] = ()) -> Standings:
    """Of all stored methods, or of those named, ranked among themselves."""
    picked = named(shown_methods(results), results.methods, methods, "method")
    rows = figures(results, track, picked)
    entrants = {
        row.method.label: list(zip(row.cells, row.measures, strict=True))
        for row in rows
        if not row.unranked
    }
    places = ranking.rank(entrants, rules_of(track))
    problems = {one for part in track.parts for one in part.problem_ids + part.unscaled_problem_ids}
    flattered = swept(results, problems, track.methods)
    rows = [
        replace(
            row,
            place=places.get(row.method.label),
            is_swept=row.method.id in flattered,
            ignores_confounders=track.truth == "pag" and not _can_show_confounders(row),
        )
        for row in rows
    ]
    last = len(rows) + 1
    return Standings(track, sorted(rows, key=lambda row: row.place.rank if row.place else last))


def _can_show_confounders(row: Standing) -> bool:
    """Controls are marked as such already."""
    has_marks = any("marks" in task.prediction for cell in row.cells for task in cell.tasks)
    return row.method.control or row.method.returns == "pag" or has_marks


def figures(results: Results, track: Track, methods: Sequence[MethodRecord]) -> list[Standing]:
    """Each method's row, without the slow tests that rank it."""
    return [_standing(cells, track) for cells in _cells_by_method(results, track, methods)]


def _repeats(method: MethodRecord, track: Track) -> int:
    return track.chance_repeats if method.is_chance else 1


def _cells_by_method(
    results: Results, track: Track, methods: Sequence[MethodRecord]
) -> list[list[Cell]]:
    """Of a method under several versions of its libraries, that with most tasks, or the later."""
    problems = {problem for part in track.parts for problem in part.problem_ids}
    builds: dict[str, list[Cell]] = defaultdict(list)
    for cell in group(results, methods, stored_datasets(results, track)):
        repeats = _repeats(cell.method, track)
        keys = {key for key in cell.keys if key[0] in problems and key[1] < repeats}
        if keys:
            builds[cell.method.id].append(cell.only(keys))

    def merit(cells: list[Cell]) -> tuple[int, float]:
        return sum(len(cell.tasks) for cell in cells), cells[0].method.time

    fullest = {cells[0].method.label: cells for cells in sorted(builds.values(), key=merit)}
    return [fullest[label] for label in sorted(fullest)]


def _standing(cells: list[Cell], track: Track) -> Standing:
    if reason := _too_slow(cells, track) or _incomplete(cells, track):
        return Standing(cells=cells, measures=[], figure=_NO_FIGURE, unranked=reason)
    measures = [one for cell in cells if (one := measure(cell, track.metric, rules_of(track)))]
    note = "; ".join(dict.fromkeys(one.note for one in measures if one.note))
    value = float(np.mean([one.value for one in measures])) if measures else np.nan
    if len(measures) < len(cells) or np.isnan(value):
        reason = note or "its answers cannot be scored by this track's metric"
        return Standing(cells=cells, measures=[], figure=_NO_FIGURE, unranked=reason)
    reason = FAILING if ranking.fails_too_often(cells) else ""
    figure = Figure(value, *interval(*measures), note)
    return Standing(cells=cells, measures=measures, figure=figure, unranked=reason)


def _too_slow(cells: list[Cell], track: Track) -> str:
    tasks = [task for cell in cells for task in cell.tasks]
    limits = [task.failure["limit"] for task in tasks if task.timed_out]
    if (
        max([*limits, *(task.seconds for task in tasks if not task.failure)], default=0)
        >= track.timeout
    ):
        return f"too slow: a task took over {track.timeout:g} s"
    if limits:
        return f"too slow for --timeout {max(limits):g}, where the track allows {track.timeout:g} s"
    return ""


def _incomplete(cells: list[Cell], track: Track) -> str:
    ran = sum(len(cell.tasks) for cell in cells)
    wanted = track.size * _repeats(cells[0].method, track)
    return f"ran {ran:,} of the {wanted:,} tasks" if ran < wanted else ""
