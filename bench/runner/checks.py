"""Turns whatever a method returned into a checked `Prediction` of plain arrays."""

import json
from typing import Any

import numpy as np

from causalboard.declare import Returns
from causalboard.metrics.structure import directed, has_cycle
from causalboard.problems import Matrix, Prediction
from causalboard.runner.worker import Failure

_DETAILS_BYTES = 1_000_000


def checked(answer: Any, returns: Returns, shape: tuple[int, int]) -> Prediction:
    rows, columns = shape
    if not isinstance(answer, Prediction):
        answer = Prediction(score=answer) if returns == "score" else Prediction(adjacency=answer)
    needed = "score" if returns == "score" else "adjacency"
    if getattr(answer, needed) is None:
        raise Failure("output", f"the method returned no {needed}")
    square = (columns, columns)
    score = _array("score", answer.score, ())
    adjacency = _array("adjacency", answer.adjacency, square)
    order = _array("order", answer.order, (columns,))
    if order is not None and sorted(order) != list(range(columns)):
        raise Failure("output", f"the order is no permutation of 0 to {columns - 1}")
    return Prediction(
        score=None if score is None else float(score),
        decided=bool(answer.decided),
        adjacency=None if adjacency is None else _graph(adjacency != 0, returns),
        edge_scores=_array("edge_scores", answer.edge_scores, square),
        order=None if order is None else order.astype(int),
        sources=_array("sources", answer.sources, (rows, columns)),
        jacobian=_array("jacobian", answer.jacobian, square),
        details=_details(answer.details),
    )


def _array(name: str, value: Any, shape: tuple[int, ...]) -> Matrix | None:
    if value is None:
        return None
    if hasattr(value, "detach"):  # a torch tensor
        value = value.detach().cpu().numpy()
    try:
        array = np.asarray(value)
        if array.dtype.kind in "cSU":
            raise TypeError
        array = array.astype(float)
    except (TypeError, ValueError):
        kind = type(value).__name__
        raise Failure("output", f"the {name} must be real numbers, and is a {kind}") from None
    if array.size == 1 and not shape:
        array = array.reshape(())
    if array.shape != shape:
        wanted = f"have shape {shape}" if shape else "be one number"
        raise Failure("output", f"the {name} must {wanted}, and has shape {array.shape}")
    if not np.isfinite(array).all():
        raise Failure("output", f"the {name} is not finite: it holds NaN or inf")
    return array


def _graph(adjacency: Matrix, returns: Returns) -> Matrix:
    if adjacency.diagonal().any():
        column = int(adjacency.diagonal().argmax())
        raise Failure("output", f"the adjacency has an edge from column {column} to itself")
    if returns == "dag" and has_cycle(adjacency):
        raise Failure("output", "the method promised a DAG, and the graph has a cycle")
    if returns == "cpdag" and has_cycle(directed(adjacency)):
        raise Failure("output", "the method promised a CPDAG, and the graph has a directed cycle")
    return adjacency.astype(np.int8)


def _details(details: Any) -> dict[str, Any]:
    try:
        text = json.dumps(dict(details), default=lambda value: value.tolist())
    except (TypeError, ValueError, AttributeError) as error:
        raise Failure("output", f"the details do not fit in JSON: {error}") from None
    if len(text) > _DETAILS_BYTES:
        raise Failure("output", f"the details take {len(text):,} bytes; at most {_DETAILS_BYTES:,}")
    return json.loads(text, parse_constant=lambda _: None)  # JSON has no NaN
