"""Parts a problem into what a method may see and the truth, so that nothing but the data tells."""

from dataclasses import dataclass

import numpy as np

from causalboard.errors import InputError
from causalboard.identity import digest
from causalboard.metrics.sortability import r2_sortability, var_sortability
from causalboard.problems import Matrix, Problem, Takes, Vector
from causalboard.records import Kind, Truth, encode_graph


@dataclass(frozen=True, eq=False)
class Observations:
    samples: Matrix
    second_view: Matrix | None = None
    segments: Vector | None = None
    is_pair: bool = False

    def arguments(self, takes: Takes) -> tuple:
        if takes == "pair":
            return tuple(np.array(column, dtype=float) for column in self.samples.T)
        extra = {"views": (self.second_view,), "segments": (self.segments,)}
        return (np.asarray(self.samples, dtype=float), *extra.get(takes, ()))


@dataclass(frozen=True, eq=False)
class Presented:
    id: str
    observations: Observations
    sources: Matrix | None
    permutation: Vector
    problem: Problem

    def truth(self, dataset_id: str, seed: int, index: int) -> Truth:
        problem, order = self.problem, self.permutation
        graph: dict = {}
        if problem.adjacency is not None:
            adjacency = np.asarray(problem.adjacency) != 0
            graph["adjacency"] = encode_graph(adjacency[np.ix_(order, order)])
            if adjacency.any():
                graph["sortability"] = {
                    "var": var_sortability(problem.samples, adjacency),
                    "r2": r2_sortability(problem.samples, adjacency),
                }
        if problem.jacobian is not None:
            graph["jacobian"] = problem.jacobian[np.ix_(order, order)].tolist()
        return Truth(
            self.id,
            dataset_id,
            seed,
            index,
            rows=len(problem.samples),
            permutation=order.tolist(),
            name=str(problem.name),
            weight=float(problem.weight),
            direction=int(problem.direction or 0) * (-1 if order[0] else 1),
            columns=[str(problem.columns[column]) for column in order] if problem.columns else [],
            **graph,
        )


def problem_id(dataset_id: str, seed: int, index: int) -> str:
    return digest(dataset_id, seed, index)


def random_stream(problem: str, purpose: str) -> np.random.Generator:
    return np.random.default_rng(int(digest(problem, purpose), 16))


def standardise(samples: Matrix) -> Matrix:
    centred = samples - samples.mean(axis=0)
    spread = centred.std(axis=0)
    return centred / np.where(spread > 0, spread, 1.0)


def present(problem: Problem, identity: str) -> Presented:
    """Shuffle the rows and the columns by the problem's id, and standardise a pair."""
    rows, columns = problem.samples.shape
    order = np.arange(columns)
    if not problem.known_order:
        order = random_stream(identity, "columns").permutation(columns)
    shuffle = random_stream(identity, "rows").permutation(rows)

    def shown(matrix: Matrix) -> Matrix:
        return np.ascontiguousarray(np.asarray(matrix, dtype=float)[shuffle][:, order])

    is_pair = problem.direction is not None
    observations = Observations(
        standardise(shown(problem.samples)) if is_pair else shown(problem.samples),
        None if problem.second_view is None else shown(problem.second_view),
        None if problem.segments is None else np.asarray(problem.segments)[shuffle],
        is_pair,
    )
    sources = None if problem.sources is None else shown(problem.sources)
    return Presented(identity, observations, sources, order, problem)


def kind_of(problem: Problem, where: str) -> Kind:
    """What the problem offers. A dataset's faults are refused here, before any method sees them."""
    if not isinstance(problem, Problem):
        raise InputError(f"{where}: expected a causalboard.Problem, got {type(problem).__name__}.")
    shape: tuple[int, ...] = getattr(problem.samples, "shape", ())
    if not isinstance(problem.samples, np.ndarray) or len(shape) != 2 or min(shape) < 2:
        raise InputError(f"{where}: samples must be an array of at least 2 rows and 2 columns.")
    if problem.samples.dtype.kind not in "biuf":
        raise InputError(f"{where}: samples must be numbers, not {problem.samples.dtype}.")
    if not np.isfinite(problem.samples).all():
        row, column = np.argwhere(~np.isfinite(problem.samples))[0] + 1
        raise InputError(f"{where}, row {row}, column {column}: NaN or inf.")
    if (problem.direction is None) == (problem.adjacency is None):
        raise InputError(f"{where}: give a direction (a pair) or an adjacency (a graph).")
    if not 0 <= problem.weight < np.inf:
        raise InputError(f"{where}: the weight is {problem.weight}; it must be 0 or more.")
    square = (shape[1], shape[1])
    shapes = {"adjacency": square, "jacobian": square, "second_view": shape, "sources": shape}
    for name, wanted in (shapes | {"segments": shape[:1]}).items():
        if (value := getattr(problem, name)) is not None and np.shape(value) != wanted:
            raise InputError(f"{where}: {name} has shape {np.shape(value)}, not {wanted}.")
    if problem.adjacency is not None and np.diagonal(problem.adjacency).any():
        raise InputError(f"{where}: the adjacency has an edge from a column to itself.")
    if problem.direction is not None:
        if shape[1] != 2 or problem.direction not in (1, 0, -1):
            raise InputError(f"{where}: a pair has two columns and a direction of 1 or -1.")
        return "pair"
    if problem.second_view is not None:
        return "views"
    return "samples" if problem.segments is None else "segments"
