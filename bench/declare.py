"""Decorators that state the facts about a method or dataset. The function stays a plain one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from causalboard.problems import Takes

Function = TypeVar("Function", bound=Callable[..., Any])

# "graph" promises nothing about cycles; "dag" and "cpdag" are checked.
Returns: TypeAlias = Literal["score", "graph", "dag", "cpdag"]

FACTS = "__causalboard__"


@dataclass(frozen=True)
class MethodFacts:
    name: str
    takes: Takes
    returns: Returns
    cite: str = ""
    backends: tuple[str, ...] = ()
    version: int = 1
    control: bool = False
    warm_up: Callable[..., object] | None = None


@dataclass(frozen=True)
class DatasetFacts:
    name: str
    cite: str = ""
    version: int = 1
    count: int | None = None  # problems drawn by default; None for a fixed collection
    ranked: bool = True


def method(
    name: str,
    *,
    takes: Takes,
    returns: Returns,
    cite: str = "",
    backends: tuple[str, ...] = (),
    version: int = 1,
    control: bool = False,
    warm_up: Callable[..., object] | None = None,
) -> Callable[[Function], Function]:
    """Declare a method: `f(*observations, parameter=default, ...)`.

    A parameter named `seed` is filled in by the runner. `backends` names the distributions whose
    versions count as part of the method's own; raise `version` when its answers change. `warm_up`
    is called once in each worker, untimed, with the method's parameters as keywords: imports and
    compilation go there. A `control` is a baseline that discovers nothing.
    """
    return _attach(MethodFacts(name, takes, returns, cite, backends, version, control, warm_up))


def generator(
    name: str, *, cite: str = "", version: int = 1, count: int = 10
) -> Callable[[Function], Function]:
    """Declare `f(rng, parameter=default, ...) -> Problem`, drawn `count` times by default."""
    return _attach(DatasetFacts(name, cite, version, count))


def collection(
    name: str, *, cite: str = "", version: int = 1, ranked: bool = True
) -> Callable[[Function], Function]:
    """Declare `f(parameter=default, ...) -> Sequence[Problem]`.

    A parameter named `data_dir` is filled in with the user's `--data-dir`, or None.
    """
    return _attach(DatasetFacts(name, cite, version, ranked=ranked))


def _attach(facts: MethodFacts | DatasetFacts) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        setattr(function, FACTS, facts)
        return function

    return decorate
