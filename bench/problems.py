"""What datasets give and what methods return.

A pair score is positive for first column -> second. `adjacency[i, j]` means i -> j.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from numpy.typing import NDArray

Vector: TypeAlias = NDArray[Any]
Matrix: TypeAlias = NDArray[Any]

# A method's positional arguments: (x, y), (X,), (X, second_view) or (X, segments).
# "any" takes (X,) of pairs and graphs alike.
Takes: TypeAlias = Literal["pair", "samples", "views", "segments", "any"]


@dataclass(frozen=True, eq=False)
class Problem:
    """Observations with their truth, as the dataset holds them.

    A pair has a `direction` and a graph has an `adjacency`. The runner shuffles the rows, swaps or
    permutes the columns, and shows a method only `samples`, `second_view` and `segments`.
    """

    samples: Matrix  # (rows, columns)
    direction: int | None = field(default=None, kw_only=True)  # 1, -1, or 0 for no edge
    adjacency: Matrix | None = field(default=None, kw_only=True)
    name: str = field(default="", kw_only=True)  # its id in the original collection
    weight: float = field(default=1.0, kw_only=True)
    columns: tuple[str, ...] = field(default=(), kw_only=True)
    second_view: Matrix | None = field(default=None, kw_only=True)  # (rows, columns)
    segments: Vector | None = field(default=None, kw_only=True)  # (rows,), integer labels
    sources: Matrix | None = field(default=None, kw_only=True)  # column i is the noise of column i
    jacobian: Matrix | None = field(default=None, kw_only=True)  # mean |d source / d column|
    known_order: bool = field(default=False, kw_only=True)  # columns stay put; never ranked


@dataclass(frozen=True, eq=False, kw_only=True)
class Prediction:
    """A method's answer, where a bare score or adjacency matrix does not say it all."""

    score: float | None = None
    decided: bool = True  # False where the score is too small to name a direction
    adjacency: Matrix | None = None  # an undirected edge is set both ways
    edge_scores: Matrix | None = None  # larger means surer of i -> j
    order: Vector | None = None  # column indices, causes first
    sources: Matrix | None = None  # (rows, columns), in any order of columns
    jacobian: Matrix | None = None  # [source, column], rows in the order of `sources`
    details: Mapping[str, Any] = field(default_factory=dict)  # evidence; must fit in JSON
