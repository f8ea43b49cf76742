"""MCC against training steps, from the history that a full training stores.

The method saw no truth: it stored how its outputs correlate with the features [x, |x|] of the
columns. The true sources of the paper's SEMs are linear in those, so their correlations follow.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from causalboard.core.problems import Matrix, Vector
from causalboard.core.records import DatasetRecord
from causalboard.metrics.sources import mcc
from causalboard.papers.jacobian import LOGGED_SEMS, TABLES, matrix_of, measured_cells, on_matrix
from causalboard.papers.reference import figures
from causalboard.registry.datasets import find_datasets
from causalboard.scoring.cells import Cell

TABLE = "jacobian-1"


@dataclass(frozen=True, eq=False)
class Curve:
    row: str
    matrix: int
    method: str
    steps: Vector
    mcc: Vector


def curves(cells: Sequence[Cell]) -> list[Curve]:
    """One for each run on a matrix of the authors that has a history."""
    found = []
    for row in TABLES[TABLE].rows:
        for cell in measured_cells(TABLES[TABLE], row, cells):
            if not (matrix := matrix_of(cell)):
                continue
            for task, problem in zip(cell.tasks, cell.problems, strict=True):
                if history := task.prediction.get("details", {}).get("history"):
                    weights = _source_weights(cell.dataset, problem.permutation)
                    steps, values = np.array(history["steps"]), _mccs(history, weights)
                    label = f"{cell.method.label}, {problem.rows:,} pairs"
                    found.append(Curve(row, matrix, label, steps, values))
    return found


def logged_mccs(row: str, matrix: int) -> list[float]:
    """Where each of the authors' runs on this matrix ended."""
    each = figures("recomputed")[TABLE, on_matrix(row, matrix)]["mcc"]["each"]
    return [float(value) for value in each.split()]


def _source_weights(dataset: DatasetRecord, permutation: Sequence[int]) -> Matrix:
    """[feature, source]. Any draw gives them, since all draws have the same mixing."""
    settings = ",".join(f"{key}={dataset.parameters[key]}" for key in ("d", "mixing", "matrix"))
    (small,) = find_datasets(f"{LOGGED_SEMS}[{settings}]")
    problem = small.draw(small.stream, 0)
    columns = problem.samples[:, permutation]
    return np.linalg.lstsq(np.hstack([columns, np.abs(columns)]), np.asarray(problem.sources))[0]


def _mccs(history: dict, weights: Matrix) -> Vector:
    sources = np.array(history["factor"]) @ weights  # in the history's orthonormal basis
    sources /= np.linalg.norm(sources, axis=0)
    correlations = sources.T @ np.array(history["correlations"])
    return np.array([mcc(one) for one in correlations.clip(-1, 1)])  # the history is rounded
