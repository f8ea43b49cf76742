"""Boards as grids for people, and as flat rows for programs."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from typing import Any

from causalboard.reporting.grids import RENDERERS, Grid
from causalboard.scoring.board import Board, Figure
from causalboard.scoring.measures import COUNTS

CSV_COLUMNS = ("method", "dataset", "metric", "value", "low", "high", "tasks", "failed", "seconds")
COLUMNS = (*CSV_COLUMNS, "rank", "note")

TITLES = {
    "auc": "AUC",
    "accuracy": "Accuracy",
    "shd": "SHD",
    "shd_normalised": "SHD share",
    "f1": "F1",
    "acc": "Acc",
    "acc_pi": "Acc_π",
    "pi": "π",
    "mcc": "MCC",
    "aupr": "AUPR",
    "sid": "SID",
    "aid": "AID",
}

LEGEND = (
    "Measured. Brackets: 95% bootstrap interval over problems. Could be: the ranks that the "
    "paired test leaves open."
)


def number(value: float, metric: str = "") -> str:
    return f"{value:.1f}" if metric in COUNTS else f"{value:.3f}"


def span(low: float, high: float, metric: str = "") -> str:
    return "" if math.isnan(low) else f"[{number(low, metric)}, {number(high, metric)}]"


def figure_text(figure: Figure | None, metric: str = "") -> str:
    if figure is None:
        return "–"
    if math.isnan(figure.value):
        return figure.note.partition(";")[0] or "undefined"
    return f"{number(figure.value, metric)} {span(figure.low, figure.high, metric)}".strip()


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{seconds * 1000:.3g} ms" if seconds >= 1e-4 else "<0.1 ms"
    return f"{seconds:.3g} s" if seconds < 999 else f"{seconds / 60:.0f} min"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def summary(board: Board) -> str:
    """What was scored, and by which rules."""
    is_pair = board.series.kind == "pair"
    facts = [plural(board.problems, "pair" if is_pair else "graph")]
    if board.series.left_out:
        facts.append(f"{board.series.left_out:,} without an edge left out")
    if not is_pair:
        facts.append(f"against the {board.rules.truth.upper()}")
    if sortability := board.sortability:
        facts.append(f"sortability {sortability['var']:.2f} (var), {sortability['r2']:.2f} (R²)")
    if board.rules.protocol == "paper":
        facts.append("paper protocol, not ranked")
    elif not board.series.ranked:
        facts.append("not ranked")
    return ", ".join(facts)


def notes(board: Board) -> list[str]:
    """Each note once, with the methods that it concerns unless that is all of them."""
    concerned: dict[tuple[str, str], list[str]] = {}
    for row in board.rows:
        for metric, figure in row.figures.items():
            if figure.note:
                concerned.setdefault((metric, figure.note), []).append(row.cell.entry.label)
    titles: dict[str, list[str]] = {}
    for (metric, note), labels in concerned.items():
        whose = f" of {', '.join(labels)}" if len(labels) < len(board.rows) else ""
        titles.setdefault(f"{whose}: {note}.", []).append(TITLES[metric])
    return [", ".join(metrics) + rest for rest, metrics in titles.items()]


def grid(board: Board) -> Grid:
    ranks = 2 * any(row.place for row in board.rows)
    header = ["Rank", "Could be"][:ranks]
    header += ["Method", *(TITLES[metric] for metric in board.metrics), "Tasks", "Failed", "Time"]
    rows = [
        [
            *([str(row.place.rank), row.place.span] if row.place else ["", ""])[:ranks],
            row.cell.entry.label + (f" ({', '.join(row.marks)})" if row.marks else ""),
            *(figure_text(row.figures.get(metric), metric) for metric in board.metrics),
            str(len(row.cell.tasks)),
            str(row.cell.failed),
            "–" if row.cell.entry.imported else duration(row.cell.seconds),
        ]
        for row in board.rows
    ]
    return Grid(f"{board.series.label}: {summary(board)}", header, rows, notes(board), [ranks])


def flat_rows(boards: Sequence[Board]) -> Iterator[dict[str, Any]]:
    for board in boards:
        for row in board.rows:
            for metric, figure in row.figures.items():
                cell = row.cell
                ranks = row.place is not None and metric == board.metrics[0]
                values = (
                    *(cell.entry.label, board.series.label, metric),
                    *(figure.value, figure.low, figure.high),
                    *(len(cell.tasks), cell.failed),
                    math.nan if cell.entry.imported else cell.seconds,
                    row.place.rank if row.place and ranks else math.nan,
                    "; ".join(filter(None, [*row.marks, figure.note])),
                )
                yield dict(zip(COLUMNS, values, strict=True))


def _csv_cell(value: object) -> object:
    if isinstance(value, float):
        return "" if math.isnan(value) else round(value, 12)
    # A spreadsheet would run these as formulas.
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value


def as_csv(boards: Sequence[Board]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(CSV_COLUMNS)
    writer.writerows([_csv_cell(row[name]) for name in CSV_COLUMNS] for row in flat_rows(boards))
    return text.getvalue()


def render(boards: Sequence[Board], form: str) -> str:
    if form == "csv":
        return as_csv(boards)
    legend = f"% {LEGEND}" if form == "latex" else LEGEND
    return "\n".join([*(RENDERERS[form](grid(board)) for board in boards), legend]) + "\n"
