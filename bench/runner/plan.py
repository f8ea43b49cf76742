"""Which tasks a run asks for, and which of them are still to do."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from causalboard.datasets.public.copies import MissingData
from causalboard.errors import InputError
from causalboard.presentation import problem_id
from causalboard.records import Task
from causalboard.registry import Dataset, Method, Named, find_datasets, find_methods
from causalboard.runner.worker import Limits
from causalboard.store import Results
from causalboard.suites import Block

MAX_TASKS = 2_000_000


@dataclass(frozen=True, slots=True)
class Planned:
    method: Method
    dataset: Dataset
    seed: int
    index: int
    repeat: int
    problem: str

    @property
    def key(self) -> tuple[str, str, int]:
        return self.method.entry.id, self.problem, self.repeat


@dataclass(frozen=True)
class Plan:
    methods: list[Method]
    datasets: list[Dataset]
    tasks: list[Planned]  # method by method, so that workers are restarted least
    not_applicable: list[tuple[Method, Dataset]]


def make_plan(blocks: Sequence[Block], seed: int = 0, data_dir: Path | None = None) -> Plan:
    methods = {n: find_methods(n) for n in dict.fromkeys(n for b in blocks for n in b.methods)}
    required = {name for block in blocks if not block.optional for name in block.datasets}
    datasets = {
        name: _find(name, data_dir, name in required)
        for name in dict.fromkeys(name for block in blocks for name in block.datasets)
    }
    grid = [
        (method, dataset, block)
        for block in blocks
        for method in (m for name in block.methods for m in methods[name])
        for dataset in (d for name in block.datasets for d in datasets[name])
    ]
    cells = [(m, d, block) for m, d, block in grid if m.entry.can_take(d.series.kind)]
    not_applicable = [(m, d) for m, d, _ in grid if not m.entry.can_take(d.series.kind)]
    if not cells:
        reasons = (
            f"{m.label} takes {m.entry.takes}, {d.series.label} gives {d.series.kind}"
            for m, d in not_applicable[:3]
        )
        raise InputError(f"Nothing to run: {'; '.join(reasons) or 'no dataset is at hand'}.")
    total = sum(len(d.indices(b.limit, b.seeds)) * b.repeats for _, d, b in cells)
    if total > MAX_TASKS:
        raise InputError(f"That is {total:,} tasks, and a run takes {MAX_TASKS:,}. Split it.")
    used = {method.entry.id: method for method, _, _ in cells}
    _refuse_shared_labels(list(used.values()))
    position = {identity: number for number, identity in enumerate(used)}
    cells.sort(key=lambda cell: position[cell[0].entry.id])
    tasks = {task.key: task for cell in cells for task in _tasks(*cell, seed)}
    on = {dataset.series.id: dataset for _, dataset, _ in cells}
    return Plan(list(used.values()), list(on.values()), list(tasks.values()), not_applicable)


def _find(name: Named, data_dir: Path | None, required: bool) -> list[Dataset]:
    try:
        return find_datasets(name, data_dir)
    except MissingData as error:
        if required:
            raise
        warnings.warn(f"Skipping {name}. {error}", stacklevel=2)
        return []


def _refuse_shared_labels(methods: list[Method]) -> None:
    labels = [method.label for method in methods]
    if twice := [label for label in labels if labels.count(label) > 1]:
        raise InputError(f'Two methods are called "{twice[0]}". Give each function its own name.')


def _tasks(method: Method, dataset: Dataset, block: Block, seed: int) -> Iterator[Planned]:
    for index in dataset.indices(block.limit, block.seeds):
        problem = problem_id(dataset.series.id, seed, index)
        for repeat in range(block.repeats):
            yield Planned(method, dataset, seed, index, repeat, problem)


def still_to_do(
    plan: Plan, results: Results, limits: Limits, *, force: bool = False, retry_failed: bool = False
) -> list[Planned]:
    def stands(task: Task | None) -> bool:
        if task is None or force or task.problem not in results.problems:
            return False
        if task.hit_limit and getattr(limits, task.failure["kind"]) > task.failure["limit"]:
            return False
        return not (task.failure and retry_failed)

    return [task for task in plan.tasks if not stands(results.tasks.get(task.key))]
