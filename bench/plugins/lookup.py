"""Finds the function behind a name: built in, in a file, or in another package."""

import importlib
import pkgutil
import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, Literal, TypeAlias

from causalboard.declare import FACTS
from causalboard.errors import InputError, unknown
from causalboard.identity import digest
from causalboard.plugins.code import Code
from causalboard.plugins.inspection import Description, code_in_file, describe
from causalboard.plugins.parameters import parameters_of
from causalboard.runner.worker import SETUP_LIMITS, Failure, Worker

Group: TypeAlias = Literal["methods", "datasets"]


@cache
def built_in(group: Group) -> dict[str, Description]:
    package = importlib.import_module(f"causalboard.{group}")
    found = {}
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        for attribute, value in vars(importlib.import_module(module.name)).items():
            if callable(value) and (facts := getattr(value, FACTS, None)):
                code = Code(module.name, attribute)
                found[facts.name] = Description(code, facts, parameters_of(value))
    return dict(sorted(found.items()))


def entry_points(group: Group) -> dict[str, metadata.EntryPoint]:
    return {point.name: point for point in metadata.entry_points(group=f"causalboard.{group}")}


def split_file(name: str) -> tuple[Path, str] | None:
    """The two parts of `file.py:function`."""
    if name.endswith(".py"):
        raise InputError(f"Name the function too: {name}:FUNCTION.")
    match = re.fullmatch(r"(.+\.py):(\w+)", name)
    return (Path(match[1]).expanduser(), match[2]) if match else None


def shown_name(name: str) -> str:
    """One spelling for a file's function: its path from here, where it lies below."""
    if not (parts := split_file(name)):
        return name
    path = parts[0].resolve()
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else parts[0]
    return f"{shown}:{parts[1]}"


def look_up(group: Group, name: str) -> tuple[Description, str]:
    """The function's description, and a digest of its code unless it is built in."""
    if name in built_in(group):
        return built_in(group)[name], ""
    if parts := split_file(name):
        return _inspect(name, code_in_file(*parts))
    points = entry_points(group)
    if name not in points:
        raise unknown(group[:-1], name, [*built_in(group), *points])
    point = points[name]
    return _inspect(name, Code(point.module, point.attr), point.dist.version if point.dist else "")


def look_up_function(name: str, function: Callable[..., Any]) -> tuple[Description, str]:
    import cloudpickle

    search_path = tuple(str(Path(folder).resolve()) for folder in sys.path)
    code = Code(pickled=cloudpickle.dumps(function), search_path=search_path)
    return _inspect(name, code, code.pickled.hex())


def _inspect(name: str, code: Code, *more: str) -> tuple[Description, str]:
    try:
        with Worker() as worker:
            description = worker.call(describe, code, limits=SETUP_LIMITS)
    except Failure as failure:
        raise InputError(f"Cannot load {name}: {failure.traceback or failure.message}") from None
    texts = {module: source.text for module, source in description.code.sources.items()}
    return description, digest(texts, *more)[:8]
