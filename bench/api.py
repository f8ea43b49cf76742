"""The commands as Python functions."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from causalboard import defaults, store
from causalboard.errors import InputError
from causalboard.registry import Named
from causalboard.reporting import tables
from causalboard.scoring.board import USUAL, Board, boards
from causalboard.scoring.cells import Cell, group, select
from causalboard.scoring.measures import Against, Protocol, Rules

if TYPE_CHECKING:
    import pandas as pd

Folder: TypeAlias = str | os.PathLike[str]


def _several(given: object) -> list[Any]:
    return list(given) if isinstance(given, Sequence) and not isinstance(given, str) else [given]


def _path(folder: Folder | None) -> Path | None:
    return None if folder is None else Path(folder)


def _frame(found: Sequence[Board]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(tables.flat_rows(found), columns=tables.COLUMNS)


def run(
    suite: str | None = None,
    *,
    methods: Named | Sequence[Named] = (),
    datasets: Named | Sequence[Named] = (),
    results: Folder = defaults.RESULTS,
    limit: int | None = None,
    seeds: int | None = None,
    seed: int = 0,
    repeats: int | None = None,
    force: bool = False,
    retry_failed: bool = False,
    jobs: int | None = None,
    timeout: float = defaults.TIMEOUT,
    memory: float = defaults.MEMORY,
    scheduler: str | None = None,
    data_dir: Folder | None = None,
) -> "pd.DataFrame":
    """Run what is not stored yet, and return the table of these methods on these datasets.

    A method or dataset is named as on the command line, or is the function itself.
    """
    from causalboard.runner.plan import make_plan
    from causalboard.runner.session import Settings, carry_out
    from causalboard.suites import blocks_for

    settings = Settings(jobs, timeout, memory, scheduler, force, retry_failed)
    counts = {"limit": limit, "seeds": seeds, "repeats": repeats}
    blocks = blocks_for(suite, _several(methods), _several(datasets), **counts)
    plan = make_plan(blocks, seed, _path(data_dir))
    stored = carry_out(plan, Path(results), settings).results
    entries, series = [m.entry for m in plan.methods], [d.series for d in plan.datasets]
    return _frame(boards(group(stored, entries, series, limit), USUAL))


def scored(
    results: Path,
    methods: Sequence[str],
    datasets: Sequence[str],
    metrics: Sequence[str],
    rules: Rules,
    limit: int | None,
    *,
    ranked: bool = True,
) -> list[Board]:
    cells: list[Cell] = select(store.load(results), methods, datasets, limit)
    if not cells:
        raise InputError(f"{results} holds no finished task of these methods on these datasets.")
    if found := boards(cells, metrics, rules, ranked=ranked):
        return found
    raise InputError(f"These results do not have what {' or '.join(metrics)} needs.")


def table(
    results: Folder = defaults.RESULTS,
    *,
    methods: str | Sequence[str] = (),
    datasets: str | Sequence[str] = (),
    metrics: str | Sequence[str] = USUAL,
    protocol: Protocol = "blind",
    truth: Against = "dag",
    limit: int | None = None,
) -> "pd.DataFrame":
    """Stored results: the columns of `causalboard table --format csv`, with `rank` and `note`."""
    names = _several(methods), _several(datasets), _several(metrics)
    return _frame(scored(Path(results), *names, Rules(protocol, truth), limit))


def compare(
    base: Folder,
    new: Folder,
    *,
    results: Folder = defaults.RESULTS,
    methods: str | Sequence[str] = (),
    datasets: str | Sequence[str] = (),
    tolerance: float = 0.0,
    significant: bool = False,
    max_slowdown: float | None = None,
) -> "pd.DataFrame":
    """One row for each check of NEW against BASE; the column `regression` is the verdict."""
    import pandas as pd

    from causalboard.tracking import gate, sides

    pairings = sides.pairings(
        str(base), str(new), Path(results), _several(methods), _several(datasets)
    )
    return pd.DataFrame(
        gate.judge(
            pairings, tolerance=tolerance, significant=significant, max_slowdown=max_slowdown
        )
    )


def report(
    results: Folder = defaults.RESULTS, out: Folder | None = None, *, data_dir: Folder | None = None
) -> Path:
    """Write the site, and return the path of its first page."""
    from causalboard.reporting.site.build import write_site

    folder = Path(results)
    return write_site(
        store.load(folder), folder, Path(out or folder / defaults.SITE), _path(data_dir)
    )
