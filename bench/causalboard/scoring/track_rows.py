"""A method's row on a track. Its figure rests on its own tasks there, and on nothing else."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from causalboard.core.provenance import version_of
from causalboard.core.records import DatasetRecord, MethodRecord, ProblemRecord
from causalboard.registry.tracks import Track
from causalboard.scoring import ranking
from causalboard.scoring.cells import Cell
from causalboard.scoring.figures import figures_of
from causalboard.scoring.marking import marks_of
from causalboard.scoring.marks import Kind, Mark
from causalboard.scoring.measures import rules_of
from causalboard.scoring.selection import group
from causalboard.scoring.standings import Standing
from causalboard.scoring.suspicions import suspicions
from causalboard.scoring.sweeps import swept
from causalboard.store import Results, versions


def stored_datasets(results: Results, track: Track) -> list[DatasetRecord]:
    stored = versions.by_id(results.datasets)
    return [stored[part.dataset_id] for part in track.parts if part.dataset_id in stored]


def rows_on(
    results: Results, track: Track, methods: Sequence[MethodRecord], shipped: Sequence[Standing]
) -> list[Standing]:
    """The rows of the methods that ran, with no place. Their problems must be the field's."""
    if not (by_method := _cells_by_method(results, track, methods)):
        return []
    flattered = swept(results, track.draws, track.methods, [row.method for row in shipped])
    drawn = {one.id: one for row in shipped for cell in row.cells for one in cell.problems}
    return [_standing(cells, track, flattered, drawn) for cells in by_method]


def _repeats(method: MethodRecord, track: Track) -> int:
    return track.chance_repeats if method.is_chance else 1


def _cells_by_method(
    results: Results, track: Track, methods: Sequence[MethodRecord]
) -> list[list[Cell]]:
    """Of a method under several versions of its libraries, that with most tasks, or the later."""
    if not results.tasks:
        return []
    problems = {problem for part in track.parts for problem in part.problem_ids}
    builds: dict[str, list[Cell]] = defaultdict(list)
    for cell in group(results, methods, stored_datasets(results, track)):
        repeats = _repeats(cell.method, track)
        if keys := {key for key in cell.keys if key[0] in problems and key[1] < repeats}:
            builds[cell.method.id].append(cell.only(keys))

    def merit(cells: list[Cell]) -> tuple[int, float]:
        return sum(len(cell.tasks) for cell in cells), cells[0].method.time

    fullest = {cells[0].method.label: cells for cells in sorted(builds.values(), key=merit)}
    return list(fullest.values())


def _standing(
    cells: list[Cell], track: Track, flattered: Collection[str], drawn: dict[str, ProblemRecord]
) -> Standing:
    method = cells[0].method
    marks = [mark for cell in cells for mark in marks_of(cell.method, cell.dataset, cell.has_lags)]
    if track.truth == "pag" and not _can_show_confounders(cells):
        marks.append(Kind.NO_CONFOUNDERS.mark())
    if method.id in flattered:
        marks.append(Kind.SWEPT.mark())
    doubts = suspicions(cells)
    row = Standing(cells=cells, figures={}, marks=list(dict.fromkeys(marks)), suspicions=doubts)
    bar = _other_data(cells, track, drawn) or _too_slow(cells, track) or _incomplete(row, track)
    if bar:
        return replace(row, marks=[*row.marks, bar])
    systems = [part.system for part in track.parts]
    figures = figures_of(cells, track.metrics, rules_of(track), systems)
    figure = figures.get(track.metric)
    if figure is None or np.isnan(figure.value):
        return replace(row, marks=[*row.marks, Kind.UNSCORED.mark(figure.note if figure else "")])
    failing = [Kind.FAILING.mark()] if ranking.fails_too_often(cells) else []
    return replace(row, figures=figures, figure=figure, marks=row.marks + failing)


def _can_show_confounders(cells: Sequence[Cell]) -> bool:
    """Controls are marked as such already."""
    if cells[0].method.control or cells[0].method.returns == "pag":
        return True
    return any("marks" in task.prediction for cell in cells for task in cell.tasks)


def _other_data(cells: list[Cell], track: Track, drawn: dict[str, ProblemRecord]) -> Mark | None:
    problems = (problem for cell in cells for problem in cell.problems)
    if all(problem.agrees_with(drawn.get(problem.id, problem)) for problem in problems):
        return None
    pins = [
        f"{k}=={release}" for k, release in track.drawn_with.items() if _release_of(k) != release
    ]
    advice = f" Install {' '.join(pins)}, and run it into a new folder." if pins else ""
    return Kind.OTHER_DATA.mark(
        meaning="its problems were drawn with other numbers than the field's, as another release "
        f"of a library may do, so it has no figure and no rank.{advice}"
    )


def _release_of(distribution: str) -> str:
    return version_of(distribution).partition("+")[0]  # without its build, as in 2.13.0+cpu


def _too_slow(cells: list[Cell], track: Track) -> Mark | None:
    tasks = [task for cell in cells for task in cell.tasks]
    limits = [task.failure["limit"] for task in tasks if task.timed_out]
    longest = max([*limits, *(task.seconds for task in tasks if not task.failure)], default=0)
    if longest >= track.timeout:
        return Kind.TOO_SLOW.mark(f"too slow: a task took over {track.timeout:g} s")
    if not limits:
        return None
    allowed = f"where the track allows {track.timeout:g} s"
    return Kind.TOO_SLOW.mark(f"too slow for --timeout {max(limits):g}, {allowed}")


def _incomplete(row: Standing, track: Track) -> Mark | None:
    wanted = track.size * _repeats(row.method, track)
    is_short = row.tasks < wanted
    return Kind.INCOMPLETE.mark(f"ran {row.tasks:,} of the {wanted:,} tasks") if is_short else None
