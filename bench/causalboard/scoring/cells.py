"""The tasks of one method on one dataset."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from causalboard import inputs
from causalboard.core.problems import Vector
from causalboard.core.records import DatasetRecord, Machine, MethodRecord, ProblemRecord, Task


@dataclass(frozen=True, eq=False)
class Cell:
    method: MethodRecord
    dataset: DatasetRecord
    tasks: list[Task]
    problems: list[ProblemRecord]  # one for each task
    machines: Mapping[str, Machine] = field(default_factory=dict)  # by id; may hold others too

    @cached_property
    def problem_ids(self) -> frozenset[str]:
        return frozenset(problem.id for problem in self.problems)

    @cached_property
    def keys(self) -> list[tuple[str, int]]:
        return [(task.problem, task.repeat) for task in self.tasks]

    @cached_property
    def units(self) -> Vector:
        """Which independent problem each task belongs to, numbered from 0.

        Repeats are no new evidence, nor is a collection's problem shuffled by another seed.
        """
        generated = self.dataset.generated
        drawn = [(problem.seed if generated else 0, problem.index) for problem in self.problems]
        numbers = {unit: number for number, unit in enumerate(dict.fromkeys(drawn))}
        return np.array([numbers[unit] for unit in drawn])

    @cached_property
    def shares(self) -> Vector:
        """Each problem's weight of 1, split among its tasks."""
        return 1 / np.bincount(self.units)[self.units]

    @cached_property
    def failed(self) -> int:
        return sum(bool(task.failure) for task in self.tasks)

    @property
    def seconds(self) -> float:
        return sum(task.own_seconds for task in self.tasks) / len(self.tasks)

    @property
    def processors(self) -> set[str]:
        ids = {task.machine for task in self.tasks}
        return {self.machines[one].processor for one in ids if one in self.machines}

    @property
    def marks(self) -> list[str]:
        """What a reader must know before comparing this row with the others."""
        method, dataset = self.method, self.dataset
        if method.control:
            return ["control"]
        if method.imported:
            return ["imported, unverified"]
        marks = []
        if inputs.unused(method, dataset):
            marks.append("saw less")
        for name in dataset.offers:
            if treatment := method.accepts.get(name):
                marks.append(f"{inputs.titles([name])}: {treatment}")
        if "unseeded" in method.tags:
            marks.append("unseeded")
        if dataset.name in method.developed_on:
            marks.append("not held out")
        if any(label.partition("[")[0] == dataset.name for label in method.trained_on):
            marks.append("trained on this generator")
        elif method.trained_on and method.is_users:  # a generator could copy the test data
            marks.append(f"trained on: {', '.join(method.trained_on)}")
        if method.tuned:
            marks.append(
                "tuned: best of {candidates} on {problems} reserved problems of {on}".format_map(
                    method.tuned
                )
            )
        if method.submitted:
            verdict = f"verified on {method.verified} tasks" if method.verified else "unverified"
            marks.append(f"submitted, {verdict}")
        return marks

    def only(self, keys: Collection[tuple[str, int]]) -> "Cell":
        kept = [number for number, key in enumerate(self.keys) if key in keys]
        if len(kept) == len(self.tasks):
            return self
        tasks, problems = [self.tasks[n] for n in kept], [self.problems[n] for n in kept]
        return replace(self, tasks=tasks, problems=problems)

    def on_problems(self, problem_ids: Collection[str]) -> "Cell":
        return self.only({key for key in self.keys if key[0] in problem_ids})


@dataclass(frozen=True, kw_only=True)
class MethodCells:
    """One method on one or more datasets."""

    cells: list[Cell]  # one for each dataset that it ran

    @property
    def method(self) -> MethodRecord:
        return self.cells[0].method

    @property
    def tasks(self) -> int:
        return sum(len(cell.tasks) for cell in self.cells)

    @property
    def failed(self) -> int:
        return sum(cell.failed for cell in self.cells)


def on_shared_tasks(cells: Sequence[Cell]) -> list[Cell]:
    """The cells cut down to the tasks that all of them ran; none, if there is no such task."""
    shared = set.intersection(*(set(cell.keys) for cell in cells))
    return [cell.only(shared) for cell in cells] if shared else []


def with_equal_repeats(cells: Sequence[Cell]) -> list[Cell]:
    """Cells of the same problems, with tasks used again where another cell has more repeats."""
    counts = np.array([np.bincount(cell.units) for cell in cells])
    most = counts.max(axis=0)
    units = np.repeat(np.arange(len(most)), most)
    turns = np.arange(len(units)) - (np.cumsum(most) - most)[units]
    stretched = []
    for cell, own in zip(cells, counts, strict=True):
        chosen = ((np.cumsum(own) - own)[units] + turns % own[units]).tolist()
        tasks, problems = [cell.tasks[n] for n in chosen], [cell.problems[n] for n in chosen]
        same = len(chosen) == len(cell.tasks)
        stretched.append(cell if same else replace(cell, tasks=tasks, problems=problems))
    return stretched


def by_dataset(cells: Sequence[Cell]) -> list[list[Cell]]:
    grouped = defaultdict(list)
    for cell in cells:
        grouped[cell.dataset.id].append(cell)
    return list(grouped.values())
