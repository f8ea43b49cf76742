"""A grid of text as a terminal, Markdown, LaTeX or CSV table. What is in a cell stays text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


@dataclass(frozen=True)
class Grid:
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    text_columns: Sequence[int] = (0,)  # set flush left; the others hold numbers
    verdict: Sequence[str] = ()  # what a reader must know before the figures


def printable(text: str) -> str:
    """Line breaks and terminal escapes become spaces."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def as_text(grid: Grid) -> str:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(grid.header):
        table.add_column(Text(heading), justify="left" if column in grid.text_columns else "right")
    for row in grid.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console(width=10_000, color_system=None, force_jupyter=False)  # never cut a figure
    with console.capture() as captured:
        console.print(table)
    opening = map(printable, [grid.title, *grid.verdict])
    lines = [*opening, *captured.get().splitlines(), *map(printable, grid.notes)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def markdown_text(text: str) -> str:
    text = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"[\\`*|$~]|\](?=\()|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def as_markdown(grid: Grid) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(map(markdown_text, cells)) + " |\n"

    rule = [":--" if n in grid.text_columns else "--:" for n in range(len(grid.header))]
    table = "".join(map(line, [grid.header, rule, *grid.rows]))
    notes = "".join(f"\n{markdown_text(note)}\n" for note in grid.notes)
    verdict = "".join(f"{markdown_text(sentence)}\n\n" for sentence in grid.verdict)
    return f"**{markdown_text(grid.title)}**\n\n{verdict}{table}{notes}"


_LATEX = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
    "π": r"$\pi$",
    "²": r"$^2$",
    "–": "--",
    "†": r"$\dagger$",
}


def latex_text(text: str) -> str:
    escaped = "".join(_LATEX.get(character, character) for character in printable(text))
    escaped = re.sub(r"(?<= )--(?=[a-z])", "-{}-", escaped)  # a flag, which must not become a dash
    # After the \\ or rule that ends a row, [ and * would be read as its arguments.
    return "{}" + escaped if escaped.startswith(("[", "*")) else escaped


_MOST_ROWS = 36  # of a float: LaTeX cuts off what does not fit on its page
_A_ROW = 80  # characters of prose that take the height of a row


def as_latex(grid: Grid) -> str:
    """Needs the booktabs package."""
    caption = " ".join([f"{grid.title}.", *grid.notes])
    if grid.verdict or len(grid.rows) + len(caption) / _A_ROW > _MOST_ROWS:
        return _long_latex(grid)
    lines = [
        r"\begin{table}",
        r"\centering\footnotesize",
        rf"\caption{{{latex_text(caption)}}}",
        *_tabular(grid, grid.rows),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _long_latex(grid: Grid) -> str:
    """Floats of a page at most, with the verdict above the first and the notes below the last."""

    def prose(texts: Sequence[str]) -> list[str]:
        return [rf"{{\raggedright {latex_text(text)}\par}}\smallskip" for text in texts]

    pieces = _pieces(grid)
    lines = []
    for rows in pieces:
        first, last = rows is pieces[0], rows is pieces[-1]
        lines += [
            r"\begin{table}[p]" + ("" if first else r"\addtocounter{table}{-1}"),
            rf"\caption{{{latex_text(grid.title)}.{'' if first else ' Continued.'}}}",
            r"\smallskip\scriptsize\setlength{\tabcolsep}{3pt}",
            *prose(grid.verdict if first else ()),
            r"\centerline{%",
            *_tabular(grid, rows),
            r"}\smallskip",
            *prose(grid.notes if last else ()),
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def _pieces(grid: Grid) -> list[list[list[str]]]:
    """The rows of each float. Rows with an empty first cell stay with the row above them."""
    prose_rows = max(len("".join(texts)) for texts in (grid.verdict, grid.notes)) / _A_ROW
    room = max(_MOST_ROWS - prose_rows, _MOST_ROWS / 3)
    pieces: list[list[list[str]]] = [[]]
    for row in grid.rows:
        if len(pieces[-1]) >= room and row[0]:
            pieces.append([])
        pieces[-1].append(row)
    return pieces


def _tabular(grid: Grid, rows: Sequence[Sequence[str]]) -> list[str]:
    """Where a first cell heads several rows, it gets a line of its own, which saves its width."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(latex_text, cells)) + r" \\"

    start = int(bool(grid.verdict) and not all(row[0] for row in grid.rows))
    columns = ["l" if n in grid.text_columns else "r" for n in range(start, len(grid.header))]
    lines = [rf"\begin{{tabular}}{{{''.join(columns)}}}", r"\toprule"]
    lines += [line(grid.header[start:]), r"\midrule"]
    for row in rows:
        if start and row[0]:
            heading = rf"\textbf{{{latex_text(row[0])}}}"
            lines.append(rf"\multicolumn{{{len(columns)}}}{{l}}{{{heading}}} \\")
        lines.append(line(row[start:]))
    return [*lines, r"\bottomrule", r"\end{tabular}"]


RENDERERS = {"text": as_text, "markdown": as_markdown, "latex": as_latex}


def with_footnotes(grids: Sequence[Grid], form: str, footnotes: Sequence[str]) -> str:
    if form == "latex":
        lines = [f"% {printable(note)}" for note in footnotes]
    elif form == "markdown":
        lines = ["\n\n".join(map(markdown_text, footnotes))]
    else:
        lines = [printable(note) for note in footnotes]
    return "\n".join([*map(RENDERERS[form], grids), *lines]) + "\n"


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_csv_cell(row[name]) for name in columns] for row in rows)
    return text.getvalue()


def _csv_cell(value: object) -> object:
    if isinstance(value, float):
        return "" if math.isnan(value) else round(value, 12)
    # A spreadsheet would run these as formulas.
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value
