"""Methods and datasets by name, with their parameters bound and their identity fixed."""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from causalboard.declare import DatasetFacts, MethodFacts
from causalboard.errors import InputError
from causalboard.identity import digest
from causalboard.plugins import lookup
from causalboard.plugins.code import Code
from causalboard.plugins.inspection import Description
from causalboard.plugins.parameters import bind, parameters_of
from causalboard.plugins.specs import Spec, parse
from causalboard.presentation import Presented, kind_of, present, problem_id, random_stream
from causalboard.problems import Problem
from causalboard.provenance import version_of
from causalboard.records import Entry, Series

Named: TypeAlias = str | os.PathLike[str] | Callable[..., Any]


@dataclass(frozen=True)
class Method:
    entry: Entry
    facts: MethodFacts
    code: Code
    seeded: bool  # has a `seed` parameter for the runner to fill
    built_in: bool

    @property
    def label(self) -> str:
        return self.entry.label


@dataclass(frozen=True, eq=False)
class Dataset:
    series: Series
    count: int  # a collection's size, or the number that a generator draws by default
    draw: Callable[[str, int], Problem]  # from a problem's id and index

    def indices(self, limit: int | None = None, seeds: int | None = None) -> range:
        count = seeds if seeds and self.series.generated else self.count
        return range(min(count, limit or count))

    def presented(self, seed: int, index: int) -> Presented:
        identity = problem_id(self.series.id, seed, index)
        problem = self.draw(identity, index)
        where = f"{self.series.label}, problem {index + 1}"
        if kind_of(problem, where) != self.series.kind:
            raise InputError(f"{where}: not of the first problem's kind ({self.series.kind}).")
        return present(problem, identity)


def _resolve(group: lookup.Group, named: Named) -> tuple[list[Spec], Description, str]:
    if callable(named):
        name = getattr(named, "__name__", type(named).__name__)
        return [Spec(name)], *lookup.look_up_function(name, named)
    specs = parse(os.fspath(named))
    description, code_digest = lookup.look_up(group, specs[0].name)
    name = lookup.shown_name(specs[0].name)
    return [replace(spec, name=name) for spec in specs], description, code_digest


def _version(declared: int, code_digest: str) -> str:
    return f"{declared}+{code_digest}" if code_digest else str(declared)


def find_methods(named: Named) -> list[Method]:
    """One method for each combination of swept parameters."""
    specs, description, code_digest = _resolve("methods", named)
    return [_method(spec, description, code_digest) for spec in specs]


def find_method(named: Named) -> Method:
    first, *others = find_methods(named)
    if others:
        raise InputError(f'"{named}" is a sweep, and one method is needed here.')
    return first


def _method(spec: Spec, description: Description, code_digest: str) -> Method:
    facts = description.facts or _facts_from_signature(spec, description)
    if not isinstance(facts, MethodFacts):
        raise InputError(f"{spec.name} is a dataset. Pass it with -d.")
    parameters = description.parameters[1 if facts.takes in ("samples", "any") else 2 :]
    seeded = any(p.name == "seed" for p in parameters) and "seed" not in spec.settings
    values = bind(
        spec.name, [p for p in parameters if not (seeded and p.name == "seed")], spec.settings
    )
    version = _version(facts.version, code_digest)
    # The CPU and CUDA builds of one release ("2.4.0+cpu") are told apart: their numbers differ.
    backends = {name: version_of(name) for name in facts.backends}
    entry = Entry(
        digest(spec.name, values, version, backends),
        spec.name,
        spec.label(),
        values,
        version,
        facts.takes,
        facts.returns,
        facts.cite,
        backends,
        facts.control,
    )
    return Method(entry, replace(facts, warm_up=None), description.code, seeded, not code_digest)


def _facts_from_signature(spec: Spec, description: Description) -> MethodFacts:
    given = ("seed", *spec.settings)
    inputs = [
        p for p in description.parameters if p.required and p.positional and p.name not in given
    ]
    if not inputs:
        raise InputError(f"{spec.name} must take (x, y) for a pair, or (X) for a graph.")
    if len(inputs) == 1:
        return MethodFacts(spec.name, "samples", "graph")
    return MethodFacts(spec.name, "pair", "score")


