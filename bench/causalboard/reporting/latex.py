"""A table in LaTeX. It needs booktabs alone, and is split where it would overrun the page."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from causalboard.reporting.layout import Box, Table
from causalboard.reporting.tex import tex
from causalboard.scoring.marks import Mark

ARTICLE = 4.75  # inches: the text of a plain article

# Other widths are in digits of \footnotesize.
_AN_INCH = 17
_COLUMN = 52  # of two
_GAP = 2
_MOST_LINES = 42  # of a float: LaTeX cuts off what does not fit on its page
_A_LINE = 100  # characters of prose that take the height of a row
_FRAME = 3  # lines of a tabular that are no rows

Rows: TypeAlias = Sequence[Sequence[Box]]


def as_latex(table: Table) -> str:
    """Floats of a page at most, with the verdict above the first and the notes below the last."""
    footnotes = [rf"$^{{\mathrm{{{k}}}}}$\,{tex(m.explained)}" for m, k in table.letters.items()]
    key = " ".join([*map(tex, [*table.on_leads("Bold"), *table.legend]), *footnotes])
    notes = [tex(note) for note in [*table.notes, *table.checks]]
    pages_of_notes = _pages(notes) if _height(notes) > _MOST_LINES / 2 else []
    beside = [] if pages_of_notes else notes
    prose = _height([key]) + max(_height(table.verdict), _height(beside))
    blocks = _blocks(table)
    floats = _floats(table, blocks, max(_MOST_LINES - prose, _MOST_LINES / 3))
    is_wide = table.inches and max(_width(table, block) for block in blocks) > _COLUMN
    environment = "table*" if is_wide else "table"
    size = r"\footnotesize" if table.for_print else r"\scriptsize"
    lines = []
    bodies = [_body(tabulars, key) for tabulars in floats]
    bodies[0][:0] = (_prose(tex(sentence)) for sentence in table.verdict)
    bodies[-1] += map(_prose, beside)
    bodies += [list(map(_prose, page)) for page in pages_of_notes]
    for body in bodies:
        is_first = body is bodies[0]
        label = rf"\label{{tab:{table.label}}}" if table.label and is_first else ""
        caption = table.title.removesuffix(".") + ("." if is_first else ". Continued.")
        lines += [
            rf"\begin{{{environment}}}" + ("[p]" if bodies[1:] or table.verdict else ""),
            "" if is_first else r"\addtocounter{table}{-1}",
            rf"\caption{{{tex(caption)}}}{label}",
            rf"\smallskip{size}\setlength{{\tabcolsep}}{{{4 if table.for_print else 3}pt}}",
            *body,
            rf"\end{{{environment}}}",
        ]
    return "".join(f"{line}\n" for line in lines if line)


def _body(tabulars: Sequence[str], key: str) -> list[str]:
    centred = "\n\\medskip\n".join(f"\\centerline{{%\n{one}}}" for one in tabulars)
    return [centred + r"\smallskip", *([_prose(key)] if key else [])]


def _height(paragraphs: Sequence[str]) -> float:
    return sum(map(len, paragraphs)) / _A_LINE


def _pages(notes: Sequence[str]) -> list[list[str]]:
    """Long notes get floats of their own."""
    pages: list[list[str]] = [[]]
    for note in notes:
        if pages[-1] and _height([*pages[-1], note]) + len(pages[-1]) > _MOST_LINES:
            pages.append([])
        pages[-1].append(note)
    return pages


def _prose(text: str) -> str:
    return rf"{{\scriptsize\raggedright {text}\par}}\smallskip"


def _floats(table: Table, blocks: Sequence[Sequence[int]], room: float) -> list[list[str]]:
    """The tabulars of each float. Rows with no name stay with the row above them."""
    pieces: list[list[Sequence[Box]]] = [[]]
    for row in table.rows:
        if len(pieces[-1]) + len(table.footer) + _FRAME >= room and row[table.names].text:
            pieces.append([])
        pieces[-1].append(row)
    floats: list[list[str]] = []
    filled = room
    for block in blocks:
        for piece in pieces:
            lines = len(piece) + len(table.footer) + _FRAME
            if filled + lines > room:
                floats.append([])
                filled = 0
            floats[-1].append(_tabular(table, piece, block))
            filled += lines
    return floats


def _blocks(table: Table) -> list[list[int]]:
    """The columns of each tabular: as few as fit, of even length. Each starts with the names."""
    names, rest = range(table.names + 1), range(table.names + 1, len(table.columns))
    blocks = [[*names, *rest]]
    for count in range(2, len(rest) + 1 if table.inches else 0):
        if all(_width(table, block) <= table.inches * _AN_INCH for block in blocks):
            break
        length = -(-len(rest) // count)
        blocks = [[*names, *rest[start : start + length]] for start in range(0, len(rest), length)]
    return blocks


def _width(table: Table, block: Sequence[int]) -> int:
    total = 0
    for number in block:
        column, boxes = table.columns[number], [row[number] for row in [*table.rows, *table.footer]]
        widths = [len(line) + len(column.marks) for line in _heading_lines(column.title)]
        widths += [len(b.words) + len(b.marks) + bool(b.lead) + len(b.flag) for b in boxes]
        total += max(widths, default=0) + _GAP
    return total


def _heading_lines(text: str) -> list[str]:
    """A line for each setting."""
    return [line.strip() for line in re.split(r"(?<=,)|(?=\[)", text) if line]


def _tabular(table: Table, rows: Rows, block: Sequence[int]) -> str:
    """Where a name heads several rows, it gets a line of its own, which saves its width."""
    is_grouped = bool(table.verdict) and not all(row[table.names].text for row in table.rows)
    shown = [number for number in block if not is_grouped or number != table.names]

    def line(row: Sequence[Box]) -> str:
        cells = " & ".join(_cell(table, row[number]) for number in shown) + r" \\"
        if not is_grouped or not (name := row[table.names].text):
            return cells
        return rf"\multicolumn{{{len(shown)}}}{{l}}{{\textbf{{{tex(name)}}}}} \\" + f"\n{cells}"

    columns = [table.columns[number] for number in shown]
    sides = "".join("l" if one.is_text or table.for_print else "r" for one in columns)
    headings = []
    for column in columns:
        parts = _heading_lines(column.title)
        text = r" \\ ".join(map(tex, parts)) + _raised(table, column.marks)
        headings.append(rf"\shortstack[l]{{{text}}}" if parts[1:] else text)
    lines = [rf"\begin{{tabular}}{{{sides}}}", r"\toprule", " & ".join(headings) + r" \\"]
    for part in filter(None, [rows, table.footer]):
        lines += [r"\midrule", *map(line, part)]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _cell(table: Table, box: Box) -> str:
    text = rf"\textbf{{{tex(box.text)}}}" if box.lead == "best" else tex(box.text)
    text += f" {tex(box.small).removeprefix('{}')}" if box.small else ""
    text += _raised(table, box.marks, box.lead == "tied")
    return f"{text} ({tex(box.flag)})" if box.flag else text


def _raised(table: Table, marks: Sequence[Mark], is_tied: bool = False) -> str:
    signs = [r"\dagger"] * is_tied + [rf"\mathrm{{{table.letters[mark]}}}" for mark in marks]
    return f"$^{{{','.join(signs)}}}$" if signs else ""
