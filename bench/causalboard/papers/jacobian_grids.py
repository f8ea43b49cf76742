"""The Jacobian paper's tables, with published, recomputed and measured rows under a verdict."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from causalboard.core.records import MethodRecord
from causalboard.papers import verdicts
from causalboard.papers.jacobian import (
    EXACT,
    METHOD,
    ORDERED,
    TABLES,
    Table,
    measured_cells,
    measured_values,
)
from causalboard.papers.reference import figures
from causalboard.papers.verdicts import Comparison
from causalboard.reporting.grids import Grid
from causalboard.scoring.cells import Cell

_HEADINGS = {
    "mcc": "MCC",
    "acc": "Acc",
    "acc_hsic": "Acc (HSIC)",
    "acc_pi": "Acc_π",
    "pi": "π",
    "shd": "SHD",
}
_DEPARTURES = {
    "cpu": "has the paper's loss with our spline encoder and our Sinkhorn training, so it tests "
    "the paper's method and not its architecture",
    "mlp": "is the authors' encoder, loss and Sinkhorn training, with batches of 1,024 for their "
    "6,144, 2,500 steps for their 25,000 and a rate of 0.001 for their 0.0001, on a fixed sample "
    "where they draw afresh",
    "paper": "is the authors' encoder and training, on a fixed sample where they draw afresh",
}
_OUR_RUN = "recomputed, our Sinkhorn run"
_RUNS_FOR_A_SPREAD = 10  # fewer runs may agree by luck, and are given the paper's spread at least
_PAPER_STEPS = 25_000
_TIMEOUTS = {"mlp": "3600", "paper": "86400"}  # seconds: ample for one run on a slow core
_OUR_TESTS = (
    f"Every preset of {METHOD} takes Acc (HSIC) from our tests, on 2,000 rows with an approximate "
    "null law. The authors ran permutation tests on a batch of 6,144, so a gap in that column may "
    "be the test's and not the encoder's."
)
_FLOW = (
    "is our own method, with a likelihood for the paper's loss and a beam search for its "
    "Sinkhorn networks"
)


@dataclass(frozen=True)
class _Line:
    row: str
    source: str
    texts: dict[str, str]
    runs: str
    comparisons: list[Comparison] = field(default_factory=list)
    cell: Cell | None = None


def grids(name: str, cells: Sequence[Cell]) -> list[Grid]:
    table = TABLES[name]
    blocks = {
        row: [
            *_shipped_lines(name, row),
            *(_measured_line(name, row, cell) for cell in measured_cells(table, row, cells)),
        ]
        for row in table.rows
    }
    rows = []
    for row, block in blocks.items():
        for number, line in enumerate(block):
            setting = f"{row}, {table.rows[row]['weights']} weights" if number == 0 else ""
            texts = [line.texts.get(column, "") for column in table.columns]
            rows.append([setting, line.source, *texts, line.runs])

    lines = [line for block in blocks.values() for line in block]
    by_method = defaultdict(list)
    for line in lines:
        if line.cell:
            by_method[line.cell.method.label].append(line)
    own_lines = [line for line in lines if line.cell and line.cell.method.name == METHOD]
    verdict = [
        *verdicts.of_logs(_comparisons(lines, "recomputed")),
        *_of_our_run(_comparisons(lines, _OUR_RUN)),
        *(_of_method(table, own) for own in by_method.values()),
        *_not_run([line.cell for line in lines if line.cell], len(table.rows)),
    ]
    notes = [
        "Mean ± standard deviation over runs. Published: Reizinger et al. (2023). Recomputed: our "
        "metrics on the authors' logged runs. Measured: runs of causalboard. † marks a figure "
        f"that differs from the paper's by over {verdicts.ROUNDING}, and, if it is measured, by "
        "two standard errors more.",
        *table.notes,
        *([_OUR_TESTS] if any("acc_hsic" in line.texts for line in own_lines) else []),
        *_empty_cells(name, lines),
        *_commands(name, by_method),
    ]
    header = ["Data", "Source", *(_HEADINGS[column] for column in table.columns), "Runs"]
    return [Grid(table.title, header, rows, notes, text_columns=(0, 1), verdict=verdict)]


def _comparisons(lines: Sequence[_Line], source: str) -> list[Comparison]:
    return [one for line in lines if line.source == source for one in line.comparisons]


def _of_our_run(comparisons: Sequence[Comparison]) -> list[str]:
    if not comparisons:
        return []
    shares = [one for one in comparisons if one.place.endswith(f", {_HEADINGS['pi']}")]
    others = [one for one in comparisons if one not in shares]
    furthest = max(others, key=lambda one: abs(one.ours - one.theirs))
    return [
        "Our run of the authors' Sinkhorn loop on their logged Jacobians matches "
        f"{sum(not one.differs for one in shares)} of the {len(shares)} printed π, and "
        f"{sum(not one.differs for one in others)} of the {len(others)} other figures, which their "
        f"code counts otherwise. The furthest is {furthest}."
    ]


def _text(column: str, value: float | str, sd: float | str) -> str:
    return f"{float(value):.3f}" + (f" ± {float(sd):.3f}" if sd != "" and column != "pi" else "")


def _shipped_lines(name: str, row: str) -> list[_Line]:
    printed = figures("printed").get((name, row), {})
    lines = []
    for source, held in (
        ("published", printed),
        ("recomputed", figures("recomputed").get((name, row))),
        ("recomputed, no round-off", figures("recomputed").get((name, row + EXACT))),
        (_OUR_RUN, figures("recomputed").get((name, row + ORDERED))),
    ):
        if not held:
            continue
        texts = {column: _text(column, f["value"], f["sd"]) for column, f in held.items()}
        comparisons = []
        for column in held if source in ("recomputed", _OUR_RUN) else ():
            if column in printed:
                ours, theirs = float(held[column]["value"]), float(printed[column]["value"])
                comparisons.append(Comparison(f"{row}, {_HEADINGS[column]}", ours, theirs))
                texts[column] += comparisons[-1].mark
        runs = next(iter(held.values())).get("runs", "")
        lines.append(_Line(row, source, texts, runs, comparisons))
    return lines


def _measured_line(name: str, row: str, cell: Cell) -> _Line:
    table = TABLES[name]
    # Our truth has no round-off, so where the paper's has, the rescored logs stand in for it.
    papers = figures("recomputed").get((name, row + EXACT)) or figures("printed").get((name, row))
    texts, comparisons = {}, []
    for column, values in measured_values(table, cell).items():
        if not len(values):
            continue
        texts[column] = _text(column, values.mean(), values.std() if len(values) > 1 else "")
        if figure := (papers or {}).get(column):
            theirs = float(figure["value"])
            their_sd = (theirs * (1 - theirs)) ** 0.5 if column == "pi" else figure["sd"] or 0
            sd = values.std()
            if len(values) < min(table.seeds, _RUNS_FOR_A_SPREAD):
                sd = max(sd, float(their_sd))
            comparison = Comparison(
                f"{row}, {_HEADINGS[column]}",
                values.mean(),
                theirs,
                verdicts.noise_between(sd, len(values), float(their_sd), table.seeds),
                higher_is_better=column != "shd",
            )
            comparisons.append(comparison)
            texts[column] += comparison.mark
    runs = f"{len(cell.tasks)} ({cell.failed} failed)" if cell.failed else f"{len(cell.tasks)}"
    return _Line(row, f"measured: {cell.method.label}", texts, runs, comparisons, cell)


def _of_method(table: Table, lines: Sequence[_Line]) -> str:
    cells = [line.cell for line in lines if line.cell]
    method = cells[0].method
    sizes = " or ".join(f"{rows:,}" for rows in sorted({cell.problems[0].rows for cell in cells}))
    sentences = [
        f"Measured: {method.label}, on {sizes} paired samples, {_departure(method)}.",
        verdicts.of_measured([one for line in lines for one in line.comparisons]),
    ]
    if (fewest := min(len(cell.tasks) for cell in cells)) < table.seeds:
        sentences.append(f"It has as few as {fewest} of the paper's {table.seeds} runs a cell.")
        if fewest < _RUNS_FOR_A_SPREAD:
            sentences.append("So few runs show only a large gap: level does not mean reproduced.")
    if absent := len(table.rows) - len(cells):
        sentences.append(f"It was not run on {absent} of the {len(table.rows)} kinds of data.")
    return " ".join(sentences)


def _departure(method: MethodRecord) -> str:
    if method.origin or method.name not in (METHOD, "jacobian-flow"):
        return "is not the paper's method"
    departure = _DEPARTURES[method.parameters["preset"]] if method.name == METHOD else _FLOW
    if method.parameters.get("ordering") == "exact":
        departure += ", except that a beam search finds the order"
    if steps := method.parameters.get("steps"):
        departure += f", except that it takes {steps:,} steps"
    return departure


def _not_run(cells: Sequence[Cell], kinds: int) -> list[str]:
    if not cells:
        return ["Not run: nothing is measured yet."]
    answered = [c for c in cells if c.method.name == METHOD and c.failed < len(c.tasks)]
    theirs = [cell for cell in answered if cell.method.parameters["preset"] != "cpu"]
    in_full = {
        cell.dataset.id
        for cell in theirs
        if cell.method.parameters["preset"] == "paper"
        and (cell.method.parameters.get("steps") or _PAPER_STEPS) >= _PAPER_STEPS
    }
    if len(in_full) >= kinds:
        return []
    if theirs:
        where = f", on {kinds - len(in_full)} of the {kinds} kinds of data" if in_full else ""
        return [
            f"Not run: the authors' full batch and number of steps{where}. So where their "
            "architecture falls short of a published figure there, that may be its shorter "
            "training."
        ]
    return ["Not run: the authors' architecture. So this table does not show that it reproduces."]


def _empty_cells(name: str, lines: Sequence[_Line]) -> list[str]:
    table, notes = TABLES[name], []
    printed = [figures("printed").get((name, row), {}) for row in table.rows]
    if any(len(held) < len(table.columns) for held in printed):
        notes.append("Published figures that are missing were illegible in our copy of the paper.")
    empty = {c for line in lines if line.cell for c in table.columns if c not in line.texts}
    if "acc_hsic" in empty:
        notes.append("A measured Acc (HSIC) is empty where the method makes no HSIC tests.")
    if empty - {"acc_hsic"}:
        notes.append("Another measured figure is empty where no run gave an order or an answer.")
    return notes


def _commands(name: str, by_method: dict[str, list[_Line]]) -> list[str]:
    """One for each method and number of runs."""
    commands = []
    for label, lines in by_method.items():
        cells = {line.row: line.cell for line in lines if line.cell}
        by_runs = defaultdict(list)
        for row, cell in cells.items():
            by_runs[len(cell.problem_ids)].append(row)
        for runs, rows in by_runs.items():
            first = cells[rows[0]]
            options = ["-m", label, "--seeds", str(runs)]
            if len(rows) < len(TABLES[name].rows):
                options += [word for row in rows for word in ("--row", row)]
            if timeout := _TIMEOUTS.get(first.method.parameters.get("preset", "")):
                options += ["--timeout", timeout]
            commands.append(verdicts.command(name, *options, seed=first.problems[0].seed))
    return [f"To make it: {' && '.join(commands)}"] if commands else []
