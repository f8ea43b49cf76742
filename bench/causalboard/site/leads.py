"""Who leads a track, by how much, and whether the paired test can tell."""

import math
from collections.abc import Sequence
from enum import StrEnum

from causalboard.metrics import registered
from causalboard.reporting import wording
from causalboard.reporting.words import number, title
from causalboard.scoring.standings import Standing, Standings
from causalboard.site import evidence

_NAMED = 3


class Gap(StrEnum):
    AHEAD = "significantly ahead"
    LEVEL = "no significant difference"
    BEHIND = "significantly behind"
    UNTESTABLE = "too few problems to test"


def ranked(standings: Standings, *, controls: bool) -> list[Standing]:
    return [row for row in standings.rows if row.place and row.method.control == controls]


def best_control(standings: Standings) -> Standing | None:
    return next(iter(ranked(standings, controls=True)), None)


def gain(row: Standing, standings: Standings) -> float:
    """How far a figure is on the way from the best control's (0) to a perfect one (1).

    It is NaN without a control, or where that is perfect.
    """
    if not (control := best_control(standings)):
        return math.nan
    perfect = 0.0 if registered.named(standings.metric).lower_is_better else 1.0
    way = perfect - control.figure.value
    return round((row.figure.value - control.figure.value) / way, 9) if way else math.nan


def gap(row: Standing, other: Standing) -> Gap:
    """Of two ranked rows."""
    assert row.place
    assert other.place
    if not row.place.testable:
        return Gap.UNTESTABLE
    if other.method.label in row.place.tied_with:
        return Gap.UNTESTABLE if row.place.short_of_power else Gap.LEVEL
    return Gap.AHEAD if row.place.rank < other.place.rank else Gap.BEHIND


def summary(standings: Standings) -> list[str]:
    methods, controls = ranked(standings, controls=False), ranked(standings, controls=True)
    if not methods:
        return ["No method is ranked here yet."]
    if standings.track and standings.track.case_study:
        return [*wording.on_power(standings), *on_missing_rivals(standings)]
    first, metric = methods[0], standings.metric
    opening = (
        f"has the best figure of the {len(methods)} methods"
        if len(methods) > 1
        else "alone is ranked"
    )
    figure = f"{title(metric)} {number(first.figure.value, metric)}"
    whose = ", which is ours," if first.method.label in evidence.our_methods([standings]) else ""
    sentences = [f"{first.method.label}{whose} {opening}: {figure}."]
    if first.marks:
        sentences.append(
            f"Mind its marks ({'; '.join(m.in_full.rstrip('.') for m in first.marks)})."
        )
    if len(methods) > 1:
        sentences.append(_over_rivals(first, methods[1:]))
    sentences += on_missing_rivals(standings)
    if not controls:
        return [*sentences, "No control has run the whole track, so there is no margin to give."]
    return [*sentences, _over_control(first, controls[0], metric)]


def on_missing_rivals(standings: Standings) -> list[str]:
    members = standings.track.unmeasured if standings.track else []
    if not (missing := [label for label in members if label not in standings.complete]):
        return []
    return [f"Of its field, {_some(missing)} must still run, so ranks may move."]


def _some(labels: Sequence[str]) -> str:
    more = f" and {len(labels) - _NAMED} more" if len(labels) > _NAMED else ""
    return f"{', '.join(labels[:_NAMED])}{more}"


def _over_rivals(first: Standing, rivals: Sequence[Standing]) -> str:
    if any(gap(first, rival) == Gap.UNTESTABLE for rival in rivals):
        return "The problems are too few to test its lead."
    level = [row.method.label for row in rivals if gap(first, row) == Gap.LEVEL]
    if not level:
        return "Its lead over every other ranked method is significant."
    return f"Its lead over {_some(level)} is not significant."


def _over_control(first: Standing, control: Standing, metric: str) -> str:
    assert first.place
    assert control.place
    margin = number(abs(first.figure.value - control.figure.value), metric)
    side = "behind" if control.place.rank < first.place.rank else "ahead of"
    verdict = {Gap.LEVEL: "is not significant", Gap.UNTESTABLE: "cannot be tested"}
    return (
        f"It is {margin} {side} the best control, {control.method.label} "
        f"({number(control.figure.value, metric)}), and that margin "
        f"{verdict.get(gap(first, control), 'is significant')}."
    )
