"""The first page: a leaderboard for each kind of problem."""

from collections.abc import Sequence
from dataclasses import dataclass

from causalboard.records import Kind
from causalboard.reporting.site import plots
from causalboard.reporting.site.charts import Chart
from causalboard.scoring.board import Board, Figure, Row
from causalboard.scoring.measures import rate_for
from causalboard.scoring.ranking import Standing, overall

KINDS: dict[Kind, str] = {
    "pair": "Cause-effect pairs",
    "samples": "Graphs",
    "views": "Graphs from paired views",
    "segments": "Graphs from segments",
}
SORTING_CONTROLS = ("var-sort", "r2-sort", "random")


@dataclass(frozen=True)
class Section:
    kind: Kind
    title: str
    metric: str
    standings: list[Standing]
    methods: list[str]  # the ranked ones first
    boards: list[tuple[Board, dict[str, Row]]]  # rows by method
    charts: list[Chart]

    @property
    def ranked_boards(self) -> list[tuple[Board, dict[str, Row]]]:
        return [(board, rows) for board, rows in self.boards if board.series.ranked]

    @property
    def sorting(self) -> list[tuple[Board, dict[str, Row]]]:
        """The datasets on which var-sort was ranked, the most sortable first."""
        ran = [(b, rows) for b, rows in self.ranked_boards if "var-sort" in rows and b.sortability]
        return sorted(ran, key=lambda both: -both[0].sortability["var"])


def sections(boards: Sequence[Board], styles: plots.Styles) -> list[Section]:
    found = []
    for kind, title in KINDS.items():
        if own := [board for board in boards if board.series.kind == kind]:
            cells = [row.cell for board in own for row in board.rows]
            metric = rate_for(kind)
            standings = overall(cells, metric)
            ranked = [standing.cells[0].entry.label for standing in standings]
            others = sorted({cell.entry.label for cell in cells} - set(ranked))
            rows = [(board, {row.cell.entry.label: row for row in board.rows}) for board in own]
            points = [(s.cells[0], Figure(s.value, s.low, s.high), s.seconds) for s in standings]
            charts = plots.against_time(metric, points, styles)
            found.append(Section(kind, title, metric, standings, ranked + others, rows, charts))
    return found
