"""Each dataset's standings, on the problems that most methods ran."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from causalboard.metrics import registered
from causalboard.registry import tracks
from causalboard.registry.installed import built_in
from causalboard.scoring import ranking
from causalboard.scoring.cells import Cell, by_dataset
from causalboard.scoring.figures import NO_FIGURE, figures_of
from causalboard.scoring.marking import marks_of
from causalboard.scoring.marks import Kind
from causalboard.scoring.measures import BLIND, Rules
from causalboard.scoring.standings import Standing, Standings, placed
from causalboard.scoring.suspicions import suspicions
from causalboard.scoring.sweeps import swept
from causalboard.store import Results


def on_datasets(
    results: Results,
    cells: Sequence[Cell],
    metrics: Sequence[str],
    rules: Rules = BLIND,
    *,
    tested: bool = True,
) -> list[Standings]:
    """The standings of each dataset that has one of the metrics. Pairs come first."""
    metrics = [registered.named(metric).name for metric in dict.fromkeys(metrics)]
    in_order = sorted(by_dataset(cells), key=lambda own: own[0].dataset.kind != "pair")
    found = (_standings(results, own, metrics, rules, tested) for own in in_order)
    return [standings for standings in found if standings]


def _standings(
    results: Results, cells: list[Cell], metrics: list[str], rules: Rules, tested: bool
) -> Standings | None:
    dataset, usual = cells[0].dataset, ranking.contested(cells)
    is_ranked = rules.protocol == "blind" and dataset.ranked
    fixed = {*built_in("methods"), *(one for track in tracks.every_version() for one in track.also)}
    flattered = swept(results, {dataset.id: usual}, fixed)
    rows = [
        _row(one, usual, metrics, rules, is_ranked, one.method.id in flattered) for one in cells
    ]
    metrics = [metric for metric in metrics if any(metric in row.figures for row in rows)]
    if not metrics:
        return None
    rows = [replace(r, figure=r.figures.get(metrics[0], NO_FIGURE)) for r in rows if r.figures]
    problems = {one.id: one for row in rows for one in row.cells[0].problems}.values()
    known = [problem.sortability for problem in problems if problem.sortability]
    return Standings(
        rows=placed(rows, tested=tested) if is_ranked else rows,
        metrics=metrics,
        rules=rules,
        problems=len(usual),
        dataset=dataset,
        seed=cells[0].problems[0].seed,
        sortability={k: float(np.mean([one[k] for one in known])) for k in ("var", "r2") if known},
    )


def _row(
    whole: Cell,
    usual: frozenset[str],
    metrics: list[str],
    rules: Rules,
    is_ranked: bool,
    is_swept: bool,
) -> Standing:
    marks = list(marks_of(whole.method, whole.dataset, whole.has_lags))
    cell, ran = whole, len(whole.problem_ids)
    if is_ranked and whole.problem_ids > usual:
        cell = whole.on_problems(usual)
        marks.append(Kind.CUT.mark(f"ranked on {len(usual):,} of its {ran:,}"))
    elif whole.problem_ids > usual:
        marks.append(Kind.UNEVEN.mark(f"on {ran:,} problems, where most ran {len(usual):,}"))
    elif whole.problem_ids != usual:
        marks.append(Kind.SUBSET.mark())
    if is_ranked and ranking.fails_too_often([cell]):
        marks.append(Kind.FAILING.mark())
    if is_swept:
        marks.append(Kind.SWEPT.mark())
    if cell.method.is_chance and cell.dataset.kind == "pair" and len(whole.tasks) == ran:
        marks.append(Kind.ONE_DRAW.mark())
    figures = figures_of([cell], metrics, rules)
    return Standing(cells=[cell], figures=figures, marks=marks, suspicions=suspicions([whole]))
