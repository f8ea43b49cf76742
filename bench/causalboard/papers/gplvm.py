"""Table 1 of *Causal Discovery using Marginal Likelihood*."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from causalboard.papers import verdicts
from causalboard.papers.reference import figures
from causalboard.papers.verdicts import Comparison
from causalboard.reporting.grids import Grid
from causalboard.reporting.words import figure_text
from causalboard.scoring.board import Figure
from causalboard.scoring.cells import Cell
from causalboard.scoring.measures import Rules, measure

NAME = "gplvm-1"
METHODS = ("cgnn", "gpi", "pnl", "anm", "igci", "lingam", "reci", "cdci", "gplvm")
COLLECTIONS = ("ce-cha", "ce-multi", "ce-net", "ce-gauss")
REGENERATED = {name: f"{name}-like" for name in COLLECTIONS[1:]}  # CE-Cha holds real pairs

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


def grids(cells: Sequence[Cell]) -> list[Grid]:
    by_labels = {
        (cell.method.label, cell.dataset.label): cell
        for cell in cells
        if cell.method.label in METHODS and not cell.dataset.origin
    }
    return [_originals(by_labels), *_regenerated(by_labels)]


def _originals(by_labels: dict[tuple[str, str], Cell]) -> Grid:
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

    verdict = verdicts.of_logs(logged)
    if measured:
        verdict.append(f"Measured: {_DEPARTURE} {verdicts.of_measured(measured)}")
    present = {dataset for _, dataset in by_labels}
    if absent := [name for name in COLLECTIONS if name not in present]:
        verdict.append(
            f"Not measured, because the pair files were not at hand: {', '.join(absent)}. "
            f"To get them, run: causalboard data fetch {' '.join(absent)}"
        )
    notes = [
        f"{_AUC} Published: Dhir and van der Wilk (2022), who copied the rivals' figures from "
        "elsewhere. Recomputed: our AUC on the bounds that Dhir et al. logged, and on the IGCI "
        "scores that Immer et al. (2023) logged for two reference measures. Those are other runs "
        "than the paper's, so they are not compared, and they leave out CE-Gauss.",
        f"† marks a recomputed figure over {verdicts.ROUNDING} from the published one, and a "
        "measured one whose interval misses it by that much. A measured cell is empty where the "
        "method was not run.",
        *_commands([cell for (_, name), cell in by_labels.items() if name in COLLECTIONS]),
    ]
    header = ["Method", "Source", *COLLECTIONS]
    return Grid("Table 1: AUC on the CE collections", header, rows, notes, (0, 1), verdict)


def _regenerated(by_labels: dict[tuple[str, str], Cell]) -> list[Grid]:
    cells = [cell for (_, name), cell in by_labels.items() if name in REGENERATED.values()]
    names = [name for name in REGENERATED.values() if any(c.dataset.label == name for c in cells)]
    if not names:
        return []
    rows = [
        [method, *(_measured(by_labels.get((method, name)))[1] for name in names)]
        for method in METHODS
    ]
    verdict = [
        "These are other data than the originals, made after their descriptions. They neither "
        "confirm nor refute a published figure."
    ]
    notes = [f"{_AUC} A cell is empty where the method was not run.", *_commands(cells)]
    title = "Measured AUC on regenerated collections"
    return [Grid(title, ["Method", *names], rows, notes, verdict=verdict)]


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
        if figure:
            printed = float(figures("printed")[NAME, method][name]["value"])
            end = figure.high if printed > figure.value else figure.low
            reach = abs(end - figure.value)
            line.comparisons.append(Comparison(f"{method} on {name}", figure.value, printed, reach))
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
