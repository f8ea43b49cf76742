"""Tables as terminal text, Markdown, LaTeX or CSV. What is in a box stays text."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from rich.cells import cell_len

from causalboard.reporting.latex import as_latex
from causalboard.reporting.layout import Box, Table, sentences
from causalboard.reporting.tex import printable
from causalboard.reporting.words import marked
from causalboard.scoring.marks import Mark


def render(tables: Sequence[Table], form: str) -> str:
    """What several tables share is said once, under the last."""
    if form == "csv":
        return as_csv(*flat(tables))
    left_out = _once(table.left_out for table in tables)
    if form == "latex":
        comments = [f"% {printable(note)}\n" for note in left_out]
        return "\n".join(map(as_latex, tables)) + "".join(comments)
    keys = _once(sentences(table.key) for table in tables if not table.for_print)
    closing = [*left_out, *keys, *_once(table.legend for table in tables)]
    if form == "markdown":
        return "\n".join([*map(_as_markdown, tables), *(f"{markdown_text(n)}\n" for n in closing)])
    last = "".join(f"{printable(note)}\n" for note in closing)
    return "\n".join(filter(None, [*map(_as_text, tables), last]))


def flat(tables: Sequence[Table]) -> tuple[list[str], list[Mapping[str, object]]]:
    """The columns and rows of a CSV file, or of a frame."""
    if tables and not tables[0].fields:
        header = [column.title for column in tables[0].columns]
        rows = [list(map(_in_full, row)) for row in tables[0].rows]
        return header, [dict(zip(header, row, strict=True)) for row in rows]
    fields = _once(table.fields for table in tables)
    last = [name for name in fields if tables[0].for_print and name in tables[0].fields[-2:]]
    empty = dict.fromkeys([*(name for name in fields if name not in last), *last], math.nan)
    return list(empty), [{**empty, **record} for table in tables for record in table.records]


def warnings_of(tables: Sequence[Table]) -> list[str]:
    """What a reader of the flat rows must know."""
    return _once([*(one.checks for one in tables), *(one.left_out for one in tables)])


def notes_of(tables: Sequence[Table]) -> list[str]:
    """All that a CSV file has no room for."""
    own = [
        [f"{table.title.partition(': ')[0]}: {note}" if tables[1:] else note for note in notes]
        for table in tables
        for notes in (table.verdict, table.notes)
    ]
    return _once([*own, *(sentences(table.key) for table in tables), warnings_of(tables)])


def _once(groups: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(text for group in groups for text in group))


def _in_full(box: Box) -> str:
    return marked(box.words, [*filter(None, [box.flag]), *(mark.in_full for mark in box.marks)])


def _marked(table: Table, text: str, marks: Sequence[Mark]) -> str:
    if table.for_print:
        return f"{text} ({','.join(table.letters[mark] for mark in marks)})" if marks else text
    return marked(text, [mark.text for mark in marks])


def _box(table: Table, box: Box, escape: Callable[[str], str] = str, best: str = "{}*") -> str:
    text = {"best": best, "tied": "{}†", "": "{}"}[box.lead].format(escape(box.words))
    return text + escape(_marked(table, f" ({box.flag})" if box.flag else "", box.marks))


def _notes(table: Table, best: str) -> list[str]:
    footnotes = [f"({letter}) {mark.explained}" for mark, letter in table.letters.items()]
    opening = [*table.on_leads(best), *footnotes] if table.for_print else []
    return [*opening, *table.notes, *table.checks]


def _as_text(table: Table) -> str:
    header = [_marked(table, column.title, column.marks) for column in table.columns]
    boxes = [[_box(table, box) for box in row] for row in [*table.rows, *table.footer]]
    rows = [list(map(printable, row)) for row in [header, *boxes]]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def line(row: Sequence[str]) -> str:
        cells = []
        for text, column, width in zip(row, table.columns, widths, strict=True):
            gap = " " * (width - cell_len(text))
            # In print, marks must push no figure out of line.
            cells.append(text + gap if column.is_text or table.for_print else gap + text)
        return "  ".join(cells)

    heading, *body = map(line, rows)
    lines = [table.title, *table.verdict, heading, "─" * cell_len(heading), *body]
    return "".join(f"{printable(one).rstrip()}\n" for one in [*lines, *_notes(table, "*")])


def markdown_text(text: str) -> str:
    text = re.sub(r"&(?=[#\w])", "&amp;", printable(text))  # only what could start an entity
    text = text.replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"[\\`*|$~]|\](?=\()|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def _as_markdown(table: Table) -> str:
    header = [markdown_text(_marked(table, one.title, one.marks)) for one in table.columns]
    rule = [":--" if one.is_text or table.for_print else "--:" for one in table.columns]
    rows = [
        [_box(table, box, markdown_text, "**{}**") for box in row]
        for row in [*table.rows, *table.footer]
    ]
    title = markdown_text(table.title)
    paragraphs = [
        title if table.for_print else f"**{title}**",
        *map(markdown_text, table.verdict),
        "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows]),
        *map(markdown_text, _notes(table, "Bold")),
    ]
    return "\n\n".join(paragraphs) + "\n"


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
