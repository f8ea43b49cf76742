"""The methods, datasets and suites that can be named."""

from typing import Literal

from causalboard.declare import MethodFacts
from causalboard.plugins import lookup
from causalboard.plugins.inspection import Description
from causalboard.reporting.grids import Grid
from causalboard.suites import built_in_suites, read_suite


def listing(what: Literal["methods", "datasets", "suites"]) -> Grid:
    if what == "suites":
        rows = [[name, read_suite(name).description] for name in built_in_suites()]
        return Grid("Suites", ["Name", "What it runs"], rows, text_columns=range(2))
    rows = [[name, _kind(one), _defaults(one)] for name, one in lookup.built_in(what).items()]
    rows += [[name, "plug-in", point.value] for name, point in lookup.entry_points(what).items()]
    return Grid(what.capitalize(), ["Name", "Kind", "Parameters"], rows, text_columns=range(3))


def _kind(description: Description) -> str:
    facts = description.facts
    if isinstance(facts, MethodFacts):
        return f"{facts.takes} -> {facts.returns}" + " (control)" * facts.control
    return f"generator of {facts.count}" if facts and facts.count else "collection"


def _defaults(description: Description) -> str:
    """Each default, followed by the other choices."""
    return ", ".join(
        f"{p.name}="
        + "|".join(str(value).lower() for value in dict.fromkeys([*p.default, *p.choices]))
        for p in description.parameters
        if p.default and p.name not in ("seed", "data_dir")
    )
