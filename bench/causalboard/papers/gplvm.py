"""Table 1 of *Causal Discovery using Marginal Likelihood*."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from causalboard.papers import verdicts
from causalboard.papers.reference import figures
from causalboard.papers.verdicts import Answer, Comparison, Outcome
from causalboard.reporting.layout import Table
from causalboard.reporting.words import figure_text
from causalboard.scoring.cells import Cell
from causalboard.scoring.figures import Figure
from causalboard.scoring.measures import Rules, measure

NAME = "gplvm-1"
METHODS = ("cgnn", "gpi", "pnl", "anm", "igci", "lingam", "reci", "cdci", "gplvm")
COLLECTIONS = ("ce-cha", "ce-multi", "ce-net", "ce-gauss")
REGENERATED = {name: f"{name}-like" for name in COLLECTIONS[1:]}  # CE-Cha holds real pairs

_PRINTED = len(METHODS) * len(COLLECTIONS)
_PAIRS = 300  # in each collection
_AUC = "Plain, unweighted ROC AUC; brackets hold a 95% bootstrap interval over pairs."
_DEPARTURE = (
    "Each measured row is this package's method with its defaults, under one protocol, where the "
    "paper copied its rivals' figures. Our gplvm has the paper's model, with its own optimiser."
)


@dataclass(frozen=True)
class _Line:
    source: str
    texts: list[str]
    comparisons: list[Comparison] = field(default_factory=list)


def grids(cells: Sequence[Cell]) -> list[Table]:
    by_labels = {
        (cell.method.label, cell.dataset.label): cell
        for cell in cells
        if cell.method.label in METHODS and not cell.dataset.origin
    }
    return [_originals(by_labels), *_regenerated(by_labels)]


def _originals(by_labels: dict[tuple[str, str], Cell]) -> Table:
    rows, logged, measured = [], [], []
    for method in METHODS:
        printed = figures("printed")[NAME, method]
        rows.append([method, "published", *(printed[name]["value"] for name in COLLECTIONS)])
        for line in _recomputed_lines(method):
            rows.append(["", line.source, *line.texts])
            logged += line.comparisons
        line = _measured_line(method, [by_labels.get((method, name)) for name in COLLECTIONS])
        if any(line.texts):
            rows.append(["", line.source, *line.texts])
            measured += line.comparisons

    absent = [name for name in COLLECTIONS if all(name != dataset for _, dataset in by_labels)]
    notes = [
        f"{_AUC} Published: Table 1 of Dhir and van der Wilk (2022), Causal Discovery using "
        "Marginal Likelihood, a workshop paper. It copied the rivals' figures from elsewhere.",
        "Recomputed, for gplvm: our AUC on the bounds that its authors logged. † marks a figure "
        f"over {verdicts.ROUNDING} from the published one.",
        *verdicts.misprints(logged),
        "Recomputed, for igci: our AUC on the scores that Immer et al. logged for two reference "
        "measures. Those are other runs than the paper's, so they are not compared, and they "
        "leave out ce-gauss.",
        *_of_measured(measured, rows),
    ]
    if absent:
        notes.append(
            f"Not measured: {', '.join(absent)}. To get the pair files, run: causalboard data "
            f"fetch {' '.join(absent)}"
        )
    notes += _commands([cell for (_, name), cell in by_labels.items() if name in COLLECTIONS])
    header = ["Method", "Source", *COLLECTIONS]
    title = "Dhir and van der Wilk, Table 1: AUC on the CE collections"
    return Table.of_words(title, header, rows, notes, (0, 1), _answer(logged, measured))


def _answer(logged: Sequence[Comparison], measured: Sequence[Comparison]) -> list[str]:
    """Yes if all figures are measured and match; no if the paper's method always falls short."""
    logs = verdicts.of_logs(logged, _PRINTED)
    if not measured:
        return [
            f"{Answer.PARTLY}: {logs}.",
            "No method has been run on the paper's four collections, so none of our own runs "
            "confirms or refutes it.",
        ]
    own = [one for one in measured if one.place.startswith("gplvm ")]
    word = Answer.PARTLY
    if len(verdicts.with_outcome(measured, Outcome.MATCH)) == _PRINTED:
        word = Answer.YES
    elif own and all(one.outcome is Outcome.WORSE for one in own):
        word = Answer.NO
    first = f"{word}: our run of the methods {verdicts.of_measured(measured, _PRINTED)}."
    if not own:
        return [first, f"The paper's own method has not been run, and {logs}."]
    reached = sum(one.outcome in (Outcome.MATCH, Outcome.BETTER) for one in own)
    return [
        first,
        f"The paper's own method reaches its figure on {reached} of the {len(COLLECTIONS)} "
        f"collections, and {logs}.",
    ]


