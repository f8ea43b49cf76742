"""Whether a Jacobian table was reproduced, and why, in two sentences.

It was if the authors' network, trained in full, reaches every figure of every cell. It was not if
it falls short in most cells.
"""

from collections import defaultdict
from collections.abc import Sequence

from causalboard.papers import verdicts
from causalboard.papers.jacobian import (
    METHOD,
    PAPER_BATCH,
    PAPER_STEPS,
    TABLES,
    Table,
    batch_of,
    matrix_of,
)
from causalboard.papers.jacobian_lines import Line, comparisons_of, figures_compared, in_column
from causalboard.papers.verdicts import Answer, Comparison, Outcome
from causalboard.reporting.words import plural
from causalboard.scoring.cells import Cell

# With less, a shortfall would say more of the run than of the paper.
FEWEST_PAIRS, SMALLEST_BATCH = 20_000, 1024

_REACHED = (Outcome.MATCH, Outcome.BETTER)
_MOST_NAMED = 2  # shortfalls; the notes list them all


def answer(name: str, lines: Sequence[Line]) -> list[str]:
    table = TABLES[name]
    recomputed = comparisons_of(lines, source="recomputed")
    logs = verdicts.of_logs(recomputed, table.size)
    if in_full := [line for line in lines if line.cell and is_trained_in_full(line.cell)]:
        limits = _limits(table, in_full)
        if any(one.differs for one in recomputed):
            limits += f"; and {logs}"
        return [_of_full_training(table, in_full), f"{limits}."]

    untrained = f"their network has not been trained in full in any of the {len(table.rows)} cells"
    short = comparisons_of(lines, source=f"measured: {METHOD}[preset=mlp]")
    if worse := verdicts.with_outcome(short, Outcome.WORSE):
        untrained += f", and a short training falls short of {plural(len(worse), 'figure')}"
    return [f"{Answer.PARTLY}: {logs}, but {untrained}.", _of_our_variant(name, lines)]


def is_trained_in_full(cell: Cell) -> bool:
    method = cell.method
    return (
        method.name == METHOD
        and not method.origin
        and method.parameters["preset"] == "paper"
        and method.parameters["ordering"] == "sinkhorn"
        and (method.parameters.get("steps") or PAPER_STEPS) >= PAPER_STEPS
        and cell.problems[0].rows >= FEWEST_PAIRS
        and batch_of(cell) >= SMALLEST_BATCH
        and cell.failed < len(cell.tasks)
    )


def _of_our_variant(name: str, lines: Sequence[Line]) -> str:
    table = TABLES[name]
    if not (ours := comparisons_of(lines, source=f"measured: {METHOD}")):
        return f"Nothing is measured yet with the defaults of {METHOD}."
    other = "ordering" if "pi" in table.columns else "HSIC tests"
    finding = verdicts.of_measured(ours, table.size, figures_compared(name))
    return f"With our own encoder and {other} in place of theirs, the method {finding}."


def _of_full_training(table: Table, lines: Sequence[Line]) -> str:
    by_row: dict[str, list[Comparison]] = defaultdict(list)
    for line in lines:
        by_row[line.row] += line.comparisons
    shortfalls = {
        row: worse
        for row, own in by_row.items()
        if (worse := verdicts.with_outcome(own, Outcome.WORSE))
    }
    with_mcc = {row for row, own in by_row.items() if _reaches(own, ["mcc"])}
    with_all = {row for row, own in by_row.items() if _reaches(own, table.columns)}
    cells = len(table.rows)
    opening = f"trained for all {PAPER_STEPS:,} steps, the authors' network"
    if len(with_all) == cells:
        return f"{Answer.YES}: {opening} reaches their MCC and other figures in all {cells} cells."

    parts = [f"reaches their MCC in {len(with_mcc)} of the {cells} cells"]
    if shortfalls:
        named = verdicts.listed(worse[0] for worse in shortfalls.values())
        where = named if len(shortfalls) <= _MOST_NAMED else len(shortfalls)
        parts.append(f"falls short in {where}")
    if undecided := len(by_row.keys() - with_mcc - shortfalls.keys()):
        parts.append(f"has too few runs to tell in {undecided}")
    if still_open := len(with_mcc - with_all - shortfalls.keys()):
        rest = "finds the causal order as they do" if "pi" in table.columns else "reaches the rest"
        parts.append(f"in {still_open} has too few runs to tell whether it {rest}")
    if absent := cells - len(by_row):
        parts.append(f"has not been trained in full in {absent}")
    word = Answer.NO if len(shortfalls) > cells / 2 else Answer.PARTLY
    return f"{word}: {opening} {verdicts.joined(parts)}."


def _reaches(comparisons: Sequence[Comparison], columns: Sequence[str]) -> bool:
    """A column without a figure is not reached."""
    by_column = [in_column(comparisons, column) for column in columns]
    return all(own and all(one.outcome in _REACHED for one in own) for own in by_column)


def _limits(table: Table, lines: Sequence[Line]) -> str:
    """How much evidence that is, and where it is not the paper's experiment."""
    cells = [(line.row, line.cell) for line in lines if line.cell]
    counts = sorted({len(cell.tasks) for _, cell in cells})
    runs = f"{counts[0]} to " * (len(counts) > 1) + plural(counts[-1], "run")
    departures = []
    smaller = [(row, batch_of(cell)) for row, cell in cells if batch_of(cell) < PAPER_BATCH]
    if smaller:
        sizes = " or ".join(f"{size:,}" for size in sorted({size for _, size in smaller}))
        where = plural(len(dict(smaller)), "cell")
        departures.append(f"in {where} the batch is {sizes} for their {PAPER_BATCH:,}")
    if on_a_matrix := {row for row, cell in cells if matrix_of(cell)}:
        departures.append(
            f"in {plural(len(on_a_matrix), 'cell')} the bar is their worst run on one of "
            f"their {table.matrices} weight matrices"
        )
    evidence = f"That rests on {runs} a cell, where they made up to {table.seeds}"
    return f"{evidence}; {', and '.join(departures)}" if departures else evidence
