"""A table as a page shows it: with its key, its downloads and the command that prints it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from causalboard.reporting.formats import flat, render
from causalboard.reporting.layout import Table
from causalboard.reporting.queries import Comparison
from causalboard.reporting.ranked import ranked_table
from causalboard.scoring.standings import Standings
from causalboard.site import fitting
from causalboard.site.addresses import file_stem
from causalboard.site.commands import command

_SHADE = (
    "First, or not significantly behind the first. Where nobody is significantly behind it, "
    "nothing is shaded."
)


@dataclass(frozen=True)
class Section:
    name: str  # of its files
    table: Table
    command: str
    download: Table | None = None  # where that is set out otherwise
    headings: Mapping[int, str] = field(default_factory=dict)  # above the rows of these numbers
    is_folded: bool = False  # its key and notes open on request, and its header stays in view

    def file(self, form: str) -> str:
        return render([self.download or self.table], form)

    @property
    def is_tight(self) -> bool:
        return fitting.is_tight(self.table)

    @property
    def blocks(self) -> list[list[int]]:
        """The names come first in each, so that they can stay in view."""
        return fitting.blocks(self.table)

    @property
    def key(self) -> dict[str, str]:
        """The meaning of each column, shade and mark that the notes do not give."""
        table = self.table
        key = {
            column.title: column.meaning
            for column in table.columns
            if column.meaning and f"{column.title}: {column.meaning}" not in table.notes
        }
        if any(box.style == "leads" for row in table.rows for box in row):
            key["Shaded"] = _SHADE
        if table.for_print:  # its columns' marks are footnotes
            key |= {table.letters[m]: m.explained for one in table.columns for m in one.marks}
        return key | table.key


def with_its_prose(table: Table) -> Table:
    """For download. A CSV file has no place for the answer and the notes but its first row."""
    fields, (first, *others) = flat([table])
    prose = {"Answer": " ".join(table.verdict), "Notes": " ".join(table.notes)}
    records = [{**first, **prose}, *({**one, **dict.fromkeys(prose, "")} for one in others)]
    return replace(table, fields=[*fields, *prose], records=records)


def of_track(comparison: Comparison, name: str, folder: Path, *options: str) -> Section:
    """`name` is the track's, as it is typed. The command names its version, and so keeps true."""
    track = comparison.first.track
    assert track
    stem = "-".join(["track", file_stem(name), *(option.strip("-") for option in options)])
    rebuild = command(folder, "table", "--track", track.label, *options)
    return Section(stem, comparison.tables[0], rebuild)


def of_dataset(
    standings: Standings, folder: Path, left_out: Sequence[str] = (), *, as_run: bool = False
) -> Section:
    """`as_run` says that it may be cut to the first problems, as `run --limit` does."""
    label, truth = standings.datasets[0].label, standings.rules.truth
    options = [word for metric in standings.metrics for word in ("--metric", metric)]
    if truth != "dag":
        options += ["--truth", truth]
    if as_run:
        last = max(problem.index for cell in standings.cells for problem in cell.problems)
        options += ["--seed", str(standings.seed), "--limit", str(last + 1)]
    rebuild = command(folder, "table", "-d", label, *options)
    return Section(
        f"dataset-{file_stem(label)}-{truth}", ranked_table(standings, left_out), rebuild
    )
