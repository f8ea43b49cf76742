"""One run from start to end: resume, execute, and show progress."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress

from causalboard import store
from causalboard.errors import InputError
from causalboard.records import Task
from causalboard.runner.execute import Backend, default_jobs, execute, local
from causalboard.runner.plan import Plan, Planned, still_to_do
from causalboard.runner.worker import Limits


@dataclass(frozen=True)
class Settings:
    jobs: int | None = None
    timeout: float = Limits.timeout
    memory: float = Limits.memory
    scheduler: str | None = None
    force: bool = False
    retry_failed: bool = False

    def __post_init__(self) -> None:
        for name in ("jobs", "timeout", "memory"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise InputError(f"{name} must be above 0, not {value}.")

    @property
    def limits(self) -> Limits:
        return Limits(self.timeout, self.memory)


@dataclass(frozen=True)
class Finished:
    results: store.Results
    computed: int


def pending(plan: Plan, results: store.Results, settings: Settings) -> list[Planned]:
    return still_to_do(
        plan, results, settings.limits, force=settings.force, retry_failed=settings.retry_failed
    )


def carry_out(plan: Plan, folder: Path, settings: Settings) -> Finished:
    results = store.load(folder, missing_ok=True)
    tasks = pending(plan, results, settings)
    with store.Writer(folder, results) as writer, _backend(tasks, settings) as backend:
        for method in plan.methods:
            writer.select(method.entry)
        for dataset in plan.datasets:
            writer.select(dataset.series)
        with _progress(len(tasks)) as progress:

            def finished(planned: Planned, _task: Task) -> None:
                progress.update(
                    progress.task_ids[0], advance=1, description=escape(planned.method.label)
                )

            try:
                execute(tasks, backend, writer, settings.limits, finished)
            except KeyboardInterrupt:
                progress.console.print("Stopped. Run the same command again to go on from here.")
                raise
    return Finished(results, len(tasks))


def _backend(tasks: Sequence[Planned], settings: Settings) -> AbstractContextManager[Backend]:
    if settings.scheduler and tasks:
        from causalboard.runner.cluster import cluster

        return cluster(settings.scheduler)
    return local(settings.jobs or default_jobs())


@contextmanager
def _progress(total: int) -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not total or not (console.is_terminal or console.is_jupyter)
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        progress.add_task("starting", total=total)
        yield progress
