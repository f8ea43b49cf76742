"""The two papers' tables, with our figures beside theirs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from causalboard.papers import gplvm, jacobian, reproduction
from causalboard.papers.reproduction import Written
from causalboard.registry.methods import find_method
from causalboard.reporting.bibliography import reference
from causalboard.reporting.layout import Column, Table
from causalboard.site.commands import command
from causalboard.site.contents import Contents
from causalboard.site.sections import Section, with_its_prose
from causalboard.site.templating import Page

_TO_MAKE = "To make it: "

# As the Jacobian paper defines them.
_MEANINGS = {
    "MCC": "The mean absolute correlation of estimated and true sources. Higher is better.",
    "Acc": "The share of the graph's matrix that agrees with the truth's. Higher is better.",
    "Acc (HSIC)": "The same, for the graph that independence tests give.",
    "Acc_π": "The share of pairs of columns that are in the right order. Higher is better.",
    "π": "The share of runs that gave an order.",
    "SHD": "The share of the graph's matrix that is wrong. Lower is better.",
}


def pages(site: Contents, out: Path) -> Iterator[Page]:
    """The tables' own files and figures go straight to `out`, as `reproduce` writes them."""
    by_method = defaultdict(list)
    cells = [cell for cell in site.cells if reproduction.is_of_a_paper(cell.dataset)]
    for name in reproduction.NAMES:
        if reproduction.is_measured(name, cells):
            written = reproduction.write(name, cells, out / "papers")
            rebuild = _command(written, site.folder)
            tables = [
                _table(g, f"paper-{name}-{n}", rebuild) for n, g in enumerate(written.grids, 1)
            ]
            by_method["gplvm" if name == gplvm.NAME else jacobian.METHOD].append((written, tables))
    if by_method:
        papers = [(n, reference(find_method(n).record), own) for n, own in by_method.items()]
        yield Page("papers.html", "papers", "The papers’ tables", {"papers": papers})


def _command(written: Written, folder: Path) -> str:
    """That of its notes, which has each method's runs and time limit."""
    notes = (note for table in written.grids for note in table.notes)
    given = (note.removeprefix(_TO_MAKE) for note in notes if note.startswith(_TO_MAKE))
    return next(given, command(folder, "reproduce", written.name))


def _table(table: Table, name: str, rebuild: str) -> Section:
    """Of two columns that name a row, the first becomes a heading over its group of rows."""
    header, start = (
        [one.title for one in table.columns],
        sum(one.is_text for one in table.columns) - 1,
    )
    records, group = [], ""
    for first, *rest in table.words:
        group = first or group  # the table leaves out a name that is repeated
        records.append(dict(zip(header, [group, *rest], strict=True)))
    figures = [Column(title, _MEANINGS.get(title, "")) for title in header[start + 1 :]]
    shown = replace(
        table,
        columns=[table.columns[start], *figures],
        rows=[row[start:] for row in table.rows],
        notes=[note for note in table.notes if not note.startswith(_TO_MAKE)],
    )
    return Section(
        name,
        shown,
        rebuild,
        download=with_its_prose(replace(table, fields=header, records=records)),
        headings={n: row[0].text for n, row in enumerate(table.rows) if start and row[0].text},
        is_folded=True,
    )