def _of_measured(measured: Sequence[Comparison], rows: Sequence[Sequence[str]]) -> list[str]:
    if not measured:
        return []
    sentences = [
        f"Measured: {_DEPARTURE} † marks a figure whose interval misses the published one by "
        f"over {verdicts.ROUNDING}."
    ]
    if verdicts.with_outcome(measured, Outcome.TOO_FEW_RUNS):
        sentences.append(
            f"? means too few runs to tell: it has fewer than the {_PAIRS} pairs, and leaves room "
            f"both for no gap and for one of over {verdicts.MARGIN}."
        )
    if any(row[1] == "measured" and not all(row[2:]) for row in rows):
        sentences.append("A measured cell is empty where the method was not run.")
    return [" ".join([*sentences, *verdicts.shortfalls(measured)])]


def _regenerated(by_labels: dict[tuple[str, str], Cell]) -> list[Table]:
    cells = [cell for (_, name), cell in by_labels.items() if name in REGENERATED.values()]
    names = [name for name in REGENERATED.values() if any(c.dataset.label == name for c in cells)]
    if not names:
        return []
    rows = [
        [method, *(_measured(by_labels.get((method, name)))[1] for name in names)]
        for method in METHODS
    ]
    verdict = [
        "This table neither confirms nor refutes the paper.",
        "Its data are not the originals, but were made after their descriptions.",
    ]
    notes = [_AUC, *_commands(cells)]
    if not all(all(row) for row in rows):
        notes.insert(1, "A cell is empty where the method was not run.")
    title = "Measured AUC on regenerated collections"
    return [Table.of_words(title, ["Method", *names], rows, notes, verdict=verdict)]


def _recomputed_lines(method: str) -> Iterator[_Line]:
    printed = figures("printed")[NAME, method]
    for (table, row), held in figures("recomputed").items():
        if table != NAME or row.partition(",")[0] != method:
            continue
        line = _Line("recomputed" + row.removeprefix(method), [])
        for name in COLLECTIONS:
            if name not in held:
                line.texts.append("")
                continue
            value, low, high = (float(held[name][key]) for key in ("value", "low", "high"))
            figure = Figure(value, low, high)
            line.texts.append(figure_text(figure))
            if row == method:  # the others are a third party's runs
                comparison = Comparison(
                    f"{method} on {name}", figure.value, float(printed[name]["value"])
                )
                line.comparisons.append(comparison)
                line.texts[-1] += comparison.mark
        yield line


def _measured_line(method: str, cells: Sequence[Cell | None]) -> _Line:
    line = _Line("measured", [])
    for name, cell in zip(COLLECTIONS, cells, strict=True):
        figure, text = _measured(cell)
        if cell and figure:
            printed = float(figures("printed")[NAME, method][name]["value"])
            end = figure.high if printed > figure.value else figure.low
            reach = abs(end - figure.value)
            # With all of the paper's pairs, no further run could narrow the interval.
            margin = math.inf if len(cell.problem_ids) >= _PAIRS else verdicts.MARGIN
            place = f"{method} on {name}"
            line.comparisons.append(Comparison(place, figure.value, printed, reach, margin=margin))
            text += line.comparisons[-1].mark
        line.texts.append(text)
    return line


def _measured(cell: Cell | None) -> tuple[Figure | None, str]:
    auc = measure(cell, "auc", Rules("paper")) if cell else None
    if not cell or not auc:
        return None, ""
    figure = Figure.of(auc)
    failed = f", {cell.failed} failed" if cell.failed else ""
    return figure, f"{figure_text(figure)} n={len(cell.problem_ids)}{failed}"


def _commands(cells: Sequence[Cell]) -> list[str]:
    """A limit is named where the cells hold fewer pairs than the command would run."""
    words = []
    methods = [m for m in METHODS if any(cell.method.label == m for cell in cells)]
    if 0 < len(methods) < len(METHODS):
        words += [word for method in methods for word in ("-m", method)]
    if cells and (pairs := max(len(cell.problem_ids) for cell in cells)) < _PAIRS:
        words += ["--limit", str(pairs)]
    if not cells:
        return []
    return [f"To make it: {verdicts.command(NAME, *words, seed=cells[0].problems[0].seed)}"]
