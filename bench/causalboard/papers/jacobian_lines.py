"""One line of a Jacobian table: its figures as text, and how they stand to the paper's."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from causalboard.core.problems import Vector
from causalboard.papers import verdicts
from causalboard.papers.jacobian import (
    EXACT,
    ORDERED,
    TABLES,
    Table,
    matrix_of,
    measured_cells,
    measured_values,
    on_matrix,
)
from causalboard.papers.reference import figures
from causalboard.papers.verdicts import Comparison
from causalboard.scoring.cells import Cell
from causalboard.scoring.significance import LEVEL

HEADINGS = {
    "mcc": "MCC",
    "acc": "Acc",
    "acc_hsic": "Acc (HSIC)",
    "acc_pi": "Acc_π",
    "pi": "π",
    "shd": "SHD",
}
OUR_RUN = "recomputed, our Sinkhorn run"
RUNS_FOR_A_SPREAD = 10  # fewer runs may agree by luck, and are given the paper's spread at least


@dataclass(frozen=True)
class Line:
    row: str
    source: str
    texts: dict[str, str]
    runs: str
    comparisons: list[Comparison] = field(default_factory=list)
    cell: Cell | None = None


def _text(column: str, value: float | str, sd: float | str) -> str:
    return f"{float(value):.3f}" + (f" ± {float(sd):.3f}" if sd != "" and column != "pi" else "")


def comparisons_of(lines: Sequence[Line], source: str) -> list[Comparison]:
    return [one for line in lines if line.source == source for one in line.comparisons]


def in_column(comparisons: Sequence[Comparison], column: str) -> list[Comparison]:
    return [one for one in comparisons if one.place.endswith(f", {HEADINGS[column]}")]


def lines_of_row(name: str, row: str, cells: Sequence[Cell]) -> list[Line]:
    """The published line comes first. Runs on a matrix of the authors follow their own on it."""
    own = measured_cells(TABLES[name], row, cells)
    lines = []
    for matrix in (None, *sorted({matrix for cell in own if (matrix := matrix_of(cell))})):
        lines += _shipped_lines(name, row, matrix)
        lines += [measured_line(name, row, cell) for cell in own if matrix_of(cell) == matrix]
    return lines


def _source(label: str, matrix: int | None) -> str:
    return f"{label}, matrix {matrix}" if matrix else label


def _shipped_lines(name: str, row: str, matrix: int | None) -> list[Line]:
    runs_of = on_matrix(row, matrix)
    printed = figures("printed").get((name, runs_of), {})
    lines = []
    for source, held in (
        ("published", printed),
        ("recomputed", figures("recomputed").get((name, runs_of))),
        ("recomputed, no round-off", figures("recomputed").get((name, runs_of + EXACT))),
        (OUR_RUN, figures("recomputed").get((name, runs_of + ORDERED))),
    ):
        if not held:
            continue
        texts = {column: _text(column, f["value"], f["sd"]) for column, f in held.items()}
        comparisons = []
        for column in held if source in ("recomputed", OUR_RUN) else ():
            if column in printed:
                ours, theirs = float(held[column]["value"]), float(printed[column]["value"])
                comparisons.append(Comparison(f"{row}, {HEADINGS[column]}", ours, theirs))
                texts[column] += comparisons[-1].mark
        runs = next(iter(held.values())).get("runs", "")
        lines.append(Line(row, _source(source, matrix), texts, runs, comparisons))
    return lines


def _papers_figures(name: str, row: str) -> dict[str, dict]:
    """The logs stand in for a print that is illegible, omits a spread or counts round-off."""
    recomputed, printed = figures("recomputed"), figures("printed")
    logged = recomputed.get((name, row), {})
    chosen = logged | printed.get((name, row), {}) | recomputed.get((name, row + EXACT), {})
    return {
        column: figure | {"sd": figure["sd"] or logged.get(column, figure)["sd"]}
        for column, figure in chosen.items()
    }


def figures_compared(name: str) -> str:
    """A name for the figures that measured ones are compared with, which gives their source."""
    table = TABLES[name]
    printed = sum(
        len(figures("printed").get((name, row), ()))
        for row in table.rows
        if (name, row + EXACT) not in figures("recomputed")
    )
    if printed == table.size:
        return "printed figures"
    if not printed:
        return "figures as recomputed from the logs"
    return f"figures ({printed} printed, {table.size - printed} recomputed from the logs)"


def measured_line(name: str, row: str, cell: Cell) -> Line:
    matrix = matrix_of(cell)
    texts, comparisons = {}, []
    has_answers = cell.failed < len(cell.tasks)
    for column, values in measured_values(TABLES[name], cell).items() if has_answers else ():
        if not len(values):
            continue
        texts[column] = _text(column, values.mean(), values.std() if len(values) > 1 else "")
        comparison = (
            _against_matrix(name, row, matrix, column, values)
            if matrix
            else _against_paper(name, row, column, values)
        )
        if comparison:
            comparisons.append(comparison)
            texts[column] += comparison.mark
    runs = f"{len(cell.tasks)} ({cell.failed} failed)" if cell.failed else f"{len(cell.tasks)}"
    source = _source(f"measured: {cell.method.label}", matrix)
    return Line(row, source, texts, runs, comparisons, cell)


def _against_paper(name: str, row: str, column: str, values: Vector) -> Comparison | None:
    table = TABLES[name]
    if not (figure := _papers_figures(name, row).get(column)):
        return None
    theirs = float(figure["value"])
    their_sd = (theirs * (1 - theirs)) ** 0.5 if column == "pi" else float(figure["sd"] or 0)
    draws = table.matrices or table.seeds  # runs on one matrix score nearly alike
    noise = _noise(table, values, their_sd, draws)
    return Comparison(f"{row}, {HEADINGS[column]}", values.mean(), theirs, noise, column != "shd")


def _against_matrix(name: str, row: str, matrix: int, column: str, values: Vector) -> Comparison:
    logged, runs_of = figures("recomputed"), on_matrix(row, matrix)
    held = logged.get((name, runs_of + ORDERED), {}) | logged[name, runs_of]
    place, ours = f"{row}, {HEADINGS[column]}", values.mean()
    if not (figure := held.get(column)):  # none of their runs on it gave an order
        return Comparison(place, ours, np.nan, np.inf)
    theirs = float(figure["value"])
    if column == "pi":
        runs = int(figure["runs"])
        orders = np.arange(runs) < round(theirs * runs)
        is_decided = ours == theirs or _shares_differ(values, orders)
        return Comparison(place, ours, theirs, 0 if is_decided else np.inf)
    each = np.array(figure["each"].split(), dtype=float)
    # The figure of one run says nothing of its own spread.
    noise = _noise(TABLES[name], values, each.std(ddof=1), len(each)) if len(each) > 1 else np.inf
    worst = each.max() if column == "shd" else each.min()
    return Comparison(place, ours, theirs, noise, column != "shd", their_worst=worst)


def _shares_differ(ours: Vector, theirs: Vector) -> bool:
    """By Fisher's exact test, as five or six runs are too few for a standard error."""
    from scipy.stats import fisher_exact

    counts = [[int(runs.sum()), int(len(runs) - runs.sum())] for runs in (ours, theirs)]
    return bool(fisher_exact(counts).pvalue < LEVEL)


def _noise(table: Table, values: Vector, their_sd: float, their_runs: int) -> float:
    sd = values.std(ddof=1) if len(values) > 1 else 0
    if len(values) < min(table.seeds, RUNS_FOR_A_SPREAD):
        sd = max(sd, their_sd)
    return verdicts.noise_between(sd, len(values), their_sd, their_runs)