def is_path(name: str) -> bool:
    """A built-in name wins over a folder of that name, which `./name` reaches."""
    if name in lookup.built_in("datasets") or lookup.split_file(name):
        return False
    return os.sep in name or "." in name or os.path.exists(name)


def find_datasets(named: Named, data_dir: Path | None = None) -> list[Dataset]:
    """One dataset for each combination of swept parameters."""
    if not callable(named):
        specs = parse(os.fspath(named))
        if isinstance(named, os.PathLike) or is_path(specs[0].name):
            return [_from_path(spec) for spec in specs]
    specs, description, code_digest = _resolve("datasets", named)
    if not isinstance(description.facts, DatasetFacts):
        raise InputError(
            f"{specs[0].name} is no dataset. Mark it with @causalboard.generator or "
            "@causalboard.collection."
        )
    function = named if callable(named) else description.code.load()
    facts = description.facts
    parameters = description.parameters[0 if facts.count is None else 1 :]
    given = {"data_dir": data_dir} if any(p.name == "data_dir" for p in parameters) else {}
    datasets = []
    for spec in specs:
        values = bind(spec.name, [p for p in parameters if p.name != "data_dir"], spec.settings)
        version = _version(facts.version, code_digest)
        identity = digest(spec.name, values, version)
        series = Series(
            identity,
            spec.name,
            spec.label(),
            values,
            version,
            "pair",
            facts.cite,
            ranked=facts.ranked,
        )
        if facts.count is not None:
            datasets.append(_generated(series, facts.count, function, values | given))
            continue
        problems = list(function(**values, **given))
        if code_digest:  # a user's collection may read files that change
            series = replace(series, id=digest(identity, _content(problems, spec.name)))
        datasets.append(_collected(series, problems))
    return datasets


def _generated(
    series: Series, count: int, function: Callable[..., Problem], values: dict[str, Any]
) -> Dataset:
    def draw(identity: str, _index: int) -> Problem:
        return function(random_stream(identity, "data"), **values)

    first = draw(series.id, 0)
    kind = kind_of(first, series.label)
    return Dataset(
        replace(series, kind=kind, generated=True, ranked=not first.known_order), count, draw
    )


def _collected(series: Series, problems: Sequence[Problem]) -> Dataset:
    kept = [problem for problem in problems if problem.direction != 0]
    if not kept:
        raise InputError(f"{series.label} holds no problem with a known answer.")
    series = replace(
        series,
        kind=kind_of(kept[0], series.label),
        ranked=series.ranked and not kept[0].known_order,
        left_out=len(problems) - len(kept),
    )
    return Dataset(series, len(kept), lambda _identity, index: kept[index])


def _from_path(spec: Spec) -> Dataset:
    from causalboard.datasets import layouts, tables

    path = Path(spec.name).expanduser()
    if spec.settings or (path.is_file() and not layouts.recognises(path)):
        values = bind(spec.name, parameters_of(tables.read_dataset)[1:], spec.settings)
        read: Callable[..., list[Problem]] = tables.read_dataset
        problems = read(path, **values)
    else:
        problems = layouts.read_collection(path)
    path = path.resolve()
    content = _content(problems, spec.name)
    # Only the checked original may bear a built-in dataset's name.
    name = f"{path.name}@{content[:8]}" if path.name in lookup.built_in("datasets") else path.name
    series = Series(
        content, path.name, spec.label(name), {}, content[:8], "pair", origin=digest(str(path))
    )
    return _collected(series, problems)


def _content(problems: Sequence[Problem], label: str) -> str:
    """A digest of numbers that were read from files, which is the same on every machine."""
    hashed = hashlib.sha256()
    for number, problem in enumerate(problems, start=1):
        kind_of(problem, f"{label}, problem {number}")
        hashed.update(
            digest(str(problem.name), list(problem.columns), problem.samples.shape).encode()
        )
        for name in ("samples", "direction", "adjacency", "weight", "second_view", "segments"):
            if (value := getattr(problem, name)) is not None:
                hashed.update(np.asarray(value, dtype="<f8").tobytes())
    return hashed.hexdigest()[:16]
