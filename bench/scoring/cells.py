"""The tasks of one method on one dataset, picked from a results folder."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from causalboard.errors import unknown
from causalboard.identity import digest
from causalboard.plugins.lookup import shown_name
from causalboard.plugins.parameters import read_value
from causalboard.plugins.specs import Spec, parse
from causalboard.problems import Vector
from causalboard.records import Entry, Series, Task, Truth
from causalboard.store import Labelled, Results, newest


@dataclass(frozen=True, eq=False)
class Cell:
    entry: Entry
    series: Series
    tasks: list[Task]
    truths: list[Truth]  # one for each task

    @cached_property
    def problems(self) -> frozenset[str]:
        return frozenset(truth.id for truth in self.truths)

    @cached_property
    def keys(self) -> list[tuple[str, int]]:
        return [(task.problem, task.repeat) for task in self.tasks]

    @cached_property
    def units(self) -> Vector:
        """Which independent problem each task belongs to, numbered from 0.

        Repeats are no new evidence, nor is a collection's problem shuffled by another seed.
        """
        drawn = [(truth.seed * self.series.generated, truth.index) for truth in self.truths]
        numbers = {unit: number for number, unit in enumerate(dict.fromkeys(drawn))}
        return np.array([numbers[unit] for unit in drawn])

    @cached_property
    def shares(self) -> Vector:
        """Each problem's weight of 1, split among its tasks."""
        return 1 / np.bincount(self.units)[self.units]

    @property
    def failed(self) -> int:
        return sum(bool(task.failure) for task in self.tasks)

    @property
    def seconds(self) -> float:
        return sum(task.seconds for task in self.tasks) / len(self.tasks)

    @property
    def marks(self) -> list[str]:
        """What a reader must know before comparing this row with the others."""
        saw_less = self.entry.takes == "samples" and self.series.kind != "samples"
        marks = {
            "control": self.entry.control,
            "saw less": saw_less and not self.entry.control,
            "imported, unverified": self.entry.imported,
        }
        return [mark for mark, applies in marks.items() if applies]

    def only(self, keys: set[tuple[str, int]]) -> "Cell":
        if keys.issuperset(self.keys):
            return self
        kept = [number for number, key in enumerate(self.keys) if key in keys]
        return replace(
            self, tasks=[self.tasks[n] for n in kept], truths=[self.truths[n] for n in kept]
        )


def on_shared_tasks(cells: Sequence[Cell]) -> list[Cell]:
    """The cells cut down to the tasks that all of them ran; none, if there is no such task."""
    shared = set.intersection(*(set(cell.keys) for cell in cells))
    return [cell.only(shared) for cell in cells] if shared else []


def group(
    results: Results, entries: Sequence[Entry], datasets: Sequence[Series], limit: int | None = None
) -> list[Cell]:
    found: dict[tuple[str, str], list[tuple[Task, Truth]]] = defaultdict(list)
    for task in results.tasks.values():
        truth = results.problems.get(task.problem)
        if truth and (limit is None or truth.index < limit):
            found[truth.dataset, task.entry].append((task, truth))
    cells = []
    for series in datasets:
        for entry in entries:
            if joined := found.get((series.id, entry.id)):
                joined.sort(key=lambda both: (both[1].seed, both[1].index, both[0].repeat))
                tasks, truths = zip(*joined, strict=True)
                cells.append(Cell(entry, series, list(tasks), list(truths)))
    return cells


def select(
    results: Results,
    methods: Sequence[str] = (),
    datasets: Sequence[str] = (),
    limit: int | None = None,
) -> list[Cell]:
    """The newest version of every method on the newest of every dataset, or of those named."""
    entries = sorted(newest(results.entries), key=lambda entry: entry.label)
    series = sorted(shown_datasets(results), key=lambda series: series.label)
    return group(
        results, named(entries, methods, "method"), named(series, datasets, "dataset"), limit
    )


def shown_datasets(results: Results) -> list[Series]:
    """Different files of one name are told apart by their contents' digest."""
    series = newest(results.datasets)
    labels = Counter(one.label for one in series)
    return [
        replace(one, label=f"{one.label}@{one.version}")
        if one.origin and labels[one.label] > 1
        else one
        for one in series
    ]


def named(records: list[Labelled], names: Sequence[str], what: str) -> list[Labelled]:
    """A label picks its one row; a name that labels none picks all rows that fit it."""
    picked: dict[str, Labelled] = {}
    for name in map(os.fspath, names):
        exact = [record for record in records if record.label == name]
        for spec in [Spec(name)] if exact else parse(name):
            fitting = exact or _fitting(records, spec)
            if not fitting:
                raise unknown(f"{what} in these results", name, (r.label for r in records))
            picked |= {record.id: record for record in fitting}
    return list(picked.values()) if names else records


def _fitting(records: list[Labelled], spec: Spec) -> list[Labelled]:
    path = Path(spec.name).expanduser().resolve()
    files = [r for r in records if getattr(r, "origin", "") and r.name == path.name]
    if files := [r for r in files if not spec.settings or r.label.startswith(spec.label(r.name))]:
        return [r for r in files if getattr(r, "origin", "") == digest(str(path))] or files
    name = shown_name(spec.name)
    wanted = {key: read_value(text) for key, text in spec.settings.items()}
    fitting = [r for r in records if r.name == name and wanted.items() <= r.parameters.items()]
    return [record for record in fitting if record.label == spec.label(name)] or fitting
