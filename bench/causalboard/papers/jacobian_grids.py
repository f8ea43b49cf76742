"""The Jacobian paper's tables, with published, recomputed and measured rows under an answer."""

from collections.abc import Sequence

from causalboard.papers.jacobian import PAPER, TABLES
from causalboard.papers.jacobian_answer import answer
from causalboard.papers.jacobian_lines import HEADINGS, lines_of_row
from causalboard.papers.jacobian_notes import notes
from causalboard.reporting.layout import Table
from causalboard.scoring.cells import Cell


def grids(name: str, cells: Sequence[Cell]) -> list[Table]:
    table = TABLES[name]
    blocks = {row: lines_of_row(name, row, cells) for row in table.rows}
    rows = []
    for row, block in blocks.items():
        for number, line in enumerate(block):
            setting = f"{row}, {table.rows[row]['weights']} weights" if number == 0 else ""
            texts = [line.texts.get(column, "") for column in table.columns]
            rows.append([setting, line.source, *texts, line.runs])

    lines = [line for block in blocks.values() for line in block]
    header = ["Data", "Source", *(HEADINGS[column] for column in table.columns), "Runs"]
    return [
        Table.of_words(
            f"{PAPER}, {table.title}",
            header,
            rows,
            notes(name, lines),
            text_columns=(0, 1),
            verdict=answer(name, lines),
        )
    ]
