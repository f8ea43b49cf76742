"""Whether causalboard's own kernels and commands got slower over commits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from causalboard.plotting.data import Point
from causalboard.reporting.layout import BLANK, Box, Column, Table
from causalboard.reporting.words import duration, plural
from causalboard.site.addresses import file_stem
from causalboard.site.asv_tables import asv_tables
from causalboard.site.charts import Chart
from causalboard.site.commands import command
from causalboard.site.contents import Contents
from causalboard.site.sections import Section, with_its_prose
from causalboard.site.templating import Page
from causalboard.tracking import speed
from causalboard.tracking.speed import Commit, History, Ratio, Verdict

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_UNFOLDED = 2  # the first parts, which are the Jacobian and Sinkhorn kernels
_WIDTH = 3.6  # inches
_FLAGGED = f"{speed.FLAGGED - 1:.0%} or more"
_MEASURED = f"Measured CPU time. Brackets hold a {speed.CONFIDENCE:.0%} interval."
_RULE = (
    f"{_MEASURED} “Slower” is a rise of {_FLAGGED} whose interval lies above "
    f"1, and “faster” the reverse. “No change” rules out a rise of {speed.CAUGHT - 1:.0%}."
)


@dataclass(frozen=True)
class ShownPart:
    history: History
    finding: str
    chart: Chart | None
    table: Section | None


def pages(site: Contents) -> Iterator[Page]:
    histories, others = speed.read(site.folder), asv_tables(site.folder)
    if histories or others:
        parts = [_shown(one, site.folder) for one in histories]
        context = {
            "answer": answer(histories),
            "summary": _summary(histories, site.folder) if histories else None,
            "unfolded": parts[:_UNFOLDED],
            "folded": parts[_UNFOLDED:],
            "others": others,
        }
        yield Page("speed.html", "speed", "Did anything get slower?", context)


def answer(histories: Sequence[History]) -> str:
    """In two sentences: the parts that are slower than they were, and then all the others."""
    if not histories:
        return "This page cannot tell. No two commits have been timed in turns."
    first = min((one.first for one in histories), key=lambda commit: commit.number)
    reach = min((one.reaches for one in histories), key=lambda commit: commit.number)
    span = f"history runs from commit {first.short} to {reach.short} of {reach.day}"
    losses = {one.title: one.loss for one in histories if one.loss}
    if not losses:
        return (
            f"No: none of the {plural(len(histories), 'part')} below measures slower by "
            f"{_FLAGGED}, and a rise of {speed.CAUGHT - 1:.0%} at one commit would show. "
            f"The {span}."
        )
    is_sure = any(ratio.verdict is Verdict.SLOWER for _, ratio in losses.values())
    listed = "; ".join(f"{title} {_loss(*loss)}" for title, loss in losses.items())
    word = "Yes" if is_sure else "Perhaps"
    return f"{word}: {listed}. No other part measures slower by {_FLAGGED}, and the {span}."


def _loss(since: Commit, ratio: Ratio) -> str:
    if ratio.verdict is Verdict.SLOWER:
        return f"takes {ratio.value:.2f} times as long as at commit {since.short}"
    return f"may take up to {ratio.high:.2f} times as long as at commit {since.short}"


def _summary(histories: Sequence[History], folder: Path) -> Section:
    columns = [
        Column("Part", is_text=True),
        Column("Slower than before?", is_text=True),
        Column("Time now"),
        Column("Now over first"),
        *(Column(title, is_text=True) for title in ("First commit", "Last changed", "Reaches")),
    ]
    rows = [
        [
            Box(one.title),
            _loss_box(one),
            Box(duration(one.steps[-1].seconds)) if one.steps else BLANK,
            _ratio_box(one.course[-1]) if one.steps else BLANK,
            Box(one.first.short),
            Box(one.commits[-1].short) if one.steps else BLANK,
            Box(one.reaches.short),
        ]
        for one in histories
    ]
    notes = [
        f"{_MEASURED} “Yes” means that a part is slower now than at an earlier commit, by "
        f"{_FLAGGED} and beyond the interval.",
        "“Time now” depends on the processor and its load on the day. The ratios do far less.",
        "From “Last changed” to “Reaches”, no commit changed a file whose functions the part runs.",
    ]
    table = Table("Each part, now against before", columns, rows, notes)
    download = with_its_prose(replace(table, verdict=[answer(histories)]))
    return Section("speed", table, command(folder, "report"), download)


def _loss_box(history: History) -> Box:
    if not history.loss:
        return Box("no", "" if history.steps else "(code unchanged)")
    since, ratio = history.loss
    size = f"({ratio.value:.2f} times {since.short})"
    if ratio.verdict is Verdict.SLOWER:
        return Box("yes", size, style="bad")
    return Box(ratio.verdict.value, size)


def _ratio_box(ratio: Ratio) -> Box:
    return Box(f"{ratio.value:.2f}", f"[{ratio.low:.2f}, {ratio.high:.2f}]")


def _shown(history: History, folder: Path) -> ShownPart:
    if not history.steps:
        finding = (
            f"No commit from {history.first.short} to {history.reaches.short} changed its code."
        )
        return ShownPart(history, finding, None, None)
    now = f"{duration(history.steps[-1].seconds)}, or {history.course[-1].value:.2f} times"
    finding = f"It takes {now} as long as at {history.first.short}."
    if history.loss and history.loss[0] != history.first:
        finding += f" It {_loss(*history.loss)}."
    name = f"speed-{file_stem(history.name)}"
    points = [
        Point(commit.short, ratio.value, ratio.low, ratio.high)
        for commit, ratio in zip(history.commits, history.course, strict=True)
    ]
    caption = f"Time over that at {history.first.short}, oldest commit first. Bars are intervals."
    chart = Chart.of(name, caption, _over_commits, points)
    table = Section(name, _steps(history), command(folder, "report"))
    return ShownPart(history, finding, chart, table)


def _over_commits(points: Sequence[Point]) -> "Figure":
    from causalboard.plotting.commits import over_commits

    return over_commits(points, _WIDTH)


def _steps(history: History) -> Table:
    columns = [
        Column("Commit", is_text=True),
        Column("Verdict", is_text=True),
        Column("Time over the old"),
        Column("Old commit", is_text=True),
        Column("Changes", "how many commits changed the part's code between the two."),
        Column("Time"),
        Column("Processor", is_text=True),
    ]
    rows = [
        [
            Box(step.commit.short, step.commit.day),
            Box(
                step.ratio.verdict.value,
                style="bad" if step.ratio.verdict is Verdict.SLOWER else "",
            ),
            _ratio_box(step.ratio),
            Box(old.short),
            Box(str(step.changes)),
            Box(duration(step.seconds)),
            Box(step.processor),
        ]
        for old, step in zip(history.commits, history.steps, strict=False)
    ]
    times = "Times move with the processor and its load. Compare by the ratios."
    title = f"{history.title}: each commit against the one timed before, newest first"
    flagged = [
        f"{step.ratio.verdict.value.capitalize()} at {step.commit.short}: “{step.commit.subject}”."
        for step in reversed(history.steps)
        if step.changes == 1 and step.ratio.verdict in (Verdict.SLOWER, Verdict.FASTER)
    ]
    return Table(title, columns, rows[::-1], [*flagged, _RULE, times])
