"""The detail behind the answer of a Jacobian table."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from causalboard.papers import verdicts
from causalboard.papers.jacobian import (
    METHOD,
    PAPER_BATCH,
    PAPER_STEPS,
    TABLES,
    Table,
    batch_of,
    matrix_of,
    on_matrix,
)
from causalboard.papers.jacobian_lines import (
    OUR_RUN,
    Line,
    comparisons_of,
    figures_compared,
    in_column,
)
from causalboard.papers.reference import figures
from causalboard.papers.verdicts import Comparison, Outcome
from causalboard.scoring.cells import Cell

_DEPARTURES = {
    "cpu": "has the paper's loss with our spline encoder and our Sinkhorn training, so it tests "
    "the paper's method and not its architecture",
    "mlp": "is the authors' encoder, loss and Sinkhorn training, with batches of 1,024 for their "
    "6,144, 2,500 steps for their 25,000 at most and a rate of 0.001 for their 0.0001, on a fixed "
    "sample where they draw afresh",
    "paper": "is the authors' encoder and training, on a fixed sample where they draw afresh",
}
_TIMEOUTS = {"mlp": "3600", "paper": "86400"}  # seconds: ample for one run on a slow core
_OUR_TESTS = (
    f"Every preset of {METHOD} takes Acc (HSIC) from our tests, on 2,000 rows with an approximate "
    "null law. The authors ran permutation tests on a batch of 6,144, so a gap in that column may "
    "be the test's and not the encoder's."
)
_FROM_LOGS = "that recomputed from their logs"
_FLOW = (
    "is our own method, with a likelihood for the paper's loss and a beam search for its "
    "Sinkhorn networks"
)


def notes(name: str, lines: Sequence[Line]) -> list[str]:
    table, by_method = TABLES[name], _by_method(lines)
    own_lines = [line for line in lines if line.cell and line.cell.method.name == METHOD]
    return [
        "Mean ± standard deviation over runs. Published: Reizinger et al. (2023). Recomputed: our "
        "metrics on the authors' logged runs. Measured: runs of causalboard.",
        f"† marks a figure that differs from the paper's by over {verdicts.ROUNDING}, and, if it "
        "is measured, by two standard errors more. ? means too few runs to tell: ours or the "
        f"paper's leave room both for no gap and for one of over {verdicts.MARGIN}. Any other "
        "figure that has one of the paper's beside it matches.",
        f"Recomputed: {verdicts.of_logs(comparisons_of(lines, 'recomputed'), table.size)}.",
        *verdicts.misprints(comparisons_of(lines, "recomputed")),
        *_of_our_run(comparisons_of(lines, OUR_RUN)),
        *(_of_method(name, own) for own in by_method.values()),
        *table.notes,
        *_shared_matrices(table, lines),
        *([_OUR_TESTS] if own_lines and "acc_hsic" in table.columns else []),
        *_empty_cells(name, lines),
        *_commands(name, by_method),
    ]


def _shared_matrices(table: Table, lines: Sequence[Line]) -> list[str]:
    if not table.matrices:
        return []
    shared = (
        f"The paper's {table.seeds} runs a cell share {table.matrices} weight matrices, which "
        f"decide most of a score, so its standard errors are those of {table.matrices} runs."
    )
    if not any(line.cell and matrix_of(line.cell) for line in lines):
        return [f"{shared} Each measured run draws a matrix of its own."]
    return [
        f"{shared} A row that names a matrix has that one of theirs, counted by rising condition "
        "number. It is compared with their logged runs on that matrix, and also matches where it "
        "is no worse than the worst of them. Its π matches only where it equals theirs, and "
        "differs by Fisher's exact test. A figure that none of those runs has is marked as too few "
        "runs to tell. Each other measured run draws a matrix of its own."
    ]


def _by_method(lines: Sequence[Line]) -> dict[str, list[Line]]:
    """A method's runs on each of the authors' matrices stand apart from its others."""
    by_method = defaultdict(list)
    for line in lines:
        if line.cell:
            by_method[line.source].append(line)
    return by_method


def _of_our_run(comparisons: Sequence[Comparison]) -> list[str]:
    if not comparisons:
        return []
    shares = in_column(comparisons, "pi")
    others = [one for one in comparisons if one not in shares]
    furthest = max(others, key=lambda one: abs(one.ours - one.theirs))
    return [
        "Our run of the authors' Sinkhorn loop on their logged Jacobians matches "
        f"{sum(not one.differs for one in shares)} of the {len(shares)} printed π, and "
        f"{sum(not one.differs for one in others)} of the {len(others)} other figures, which their "
        f"code counts otherwise. The furthest is {furthest}."
    ]


def _of_method(name: str, lines: Sequence[Line]) -> str:
    table = TABLES[name]
    cells = [line.cell for line in lines if line.cell]
    smallest = min(cells, key=lambda cell: cell.problems[0].rows)
    sizes = sorted({cell.problems[0].rows for cell in cells})
    comparisons = [one for line in lines for one in line.comparisons]
    data = " or ".join(f"{rows:,}" for rows in sizes) + " paired samples"
    noun = figures_compared(name)
    if matrix := matrix_of(cells[0]):
        data += f" from the authors' matrix {matrix}"
        noun = "figures as recomputed for that matrix"
    sentences = [
        f"Measured: {smallest.method.label}, on {data}, {_departure(smallest)}.",
        f"It {verdicts.of_measured(comparisons, table.size, noun)}.",
        *verdicts.shortfalls(comparisons),
        *_leads_in_tests(comparisons),
        *_mean_mcc(name, lines, matrix),
        *_mean_pi(comparisons, matrix),
        *_left_out(comparisons),
    ]
    if failed := sum(cell.failed for cell in cells):
        sentences.append(
            f"{failed} of its runs failed. Beside runs that answered, each counts as MCC 0, no "
            "order and no edge."
        )
    if (fewest := min(len(cell.tasks) for cell in cells)) < table.seeds:
        sentences.append(f"It has as few as {fewest} of the paper's {table.seeds} runs a cell.")
    if absent := len(table.rows) - len({line.row for line in lines}):
        sentences.append(f"It was not run in {absent} of the {len(table.rows)} cells.")
    return " ".join(sentences)


def _leads_in_tests(comparisons: Sequence[Comparison]) -> list[str]:
    leads = len(verdicts.with_outcome(in_column(comparisons, "acc_hsic"), Outcome.BETTER))
    if not leads:
        return []
    return [f"Acc (HSIC), where our test is not the authors', gives {leads} of those it beats."]


def _mean_mcc(name: str, lines: Sequence[Line], matrix: int | None) -> list[str]:
    """Against the logs, since not every printed MCC is legible."""
    logged = figures("recomputed")
    pairs = [
        (one.ours, float(logged[name, on_matrix(line.row, matrix)]["mcc"]["value"]))
        for line in lines
        for one in in_column(line.comparisons, "mcc")
    ]
    return _means("MCC", pairs, _FROM_LOGS)


def _mean_pi(comparisons: Sequence[Comparison], matrix: int | None) -> list[str]:
    pairs = [(one.ours, one.theirs) for one in in_column(comparisons, "pi")]
    return _means("π", pairs, _FROM_LOGS if matrix else "the published one")


def _means(heading: str, pairs: Sequence[tuple[float, float]], whose: str) -> list[str]:
    """A gap that every row shares can be too small to tell in each of them."""
    if len(pairs) < 2:
        return []
    ours, theirs = map(fmean, zip(*pairs, strict=True))
    return [f"Over {len(pairs)} cells its mean {heading} is {ours:.3f}, and {whose} {theirs:.3f}."]


def _left_out(comparisons: Sequence[Comparison]) -> list[str]:
    if all(one.ours == 1 for one in in_column(comparisons, "pi")):
        return []
    return [
        "Its Acc, Acc_π and SHD leave out the runs that gave no permutation, so they rest on "
        "π times the runs shown."
    ]


def _departure(cell: Cell) -> str:
    method = cell.method
    if method.origin or method.name not in (METHOD, "jacobian-flow"):
        return "is not the paper's method"
    departure = _DEPARTURES[method.parameters["preset"]] if method.name == METHOD else _FLOW
    is_paper = method.parameters.get("preset") == "paper"
    if method.parameters.get("ordering") == "exact":
        departure += ", except that a beam search finds the order"
    if steps := method.parameters.get("steps"):
        departure += f", except that it takes {steps:,} steps"
    elif is_paper:
        departure += f", and for {PAPER_STEPS:,} steps, where some of their sweeps set fewer"
    batch = batch_of(cell)
    if method.parameters.get("batch") or (is_paper and batch < PAPER_BATCH):
        departure += f". Its batches hold {batch:,} pairs for their {PAPER_BATCH:,}"
        if batch < PAPER_BATCH:
            departure += ", so that the loss has fewer negatives and the gradient more noise"
    return departure


def _empty_cells(name: str, lines: Sequence[Line]) -> list[str]:
    table, notes = TABLES[name], []
    printed = [figures("printed").get((name, row), {}) for row in table.rows]
    if any(len(held) < len(table.columns) for held in printed):
        notes.append(
            "Published figures that are missing were illegible in our copy of the paper. Measured "
            "figures are compared with the recomputed ones there."
        )
    empty = {c for line in lines if line.cell for c in table.columns if c not in line.texts}
    if "acc_hsic" in empty:
        notes.append("A measured Acc (HSIC) is empty where the method makes no HSIC tests.")
    if empty - {"acc_hsic"}:
        notes.append("A measured figure is empty where no run gave an order or an answer.")
    return notes


def _commands(name: str, by_method: dict[str, list[Line]]) -> list[str]:
    """One for each method and number of runs. `reproduce` prints the table, so it comes last."""
    runs_first, commands = [], []
    for lines in by_method.values():
        by_runs: dict[int, list[tuple[str, Cell]]] = defaultdict(list)
        for line in lines:
            if line.cell:
                by_runs[len(line.cell.problem_ids)].append((line.row, line.cell))
        for runs, own in by_runs.items():
            first = own[0][1]
            seed = first.problems[0].seed
            options = ["-m", first.method.label, "--seeds", str(runs)]
            timeout = _TIMEOUTS.get(first.method.parameters.get("preset", ""))
            limit = ["--timeout", timeout] if timeout else []
            if matrix_of(first):
                options += [word for _, cell in own for word in ("-d", cell.dataset.label)]
                runs_first.append(verdicts.shell_line("run", *options, *limit, seed=seed))
                continue
            if len(own) < len(TABLES[name].rows):
                options += [word for row, _ in own for word in ("--row", row)]
            commands.append(verdicts.command(name, *options, *limit, seed=seed))
    commands = runs_first + commands
    return [f"To make it: {' && '.join(commands)}"] if commands else []
