"""One method's rows of all tracks and datasets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from causalboard import outputs
from causalboard.reporting import words
from causalboard.reporting.times import notes_on_times
from causalboard.scoring.board import Board, Row
from causalboard.scoring.standings import Standing, Standings
from causalboard.site import addresses, leads, tabular
from causalboard.site.commands import command
from causalboard.site.leads import Gap
from causalboard.site.tabular import COSTS, INTERVALS, RANK, Box, Column, Table


@dataclass(frozen=True)
class Entry:
    """The method on one track."""

    standings: Standings
    row: Standing

    @property
    def to_control(self) -> Gap | None:
        controls = leads.ranked(self.standings, controls=True)
        if not controls or not self.row.place or self.row.method.control:
            return None
        return leads.gap(self.row, controls[0])

    @property
    def is_strong(self) -> bool:
        return self.standings.leads(self.row) and self.to_control == Gap.AHEAD

    @property
    def weakness(self) -> str:
        if self.row.unranked:
            return self.row.unranked if self.row.failed else ""
        return {
            Gap.LEVEL: "not significantly ahead of the best control",
            Gap.BEHIND: "significantly behind the best control",
        }.get(self.to_control or Gap.AHEAD, "")


def on_tracks(label: str, entries: Sequence[Entry], folder: Path) -> Table:
    rows = []
    for entry in entries:
        track, row = entry.standings.track, entry.row
        name = Box(track.name, link=addresses.of_track(track.name), marks=row.marks)
        field = sum(other.place is not None for other in entry.standings.rows)
        rows.append(
            [
                replace(name, style="leads") if entry.standings.leads(row) else name,
                tabular.rank_box(row.place),
                tabular.figure_box(row.figure, track.metric),
                Box(words.title(track.metric)),
                Box(str(field), key=field),
                Box(entry.to_control) if entry.to_control else tabular.BLANK,
                *tabular.cost_boxes(row.tasks, row.failed, row.seconds, row.method),
            ]
        )
    columns = [
        Column("Track", best="name", is_text=True),
        RANK,
        Column("Figure"),
        Column("Metric", is_text=True),
        Column("Field", "The methods and controls that are ranked there.", "high"),
        Column(
            "Against the best control", "A control is a baseline that discovers nothing.", "", True
        ),
        *COSTS,
    ]
    return Table(
        name=f"method-{addresses.file_stem(label)}-tracks",
        title=f"{label} on the tracks",
        columns=columns,
        rows=rows,
        command=command(folder, "report"),
        notes=[
            INTERVALS,
            *_on_metrics([entry.standings.track.metric for entry in entries]),
            *notes_on_times(cell for entry in entries for cell in entry.row.cells),
        ],
    )


def on_datasets(label: str, scored: Sequence[tuple[Board, Row]], folder: Path) -> Table:
    rows = []
    for board, row in scored:
        dataset, metric, cell = board.dataset, board.metrics[0], row.cell
        name = Box(dataset.label, link=addresses.of_dataset(dataset.label), marks=row.marks)
        rank = tabular.rank_box(row.place)
        truth = outputs.known()[board.rules.truth].title
        rows.append(
            [
                replace(name, style="leads") if board.leads(row) else name,
                replace(rank, small="(too few to test)")
                if row.place and not row.place.testable
                else rank,
                Box(words.title(metric), "" if dataset.kind == "pair" else f"({truth})"),
                tabular.figure_box(row.figures.get(metric), metric),
                *tabular.cost_boxes(len(cell.tasks), cell.failed, cell.seconds, cell.method),
            ]
        )
    first = Column("Dataset", best="name", is_text=True)
    metric_column = Column("Metric", "In brackets is the kind of truth.", is_text=True)
    return Table(
        name=f"method-{addresses.file_stem(label)}-datasets",
        title=f"{label} on each dataset",
        columns=[first, RANK, metric_column, Column("Figure"), *COSTS],
        rows=rows,
        command=command(folder, "report"),
        notes=[
            INTERVALS,
            *_on_metrics([board.metrics[0] for board, _ in scored]),
            *notes_on_times(row.cell for _, row in scored),
        ],
    )


def _on_metrics(metrics: Sequence[str]) -> list[str]:
    columns = map(tabular.metric_column, dict.fromkeys(metrics))
    return [f"{column.title}: {column.meaning}" for column in columns]
