"""The records of a results folder. docs/results.md is their specification."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np

from causalboard.declare import Returns
from causalboard.problems import Matrix, Takes

FORMAT = 1

# What a dataset offers beyond plain samples decides which board it stands on.
Kind: TypeAlias = Literal["pair", "samples", "views", "segments"]


@dataclass(frozen=True, slots=True)
class Run:
    """Where a file of records came from."""

    id: str
    time: float
    commit: str  # of causalboard, where it is known
    user_commit: str  # of the repository in which the run started
    versions: dict[str, str]


@dataclass(frozen=True, slots=True)
class Machine:
    id: str
    processor: str
    cores: int
    system: str


@dataclass(frozen=True, slots=True)
class Entry:
    """One version of a method with one choice of parameters: a row of the tables."""

    id: str
    name: str
    label: str
    parameters: dict[str, Any]
    version: str
    takes: Takes
    returns: Returns
    cite: str = ""
    backends: dict[str, str] = field(default_factory=dict)
    control: bool = False
    imported: bool = False
    time: float = 0.0  # when it was last asked for, which decides what is newest

    def can_take(self, kind: Kind) -> bool:
        return self.takes in ("any", kind) or (self.takes == "samples" and kind != "pair")


@dataclass(frozen=True, slots=True)
class Series:
    """One version of a dataset with one choice of parameters."""

    id: str
    name: str
    label: str
    parameters: dict[str, Any]
    version: str
    kind: Kind
    cite: str = ""
    generated: bool = False
    ranked: bool = True
    origin: str = ""  # a digest of the path, for a dataset that was given as one
    left_out: int = 0  # pairs without an edge
    time: float = 0.0


@dataclass(frozen=True, slots=True)
class Truth:
    """A problem's answer, in the column order that methods were shown."""

    id: str
    dataset: str
    seed: int
    index: int
    rows: int
    permutation: list[int]  # shown column k is the dataset's column permutation[k]
    name: str = ""
    weight: float = 1.0
    direction: int = 0
    adjacency: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    jacobian: list[list[float]] = field(default_factory=list)
    sortability: dict[str, float] = field(default_factory=dict)

    @property
    def swapped(self) -> bool:
        return self.permutation == [1, 0]


@dataclass(frozen=True, slots=True)
class Task:
    """One call of a method. It holds a prediction or a failure."""

    entry: str
    problem: str
    repeat: int = 0
    prediction: dict[str, Any] = field(default_factory=dict)
    failure: dict[str, Any] = field(default_factory=dict)
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    peak_bytes: int = 0
    warnings: list[str] = field(default_factory=list)
    output: str = ""
    machine: str = ""
    run: str = ""
    time: float = 0.0

    @property
    def key(self) -> tuple[str, str, int]:
        return self.entry, self.problem, self.repeat

    @property
    def hit_limit(self) -> bool:
        return self.failure.get("kind") in ("timeout", "memory")


Record: TypeAlias = Run | Machine | Entry | Series | Truth | Task

TYPES: dict[str, type[Record]] = {
    "run": Run,
    "machine": Machine,
    "method": Entry,
    "dataset": Series,
    "problem": Truth,
    "task": Task,
}


def encode_graph(adjacency: Matrix) -> list[str]:
    """Rows of 0 and 1 as text."""
    return [row.tobytes().decode() for row in (np.asarray(adjacency) != 0).astype(np.uint8) + 48]


def decode_graphs(graphs: list[list[str]]) -> Matrix:
    """Graphs of one size, stacked: (graphs, d, d)."""
    cells = np.frombuffer("".join(map("".join, graphs)).encode(), np.uint8)
    return cells.reshape(len(graphs), len(graphs[0]), -1) == 49
