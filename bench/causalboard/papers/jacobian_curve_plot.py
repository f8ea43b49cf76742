"""MCC against training steps, beside the ends of the authors' logged runs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from causalboard.papers.jacobian import PAPER_BATCH, TABLES
from causalboard.papers.jacobian_curves import TABLE, Curve, logged_mccs
from causalboard.papers.verdicts import ROUNDING
from causalboard.plotting.saving import save
from causalboard.plotting.style import FAINT, GREY, INK, Pen, house_style

FILE = "jacobian-training.png"
_TABLE = TABLES[TABLE]
_LAST_SHARE = 0.2  # of the steps, over which the caption gives the rise
_SAME, _OTHERS = 1.2, 1.3  # where the logged runs stand, in multiples of the last step


def draw(curves: Sequence[Curve], folder: Path) -> dict[str, str]:
    """Write the figure, and return its file name with its caption."""
    with house_style():
        save(chart(curves), folder / FILE)
    return {FILE: caption(curves)}


def caption(curves: Sequence[Curve]) -> str:
    opening = (
        "MCC against training steps. Lines are measured: the authors' network on their weight "
        f"matrices. Dots are recomputed: the ends of their logged runs, with batches of "
        f"{PAPER_BATCH:,}; the logs hold neither the course of a run nor its length. The band is "
        "their range on the same matrix. MCC rises in jumps, so even a flat line below it may only "
        "lack steps. The lines use a sample of the rows, and can end a little off the table's MCC."
    )
    return " ".join([opening, *map(_ending, curves)])


def _ending(curve: Curve) -> str:
    logged, last = logged_mccs(curve.row, curve.matrix), curve.mcc[-1]
    text = (
        f"On {curve.row}, matrix {curve.matrix}, ours ends at {last:.3f} and theirs at "
        f"{min(logged):.3f} to {max(logged):.3f}"
    )
    last_below = curve.steps[curve.mcc < min(logged) - ROUNDING].max(initial=-1)
    if (later := curve.steps[curve.steps > last_below]).size:
        return f"{text}; from step {later[0]:,} on, it is at most {ROUNDING} below their worst."
    span = round(_LAST_SHARE * curve.steps[-1])
    change = last - np.interp(curve.steps[-1] - span, curve.steps, curve.mcc)
    return f"{text}; its last {span:,} steps changed it by {change:+.3f}."


def chart(curves: Sequence[Curve]) -> Figure:
    """A row of panels for each d that has a curve."""
    sizes = sorted({_TABLE.rows[curve.row]["d"] for curve in curves})
    figure = Figure(figsize=(5, 1.6 * len(sizes) + 0.6), layout="constrained")
    grid = figure.subplots(len(sizes), 2, sharex=True, sharey=True, squeeze=False)
    methods = sorted({curve.method for curve in curves})
    pens = {method: Pen.numbered(number) for number, method in enumerate(methods)}
    end = max(int(curve.steps[-1]) for curve in curves)
    for d, pair in zip(sizes, grid, strict=True):
        for mixing, axes in zip(("linear", "nonlinear"), pair, strict=True):
            row = f"{mixing} d={d}"
            _panel(axes, row, [curve for curve in curves if curve.row == row], pens, end)
        pair[0].set_ylabel("MCC")
    for axes in grid[-1]:
        axes.set_xlabel("steps")
    handles = {
        label: handle
        for axes in grid.flat
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(handles.values(), handles.keys(), loc="outside lower center", ncols=1)
    return figure


def _panel(axes: Axes, row: str, curves: Sequence[Curve], pens: dict[str, Pen], end: int) -> None:
    for curve in curves:
        pen, label = pens[curve.method], f"measured: {curve.method}"
        axes.plot(curve.steps, curve.mcc, color=pen.colour, dashes=pen.dashes, label=label)
    trained = {curve.matrix for curve in curves}
    for matrix in range(1, (_TABLE.matrices or 0) + 1):
        logged = logged_mccs(row, matrix)
        if matrix in trained:
            axes.axhspan(min(logged), max(logged), color=FAINT, linewidth=1, zorder=0)
            place, colour, marker, which = _SAME, INK, "o", "the same matrix"
        else:
            place, colour, marker, which = _OTHERS, GREY, "x", "their other matrices"
        label = f"recomputed: the authors' runs on {which}"
        axes.plot([place * end] * len(logged), logged, marker, color=colour, ms=2.5, label=label)
    if not curves:
        axes.text(end / 2, 0.5, "not trained", color=GREY, ha="center")
    ticks = np.linspace(0, end, 3).round()
    axes.set_xticks(
        [*ticks, (_SAME + _OTHERS) / 2 * end],
        [*(f"{tick:,.0f}" for tick in ticks), "logs"],
    )
    axes.set(title=row, xlim=(0, 1.37 * end), ylim=(0, 1.04))
