"""Makes `results/` small, and writes from it the field that ships with the package.

`python tools/ship.py` does so for the newest version of each track, and `python tools/ship.py
TRACK...` for those named. An older version's field stays as it is, since papers cite it.
"""

import gzip
import json
import lzma
import sys
from collections.abc import Collection, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from causalboard import inputs, store
from causalboard.core.records import (
    DatasetRecord,
    Dependency,
    MethodRecord,
    ProblemRecord,
    Record,
    Task,
)
from causalboard.metrics import registered
from causalboard.registry import notes, tracks
from causalboard.registry.methods import find_method
from causalboard.scoring import field
from causalboard.scoring.cells import Cell
from causalboard.scoring.marking import marks_of
from causalboard.scoring.measures import Measure, measure
from causalboard.scoring.on_tracks import on_track
from causalboard.scoring.standings import Standing, Standings
from causalboard.store import versions
from causalboard.store.logs import rows_of
from causalboard.store.reading import logs_in
from causalboard.store.writing import encode

RESULTS = Path(__file__).parents[1] / "results"


def compact(folder: Path) -> None:
    """Compress each log, without the tasks that a later run or version hides.

    The tasks of a track's older versions go too, as their fields are in the package.
    """
    results = store.load(folder)
    shown = {one.id for one in versions.current_methods(results.methods)}
    shown |= {one.id for one in versions.current_datasets(results.datasets)}
    retired = _problems(tracks.every_version()) - _problems(_unretired())
    for path in logs_in(folder):
        records = list(rows_of(path.name, path.read_bytes()).records())
        kept = list(_still_shown(records, results, shown, retired))
        if path.suffix == ".xz" and len(kept) == len(records):
            continue
        target = folder / f"{path.name.partition('.')[0]}.jsonl.xz"
        is_needed = any(isinstance(one, Task | MethodRecord | DatasetRecord) for one in kept)
        if is_needed:
            target.write_bytes(lzma.compress(b"".join(map(encode, kept))))
        if path != target or not is_needed:
            path.unlink()


def _unretired() -> list[tracks.Track]:
    return [*tracks.known().values(), *(one for one in tracks.every_version() if one.draft)]


def _problems(chosen: list[tracks.Track]) -> set[str]:
    return {problem for track in chosen for part in track.parts for problem in part.problem_ids}


def _still_shown(
    records: list[Record], results: store.Results, shown: Collection[str], retired: Collection[str]
) -> Iterator[Record]:
    """Each task's problem comes with it, which a log of format 1 may lack."""
    problems = {}
    for record in records:
        match record:
            case Task():
                problem = results.problems[record.problem]
                is_current = record.method in shown and problem.dataset in shown
                if (
                    is_current
                    and problem.id not in retired
                    and results.tasks.get(record.key) == record
                ):
                    if problem.id not in problems:
                        problems[problem.id] = problem
                        yield problem
                    yield record
            case MethodRecord() | DatasetRecord() if record.id not in shown:
                pass
            case Dependency() if record.method not in shown:
                pass
            case ProblemRecord():
                pass
            case _:
                yield record


def write_field(standings: Standings) -> None:
    track, cells = standings.track, standings.cells
    assert track
    metrics = dict.fromkeys([*standings.metrics, *registered.usual(), "direction_precision"])
    graphs = [cell for cell in cells if cell.dataset.kind == "graph"]
    scored = {
        cell: {name: found for name in metrics if (found := measure(cell, name, standings.rules))}
        for cell in graphs
    }
    tasks = [task for cell in cells for task in cell.tasks]
    columns = {name: [getattr(task, name) for task in tasks] for name in field.TASK_COLUMNS}
    columns["score"] = [task.prediction.get("score") for task in tasks]
    columns["failure"] = [_failure(task) for task in tasks]
    for name in dict.fromkeys(name for own in scored.values() for name in own):
        columns |= _score_columns(name, {cell: own.get(name) for cell, own in scored.items()})
    problems = {one.id: replace(one, jacobian=[]) for cell in cells for one in cell.problems}
    about = {
        "definition": field.definition(track),
        "systems": [part.system for part in track.parts],
        "methods": [asdict(notes.current(row.method)) for row in standings.rows],
        "datasets": [asdict(one) for one in standings.datasets],
        "problems": [asdict(one) for one in problems.values()],
        "machines": [
            asdict(machine)
            for name in sorted({task.machine for task in tasks})
            if (machine := cells[0].machines.get(name))
        ],
        "notes": {
            f"{cell.method.id} {cell.dataset.id}": {name: one.note for name, one in own.items()}
            for cell, own in scored.items()
        },
        "rows": list(map(_row, standings.rows)),
    }
    table = pa.table(columns)
    with pq.ParquetWriter(
        field.file_of(track), table.schema, compression="zstd", store_schema=False
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(
            {field.METADATA: gzip.compress(json.dumps(about).encode(), mtime=0)}
        )


def _failure(task: Task) -> str | None:
    """Without its traceback, which may hold paths."""
    kept = {name: value for name, value in task.failure.items() if name != "traceback"}
    return json.dumps(kept) if kept else None


def _score_columns(metric: str, measures: dict[Cell, Measure | None]) -> dict[str, list[Any]]:
    """Each task's value, which is NaN where undefined, and for a ratio its denominator."""
    values: list[float | None] = []
    sizes: list[float | None] = []
    for cell, found in measures.items():
        nothing = [None] * len(cell.tasks)
        values += np.where(found.weights > 0, found.values, np.nan).tolist() if found else nothing
        sizes += found.sizes.tolist() if found and found.sizes is not None else nothing
    return {metric: values} | ({f"{metric} per": sizes} if any(sizes) else {})


def _row(row: Standing) -> dict[str, Any]:
    of_record = {mark for cell in row.cells for mark in marks_of(row.method, cell.dataset)}
    return {
        "method": row.method.id,
        "figures": {k: [one.value, one.low, one.high, one.note] for k, one in row.figures.items()},
        "marks": [[m.kind.name, m.text, m.meaning] for m in row.marks if m not in of_record],
        "suspicions": row.suspicions,
        "place": row.place and asdict(row.place),
    }


def unmeasured(standings: Standings) -> list[str]:
    """The members of a track's field that could run on it, and have not run all its tasks."""
    assert standings.track
    members = (find_method(name).record for name in standings.track.methods)
    return [
        member.label
        for member in members
        if member.label not in standings.complete
        if not any(inputs.obstacle(member, dataset) for dataset in standings.datasets)
    ]


def main(names: list[str]) -> None:
    compact(RESULTS)
    results = store.load(RESULTS)
    field.FOLDER.mkdir(exist_ok=True)
    for track in map(tracks.named, names or tracks.known()):
        standings = on_track(results, track, shipped=[])
        if standings.rows:
            write_field(standings)
            if (lacking := unmeasured(standings)) != track.unmeasured:
                print(f"Write in {track.label}.toml: unmeasured = {json.dumps(lacking)}")


if __name__ == "__main__":
    main(sys.argv[1:])
