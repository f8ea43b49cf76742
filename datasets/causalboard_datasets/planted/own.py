"""Graphs planted in a user's table, to see which method suits data like theirs."""

import logging
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from annotated_types import Ge, Le
from numpy.random import Generator

from causalboard.core.declare import generator
from causalboard.core.errors import InputError
from causalboard.core.notes import CAUSALBOARD, US
from causalboard.core.problems import Problem
from causalboard.files.tables import with_reading_options
from causalboard.files.tables.options import Reading, quoted
from causalboard_datasets.collections.real_tables import RealTable
from causalboard_datasets.planted.choosing import choose, gain_beyond_chance
from causalboard_datasets.planted.problems import CAVEAT, MOST_ROWS, redrawn
from causalboard_datasets.planted.resampling import MOST_DONORS

_FEWEST_ROWS = 50
_FEWEST_UNUSUAL = 10  # cells; with fewer, a redrawn column could be constant
_TRIES = 10


@generator(
    "planted-own",
    made_by=US,
    bibtex=CAUSALBOARD,
    version=2,
    nature="planted",
    caveats=CAVEAT,
    meanings={
        "file": "Your table.",
        "n": f"The number of rows; if none, as many as your table has, up to {MOST_DONORS:,}.",
        "d": "The most columns. A wider table gives each problem a random choice of its own.",
    },
    paired="n",
)
@with_reading_options
def planted_own(
    rng: Generator,
    *,
    file: str,
    n: Annotated[int, Ge(_FEWEST_ROWS), Le(MOST_ROWS)] | None = None,
    d: Annotated[int, Ge(2), Le(100)] = 30,
    **options: Any,
) -> Problem:
    """A table of your own, redrawn under a new known graph for each problem."""
    path = Path(file).expanduser()
    if not path.is_file():
        raise InputError(f"{file}: no such file.")
    status = path.stat()
    reading = Reading(**options, spelling="bracket")
    table = _donors(path, reading, (status.st_ino, status.st_mtime_ns, status.st_size))
    least_gain = gain_beyond_chance(*table.values.shape)
    for _ in range(_TRIES):
        parents = choose(table.values, rng, d, least_gain)
        if any(parents.values()):
            return redrawn(table, parents, n or len(table.values), rng, name="planted graph")
    raise InputError(
        f"{file}: no graph can be planted, since no column explains {least_gain:.0%} of another "
        f"without being nearly its copy. In {len(table.values):,} rows, a weaker edge would be too "
        "faint, or could be chance."
    )


@lru_cache(maxsize=4)  # so that its notes are given once
def _donors(path: Path, reading: Reading, _state_of_file: tuple[int, ...]) -> RealTable:
    from causalboard.files.tables.observations import read_observations  # pandas is slow

    seen = read_observations(path, reading)
    notes = list(seen.notes)

    def without(table: RealTable, unfit: list[bool], reason: str) -> RealTable:
        if any(unfit):
            notes.append(f"Left out {quoted(compress(table.columns, unfit))}: {reason}.")
        return table.with_columns(~np.array(unfit, dtype=bool))

    table = RealTable(seen.samples, seen.columns)
    unordered = [len(seen.levels.get(name, ())) > 2 for name in table.columns]
    table = without(table, unordered, "only numbers and two-valued categories are redrawn")
    complete = ~np.isnan(table.values).any(axis=1)
    if complete.sum() < _FEWEST_ROWS:
        raise InputError(
            f"{path}: has {complete.sum()} complete rows, and planting needs {_FEWEST_ROWS}. "
            f"{reading.excluding(['NAME'])} leaves out a column with many gaps."
        )
    if not complete.all():
        notes.append(f"Left out {(~complete).sum():,} rows with gaps. Planted problems have none.")
    if complete.sum() > MOST_DONORS:
        notes.append(f"{MOST_DONORS:,} of the {complete.sum():,} rows are used.")
    table = RealTable(table.values[complete], table.columns).thinned(MOST_DONORS)
    commonest = [np.unique(column, return_counts=True)[1].max() for column in table.values.T]
    flat = [len(table.values) - count < _FEWEST_UNUSUAL for count in commonest]
    table = without(table, flat, f"fewer than {_FEWEST_UNUSUAL} cells differ from the rest")
    if len(table.columns) < 2:
        raise InputError(" ".join([f"{path}: planting needs two columns of numbers.", *notes]))
    for note in notes:
        logging.getLogger("causalboard").warning("Note: %s", note)
    return table
