"""The warnings that go with times which do not compare."""

from collections import Counter
from collections.abc import Iterable

from causalboard.core.records import RESUMED
from causalboard.scoring.cells import Cell


def notes_on_times(cells: Iterable[Cell]) -> list[str]:
    cells = list(cells)
    return [*_on_processors(cells), *_on_killed(cells), *_on_resumed(cells)]


def _on_killed(cells: Iterable[Cell]) -> list[str]:
    labels = {cell.method.label for cell in cells for task in cell.tasks if task.timed_out}
    if not labels:
        return []
    return [
        f"The time of {', '.join(sorted(labels))} is too low: a task that was killed counts as "
        "its time limit."
    ]


def _on_resumed(cells: Iterable[Cell]) -> list[str]:
    labels = {
        cell.method.label
        for cell in cells
        for task in cell.tasks
        if any(warning.startswith(RESUMED) for warning in task.warnings)
    }
    return [
        f"The time of {label} is too low: a run went on from a checkpoint, and only its last part "
        "was timed."
        for label in sorted(labels)
    ]


def _on_processors(cells: Iterable[Cell]) -> list[str]:
    """Names the methods that did not run on the usual processor alone."""
    used: dict[str, set[str]] = {}
    for cell in cells:
        used.setdefault(cell.method.label, set()).update(cell.processors)
    counts = Counter(processor for own in used.values() for processor in sorted(own))
    if len(counts) < 2:
        return []
    if len(used) == 1:
        return [f"Times are not like for like: the processors were {' and '.join(counts)}."]
    usual, *others = (processor for processor, _ in counts.most_common())
    exceptions = "; ".join(
        f"{processor} for {', '.join(label for label, own in used.items() if processor in own)}"
        for processor in others
    )
    return [f"Times are not like for like: the processor was {usual}, but {exceptions}."]
