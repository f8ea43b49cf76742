"""Signs that a method's answers do not say what its author meant."""

from collections.abc import Sequence

import numpy as np

from causalboard.core.records import DOUBT, MethodRecord
from causalboard.scoring.blind_graphs import stacks
from causalboard.scoring.cells import Cell

_FEWEST_PAIRS = 8  # a sound method gives that many scores of one sign once in 128 times
_FEWEST_EDGES = 3


def suspicions(cells: Sequence[Cell]) -> list[str]:
    """Of users' methods and imported answers. The built-in ones have tests for these faults.

    A row's cells are judged together: a sound method may be mostly wrong on one dataset of many.
    """
    cells = [cell for cell in cells if _is_untested(cell.method)]
    stored = {warning for cell in cells for task in cell.tasks for warning in task.warnings}
    found = [text.removeprefix(DOUBT) for text in sorted(stored) if text.startswith(DOUBT)]
    if _never_negative([cell for cell in cells if cell.dataset.kind == "pair"]):
        found.append(
            "no score is negative, so it never names the second column as the cause. If it is a "
            "probability or a bool, subtract 0.5"
        )
    if _mostly_reversed([cell for cell in cells if cell.dataset.kind == "graph"]):
        found.append(
            "the transpose of its graphs scores far better. Here adjacency[i, j] means i -> j"
        )
    return found


def _is_untested(method: MethodRecord) -> bool:
    return not method.control and bool(method.is_users or method.imported)


def _never_negative(cells: Sequence[Cell]) -> bool:
    answered = [
        (task.prediction["score"], problem.direction)
        for cell in cells
        for task, problem in zip(cell.tasks, cell.problems, strict=True)
        if "score" in task.prediction
    ]
    if not answered:
        return False
    scores, directions = np.array(answered).T
    is_telling = len(scores) >= _FEWEST_PAIRS or scores.max() <= 1
    return bool(scores.min() >= 0 < scores.max() and (directions < 0).any() and is_telling)


def _mostly_reversed(cells: Sequence[Cell]) -> bool:
    """Whether far more true arrows are found backwards than forwards, and than chance allows."""
    right = reversed_ = 0
    for stack in (one for cell in cells for one in stacks(cell)):
        arrows, true = stack.guesses & ~stack.guesses.mT, stack.truths & ~stack.truths.mT
        right += int((arrows & true).sum())
        reversed_ += int((arrows.mT & true).sum())
    beyond_chance = reversed_ - right > 3 * np.sqrt(reversed_ + right) or right == 0
    return bool(reversed_ >= max(3 * right, _FEWEST_EDGES) and beyond_chance)
