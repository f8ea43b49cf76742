"""One line of a Jacobian table: its figures as text, and how they stand to the paper's."""

from dataclasses import dataclass, field

from causalboard.papers import verdicts
from causalboard.papers.jacobian import EXACT, ORDERED, TABLES, measured_values
from causalboard.papers.reference import figures
from causalboard.papers.verdicts import Comparison
from causalboard.scoring.cells import Cell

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


def shipped_lines(name: str, row: str) -> list[Line]:
    printed = figures("printed").get((name, row), {})
    lines = []
    for source, held in (
        ("published", printed),
        ("recomputed", figures("recomputed").get((name, row))),
        ("recomputed, no round-off", figures("recomputed").get((name, row + EXACT))),
        (OUR_RUN, figures("recomputed").get((name, row + ORDERED))),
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
        lines.append(Line(row, source, texts, runs, comparisons))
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


def measured_line(name: str, row: str, cell: Cell) -> Line:
    table = TABLES[name]
    papers = _papers_figures(name, row)
    draws = table.matrices or table.seeds  # runs on one matrix score nearly alike
    texts, comparisons = {}, []
    for column, values in measured_values(table, cell).items():
        if not len(values):
            continue
        texts[column] = _text(column, values.mean(), values.std() if len(values) > 1 else "")
        if figure := papers.get(column):
            theirs = float(figure["value"])
            their_sd = (theirs * (1 - theirs)) ** 0.5 if column == "pi" else figure["sd"] or 0
            sd = values.std(ddof=1) if len(values) > 1 else 0
            if len(values) < min(table.seeds, RUNS_FOR_A_SPREAD):
                sd = max(sd, float(their_sd))
            comparison = Comparison(
                f"{row}, {HEADINGS[column]}",
                values.mean(),
                theirs,
                verdicts.noise_between(sd, len(values), float(their_sd), draws),
                higher_is_better=column != "shd",
            )
            comparisons.append(comparison)
            texts[column] += comparison.mark
    runs = f"{len(cell.tasks)} ({cell.failed} failed)" if cell.failed else f"{len(cell.tasks)}"
    return Line(row, f"measured: {cell.method.label}", texts, runs, comparisons, cell)
