"""Which parameters and versions count in an id, so that a later release changes few."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from causalboard.registry.installed import Group
from causalboard.registry.lookup import Found
from causalboard.registry.parameters import Value

# Where the answers of one setting of a built-in method changed, and those of its others did not.
_REVISIONS = {
    ("jacobian-nlica", "preset", "mlp"): 2,
    ("jacobian-nlica", "preset", "paper"): 2,
}


@cache
def _always_counted() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("format-1-parameters.toml").read_text("utf-8"))


def counted(group: Group, name: str, found: Found, values: Mapping[str, Value]) -> dict[str, Value]:
    """Those away from their defaults. For a user's function all count, as its code does."""
    if found.code_digest:
        return dict(values)
    always = _always_counted()[group].get(name, [])
    defaults = {parameter.name: parameter.default for parameter in found.description.parameters}
    return {
        key: value
        for key, value in values.items()
        if key in always or (value,) != defaults.get(key)
    }


def revision_text(name: str, found: Found, values: Mapping[str, Value]) -> str:
    """What follows a method's version under these settings, such as ".2"."""
    return "".join(
        f".{revision}"
        for (method, parameter, value), revision in _REVISIONS.items()
        if name == method and values.get(parameter) == value and not found.code_digest
    )


def version_text(declared: int, code_digest: str) -> str:
    return f"{declared}+{code_digest}" if code_digest else str(declared)
