"""The data and metrics of five tables of *Jacobian-based Causal Discovery with Nonlinear ICA*."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from causalboard.core.problems import Vector
from causalboard.core.records import DatasetRecord
from causalboard.scoring import paper_graphs
from causalboard.scoring.cells import Cell
from causalboard.scoring.measures import Rules, measure

METHOD = "jacobian-nlica"
PAPER_STEPS, PAPER_BATCH = 25_000, 6144
PAPER = "Reizinger et al."
EXACT = " exact"  # marks logged rows that are rescored without the round-off in their truth
ORDERED = " ordered"  # marks logged rows that our copy of the authors' Sinkhorn loop has ordered
LOGGED_SEMS = "sem-logged"  # the generator that has the weight matrices of the authors' runs

_ORACLE_COLUMNS = ("mcc", "acc", "acc_hsic", "shd")
_ORACLES = (
    "The paper's protocol: oracles match the sources, order the columns and give the number of "
    "zeros. Acc and SHD are shares of all d² cells."
)
_DEFAULTS = {"graph": "dense", "weights": "strong", "permute": True}


@dataclass(frozen=True)
class Table:
    title: str
    log: str  # the authors' name for these runs
    generator: str
    rows: dict[str, dict[str, Any]]  # the generator's settings for each row
    columns: Sequence[str]
    seeds: int  # the paper's
    notes: Sequence[str]
    matrices: int | None = None  # the weight matrices that the paper's runs share, if they do

    @property
    def size(self) -> int:
        """The number of figures that the paper prints."""
        return len(self.rows) * len(self.columns)

    def dataset(self, row: str) -> str:
        settings = (f"{k}={v}".lower() for k, v in self.rows[row].items() if _DEFAULTS.get(k) != v)
        return f"{self.generator}[{','.join(settings)}]"


def _sems(graph: str, permute: bool, strong_at: Sequence[int] = ()) -> dict[str, dict[str, Any]]:
    """The weight ranges are read off the authors' logs; the paper does not give them."""
    return {
        f"{mixing} d={d}": {
            "d": d,
            "mixing": mixing,
            "graph": graph,
            "weights": "strong" if d in strong_at else "weak",
            "permute": permute,
        }
        for mixing in ("linear", "nonlinear")
        for d in (3, 5, 8, 10)
    }


TABLES = {
    "jacobian-1": Table(
        "Table 1: unknown causal order",
        "permuted",
        "sem",
        _sems("dense", permute=True),
        ("mcc", "acc", "acc_pi", "pi", "shd"),
        30,
        [
            "π is the share of runs that gave a permutation; Acc, Acc_π and SHD are over those "
            "runs only, with the true number of zeros. The authors' loop has given one if each "
            "column leans most to a place of its own. That of preset=cpu must round to one.",
            "The logs hold no Sinkhorn output, so our Sinkhorn run applies the authors' loop to "
            "their logged Jacobians. There and in measured rows, the loop lacks their early stop "
            "at the true order, Acc and SHD are shares of all d² cells under hard permutations, "
            "and Acc_π is as the paper defines it. Their code takes Acc and SHD from the soft "
            "permutations, and counts Acc_π on the inverse orders. So that run shows how far a "
            "figure can move with the same Jacobians.",
        ],
        matrices=5,
    ),
    "jacobian-2": Table(
        "Table 2: dense SEMs with known causal order",
        "known-order",
        "sem",
        _sems("dense", permute=False, strong_at=(3, 8, 10)),
        _ORACLE_COLUMNS,
        10,
        [_ORACLES],
    ),
    "jacobian-3": Table(
        "Table 3: triangular MLPs, d=6",
        "mlp",
        "mlp",
        {
            f"layers={layers}": {"d": 6, "layers": layers, "weights": "positive", "permute": False}
            for layers in range(1, 6)
        },
        _ORACLE_COLUMNS[:3],
        5,
        [_ORACLES],
    ),
    "jacobian-7": Table(
        "Table 7: sparse SEMs",
        "sparse",
        "sem",
        _sems("sparse", permute=False, strong_at=(3,)),
        _ORACLE_COLUMNS,
        10,
        [
            _ORACLES,
            "The logged truth holds round-off that the paper counts as edges. Ours is exact, so "
            "measured figures are compared with the rows without round-off (entries below 1e-6 "
            "set to 0). That truth is the inverse of the absolute mixing, so it also has a few "
            "false edges of any size. Those stay in and lower the authors' Acc, so a measured "
            "lead of a few hundredths is no evidence.",
            "Most cells of a sparse graph are empty, so a failed fit still has a high Acc, and a "
            "graph with no edges can beat it. Read both kinds of Acc beside the MCC.",
        ],
    ),
    "jacobian-8": Table(
        "Table 8: permuted SEMs",
        "permuted",
        "sem",
        _sems("dense", permute=True),
        _ORACLE_COLUMNS,
        30,
        [_ORACLES],
        matrices=5,
    ),
}


def on_matrix(row: str, matrix: int | None) -> str:
    """The name of a row's logged runs on one of the authors' matrices, or on all of them."""
    return f"{row} matrix {matrix}" if matrix else row


def measured_cells(table: Table, row: str, cells: Sequence[Cell]) -> list[Cell]:
    """The runs on this row's data of every method that learns a Jacobian, the paper's first."""
    found = [
        cell
        for cell in cells
        if _is_data_of(table, row, cell.dataset)
        and cell.method.uses("second_view")
        and "standardise" not in cell.dataset.parameters
        and cell.method.name != "hsic-nlica"  # it is the HSIC column
        and (cell.method.name == METHOD or any("jacobian" in t.prediction for t in cell.tasks))
    ]
    return sorted(found, key=lambda cell: (cell.method.name != METHOD, cell.method.label))


def _is_data_of(table: Table, row: str, dataset: DatasetRecord) -> bool:
    settings = table.rows[row]
    if dataset.name == LOGGED_SEMS and table.matrices and not dataset.origin:
        return all(dataset.parameters[key] == settings[key] for key in ("d", "mixing"))
    return dataset.name == table.generator and settings.items() <= dataset.parameters.items()


def matrix_of(cell: Cell) -> int | None:
    """Which of the authors' weight matrices the runs have; None if each drew its own."""
    return cell.dataset.parameters["matrix"] if cell.dataset.name == LOGGED_SEMS else None


def batch_of(cell: Cell) -> int:
    """The pairs in a step of `preset=paper`. A small sample cuts them down."""
    return min(cell.method.parameters.get("batch") or PAPER_BATCH, cell.problems[0].rows)


def measured_values(table: Table, cell: Cell) -> dict[str, Vector]:
    """Each column's value in each run that counts for it."""
    values = {}
    for column in table.columns:
        metric = "shd_normalised" if column == "shd" else column
        if column != "acc_hsic" and (found := measure(cell, metric, Rules("paper"))):
            values[column] = found.values[found.weights > 0]
    has_tests = any("independent" in task.prediction.get("details", {}) for task in cell.tasks)
    if has_tests and "acc_hsic" in table.columns:
        values["acc_hsic"] = paper_graphs.hsic_accuracies(cell)
    if "pi" in table.columns:
        scores = paper_graphs.learned_order_scores(cell)
        values["acc"], values["shd"] = scores[~np.isnan(scores[:, 0])].T
        values.setdefault("pi", np.zeros(len(cell.tasks)))
    return values
