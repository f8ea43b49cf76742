"""Tracks: fixed lists of problems with one metric and one kind of truth.

Each version is a file here, NAME@VERSION.toml. A change to its problems, metric, truth or time
limit needs a new one, since papers cite the old.
"""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from causalboard.core.declare import MethodFacts
from causalboard.core.errors import InputError, unknown
from causalboard.metrics import registered
from causalboard.registry.datasets import STANDARDISE, identify
from causalboard.registry.installed import built_in
from causalboard.registry.presentation import problem_id
from causalboard.registry.specs import Spec, parse

FOLDER = Path(__file__).parent
SEED = 0
ON_REQUEST = "on-request"  # the tag of a control that is only in the fields that name it


@dataclass(frozen=True, kw_only=True)
class Part:
    """The problems that a track takes from one dataset."""

    dataset: str
    count: int
    first: int = 0  # paired datasets start at different problems, so that none shares its graph
    system: str = ""  # its problems share this system or table, and are resampled as one

    @cached_property
    def dataset_id(self) -> str:
        return identify(self.dataset).id

    @property
    def problem_ids(self) -> list[str]:
        return self.ids_in(self.dataset_id)

    @cached_property
    def unscaled_dataset_id(self) -> str:
        (spec,) = parse(self.dataset)
        settings = {k: v for k, v in spec.settings.items() if k != STANDARDISE.name}
        return identify(Spec(spec.name, settings).label()).id

    def ids_in(self, dataset_id: str) -> list[str]:
        indices = range(self.first, self.first + self.count)
        return [problem_id(dataset_id, SEED, index) for index in indices]


@dataclass(frozen=True, kw_only=True)
class Track:
    name: str
    description: str
    version: int
    position: int  # in lists of tracks
    metric: str
    truth: str = "dag"
    parts: list[Part]
    timeout: float = 600.0
    chance_repeats: int = 5
    tags: list[str]  # a built-in method with one of these is in the field,
    without: list[str] = field(default_factory=list)  # unless its name or a tag is here
    also: list[str] = field(default_factory=list)  # more methods, or variants of them
    tuned: dict[str, str] = field(default_factory=dict)  # of those: on what a setting was chosen
    unmeasured: list[str] = field(default_factory=list)  # members with no full shipped run
    notes: list[str] = field(default_factory=list)
    beside: list[str] | None = None  # the metrics beside its own; on graphs, the skeleton's F1
    drawn_with: dict[str, str] = field(default_factory=dict)  # the releases that drew its problems
    case_study: bool = False  # it cannot tell methods apart, so nobody is named its leader
    draft: bool = False  # its field has not run yet, so only NAME@VERSION means it

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def remarks(self) -> list[str]:
        """What stands under its figures."""
        remarks = list(self.notes)
        if self.unmeasured:
            remarks.append(
                f"The shipped field has no full run of {', '.join(self.unmeasured)}. "
                "They belong to it, so ranks may move when they have run."
            )
        if any(part.system for part in self.parts):
            remarks.append("Intervals and tests resample whole systems or tables.")
        return remarks

    @property
    def metrics(self) -> list[str]:
        """The one that ranks, and those beside it."""
        usual = ["skeleton_f1"] if registered.named(self.metric).kind == "graph" else []
        return list(dict.fromkeys([self.metric, *(usual if self.beside is None else self.beside)]))

    @property
    def draws(self) -> dict[str, set[str]]:
        """Its problems' ids by their dataset's, also as `-d` gives them, without standardising."""
        found: dict[str, set[str]] = defaultdict(set)
        for part in self.parts:
            for dataset in (part.dataset_id, part.unscaled_dataset_id):
                found[dataset].update(part.ids_in(dataset))
        return found

    @property
    def size(self) -> int:
        return sum(part.count for part in self.parts)

    @property
    def methods(self) -> list[str]:
        """The field, and the controls."""
        declared = [one.facts for one in built_in("methods").values()]
        facts = [one for one in declared if isinstance(one, MethodFacts)]
        tagged = [
            one.name
            for one in facts
            if set(one.tags) & set(self.tags) and not {one.name, *one.tags} & set(self.without)
        ]
        controls = [one.name for one in facts if one.control and ON_REQUEST not in one.tags]
        return list(dict.fromkeys([*controls, *tagged, *self.also]))


def _read(path: Path) -> Track:
    content = tomllib.loads(path.read_text(encoding="utf-8"))
    parts = content.pop("problems")
    if content.pop("standardise", True):
        parts = [part | {"dataset": _standardised(part["dataset"])} for part in parts]
    name, version = path.stem.split("@")
    return Track(name=name, version=int(version), parts=[Part(**p) for p in parts], **content)


def _standardised(dataset: str) -> str:
    (spec,) = parse(dataset)
    return Spec(spec.name, spec.settings | {STANDARDISE.name: "true"}).label()


@cache
def every_version() -> list[Track]:
    tracks = map(_read, FOLDER.glob("*.toml"))
    return sorted(tracks, key=lambda track: (track.position, track.name, track.version))


@cache
def known() -> dict[str, Track]:
    """The newest version of each track, which is what its bare name means."""
    return {track.name: track for track in every_version() if not track.draft}


@cache
def tuned_settings() -> list[tuple[Spec, str]]:
    """The variants whose setting was chosen by trial, each with the problems that chose it."""
    declared = {label: on for track in every_version() for label, on in track.tuned.items()}
    return [(parse(label)[0], on) for label, on in declared.items()]


def find(name: str) -> Track | None:
    """The track that NAME or NAME@VERSION means."""
    labelled = {track.label: track for track in [*every_version(), *known().values()]}
    bare, _, version = name.partition("@")
    others = [track.label for track in labelled.values() if track.name == bare]
    if version and others and name not in labelled:
        raise InputError(
            f"{bare} has no version {version}. This causalboard has {', '.join(others)}."
        )
    return labelled.get(name) or known().get(name)


def named(name: str) -> Track:
    if track := find(name):
        return track
    raise unknown("track", name, known())


def truth_for(dataset_id: str) -> str:
    """The class that a track scores this dataset against, or else the DAG."""
    for track in [*known().values(), *every_version()]:
        if any(part.dataset_id == dataset_id for part in track.parts):
            return track.truth
    return "dag"


def entered(suite: str | None, datasets: Sequence[object], seed: int) -> Track | None:
    """The track that a run is on. Other datasets or another seed make it a plain suite."""
    return None if datasets or seed != SEED else find(suite or "")
