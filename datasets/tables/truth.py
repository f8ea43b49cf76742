"""The true graph of a user's table: an edge list or an adjacency matrix, matched by name."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from causalboard.datasets.tables.columns import find, tidy
from causalboard.datasets.tables.formats import read_grid
from causalboard.datasets.tables.grid import as_text, default_names
from causalboard.datasets.tables.header import without_empty
from causalboard.datasets.tables.options import Reading, quoted
from causalboard.errors import InputError, unknown
from causalboard.problems import Matrix

HEADINGS = [("cause", "effect"), ("from", "to"), ("source", "target"), ("parent", "child")]
FORMS = (
    'Give an edge list, with the headings "cause,effect" and a row for each edge, '
    "or a square matrix headed by the column names."
)

Row = tuple[str, list[str]]  # its place, for messages, and its cells


def read_truth(path: Path, columns: Sequence[str], reading: Reading) -> Matrix:
    """`adjacency[i, j]` is 1 where `columns[i]` causes `columns[j]`."""
    grid = read_grid(path, Reading(encoding=reading.encoding, spelling=reading.spelling))
    cells = without_empty(grid.cells)
    if cells.size > 4_000_000:
        raise InputError(f"{path}: is too large to be a graph of {len(columns)} columns. {FORMS}")
    rows = [
        (f"{path}, row {row}", [tidy(cell) for cell in as_text(cells.loc[row])])
        for row in cells.index
    ]
    if grid.names is not None:
        rows.insert(0, (str(path), [tidy(grid.names[position]) for position in cells]))
    if not rows:
        raise InputError(f"{path}: is empty. {FORMS}")
    if _all_numbers(rows) and len(rows) == len(rows[0][1]):  # a matrix without names
        if tuple(columns) != default_names(len(columns)):
            raise InputError(f"{path}: has no names to match with the table's columns. {FORMS}")
        rows.insert(0, (str(path), list(default_names(len(rows)))))

    headed = tuple(cell.lower() for cell in rows[0][1][:2])
    is_matrix = len(rows) > 2 and _all_numbers([(place, row[1:]) for place, row in rows[1:]])
    if is_matrix and (headed not in HEADINGS or find(headed[0], columns)):
        adjacency = _from_matrix(rows, columns)
    else:
        adjacency = _from_edges(rows, columns)
    for column in np.flatnonzero(np.diag(adjacency)):
        raise InputError(f"{path}: {quoted([columns[column]])} causes itself. Remove that edge.")
    return adjacency


def _from_edges(rows: list[Row], columns: Sequence[str]) -> Matrix:
    rows = [(place, [cell for cell in row if cell not in ("->", "-->")]) for place, row in rows]
    first = [cell.lower() for cell in rows[0][1]]
    cause, effect, weight = 0, 1, None
    for tail, head in HEADINGS:
        if tail in first and head in first and not (find(tail, columns) and find(head, columns)):
            cause, effect = first.index(tail), first.index(head)
            weight = first.index("weight") if "weight" in first else None
            # Any other named column might say that an edge is absent, or undirected.
            if others := [cell for cell in first if cell not in ("", "weight", tail, head)]:
                raise InputError(f"{rows[0][0]}: unknown heading {quoted(others)}. {FORMS}")
            rows = rows[1:]
            break
    else:
        if any(any(row[2:]) for _, row in rows):
            raise InputError(f"{rows[0][0]}: cannot tell which cells name an edge. {FORMS}")

    adjacency = np.zeros((len(columns), len(columns)), dtype=int)
    for place, row in rows:
        if len(row) <= max(cause, effect) or not (row[cause] and row[effect]):
            raise InputError(f"{place}: an edge needs two names. {FORMS}")
        edge = _position(place, row[cause], columns), _position(place, row[effect], columns)
        if weight is not None and _number(row[weight]) is None:
            raise InputError(f"{place}: the weight {quoted([row[weight]])} is not a number.")
        adjacency[edge] |= weight is None or _number(row[weight]) != 0
    return adjacency


def _from_matrix(rows: list[Row], columns: Sequence[str]) -> Matrix:
    (top, heading), *body = rows
    size = len(body)
    if len(heading) not in (size, size + 1):
        raise InputError(f"{top}: the matrix is not square. {FORMS}")
    labelled = len(heading) > size
    if labelled:  # R leaves out the corner cell, so its names start one cell early
        heading = heading[1:] if heading[-1] else heading[:-1]
    effects = [_position(top, name, columns) for name in heading]
    causes = effects
    if labelled and not (_all_numbers(body) and not find(body[0][1][0], columns)):
        causes = [_position(place, row[0], columns) for place, row in body]
    for side, positions in (("column", effects), ("row", causes)):
        for position, name in enumerate(columns):
            if positions.count(position) != 1:
                raise InputError(f"{top}: the matrix needs one {side} named {quoted([name])}.")
    adjacency = np.zeros((size, size), dtype=int)
    for cause, (place, row) in zip(causes, body, strict=True):
        weights = [_number(cell) for cell in row[labelled:]]
        if None in weights:
            raise InputError(f"{place}: the matrix holds a cell that is not a number. {FORMS}")
        adjacency[cause, effects] = np.array(weights) != 0
    return adjacency


def _position(place: str, name: str, columns: Sequence[str]) -> int:
    if len(found := find(name, columns)) != 1:
        raise InputError(
            f"{place}: {unknown('column', name, columns)} The truth may name only the columns "
            f"in use. {FORMS}"
        )
    return found[0]


def _all_numbers(rows: list[Row]) -> bool:
    return all(row and all(_number(cell) is not None for cell in row) for _, row in rows)


def _number(cell: str) -> float | None:
    # Only whether a weight is zero matters, so a comma cannot be misread.
    try:
        value = float({"true": "1", "false": "0"}.get(cell.lower(), cell.replace(",", ".")))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
