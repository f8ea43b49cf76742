"""A benchmark suite and leaderboard for causal discovery.

The names in `__all__` and those of `causalboard.metrics` are the public interface.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from causalboard.api import compare, report, run, table
    from causalboard.declare import collection, generator, method
    from causalboard.discovery import discover
    from causalboard.errors import InputError
    from causalboard.problems import Prediction, Problem

__all__ = [
    "InputError",
    "Prediction",
    "Problem",
    "collection",
    "compare",
    "discover",
    "generator",
    "method",
    "report",
    "run",
    "table",
]

_HOMES = ("errors", "problems", "declare", "api", "discovery")


def __getattr__(name: str) -> Any:
    """Import on first use: `--help` and the workers should not wait for all of it."""
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := importlib.import_module(f"causalboard.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'causalboard' has no attribute {name!r}")
