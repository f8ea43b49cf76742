"""Read a DAG off the Jacobian of an unmixing learned from paired views (Reizinger et al., 2023)."""

import warnings
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from annotated_types import Ge

from causalboard.core.declare import method
from causalboard.core.notes import CAUSALBOARD
from causalboard.core.problems import Matrix, Prediction, Vector
from causalboard_methods.views.jacobian.edges import four_test_edges, jacobian_edges
from causalboard_methods.views.jacobian.neighbours import on_pairs
from causalboard_methods.views.jacobian.ordering import Triangle, exact_order
from causalboard_methods.views.jacobian.steps import FIRST_STEPS, PRESETS, STEPS_PER_COLUMN

if TYPE_CHECKING:
    from causalboard_methods.views.jacobian.unmixing import Unmixing

_IMPORTS = (
    "causalboard_methods.views.jacobian.flow",
    "causalboard_methods.views.jacobian.sinkhorn",
)

_BIBTEX = r"""
@article{reizinger2023jacobian,
  author = {Reizinger, Patrik and Sharma, Yash and Bethge, Matthias and Sch{\"o}lkopf, Bernhard and
    Husz{\'a}r, Ferenc and Brendel, Wieland},
  title = {Jacobian-Based Causal Discovery with Nonlinear {ICA}},
  journal = {Transactions on Machine Learning Research},
  year = {2023},
  url = {https://openreview.net/forum?id=2Yo9xqR6Ab},
}
"""
_ASSUMES = (
    "The columns are an invertible function of uniform sources, and the second view lies a small "
    "Laplace step away."
)
_TWO_VIEWS = (
    "It needs two views of every row, so it cannot run on an ordinary table. In a time series, "
    "neighbouring rows are its views, and it finds no lagged effect of one column on another."
)
_PRESET = (
    "The encoder and its training: our small one (cpu), or the authors' with a short training "
    "(mlp) or their full one (paper)."
)
_STEPS = (
    f"Gradient steps. With none given, {FIRST_STEPS} and {STEPS_PER_COLUMN} for each column; "
    f"{PRESETS['mlp'].steps:,} with preset=mlp, and {PRESETS['paper'].steps:,} with preset=paper."
)


def _warm_up(**_: object) -> None:
    import torch

    from causalboard_methods.views.jacobian.infonce import infonce

    points = torch.eye(2, requires_grad=True)
    infonce(points, points)
    torch.optim.Adam([points])  # the first optimiser imports much of torch


@method(
    "jacobian-nlica",
    takes="samples",
    returns="dag",
    needs="second_view",
    accepts="trajectories",
    tags="views",
    developed_on=("sem", "sem-logged", "mlp"),
    description="Reads the DAG off the Jacobian of an unmixing that is learned by contrast.",
    imports=_IMPORTS,
    backends="torch",
    warm_up=_warm_up,
    bibtex=_BIBTEX,
    assumes=_ASSUMES,
    code="causalboard's own.",
    departures="The default encoder is far smaller than the paper's. It trains on a fixed sample, "
    "and the ordering does not stop on reaching the true order. Where the Sinkhorn networks do "
    "not converge, the graph comes from a beam search, with a warning.",
    caveats=_TWO_VIEWS,
    manual="jacobian",
    meanings={
        "preset": _PRESET,
        "ordering": "How the causal order is read from the Jacobian: by Sinkhorn networks, or by "
        "a beam search.",
        "steps": _STEPS,
        "batch": f"Pairs in a step of the authors' encoder. With none given, "
        f"{PRESETS['mlp'].batch:,} with preset=mlp, and {PRESETS['paper'].batch:,} with "
        "preset=paper.",
    },
    always_in_id=("ordering", "preset", "steps"),
    revisions={"preset=mlp": 2, "preset=paper": 2},
)
def jacobian_nlica(
    samples: Matrix,
    second_view: Matrix | None = None,
    trajectories: Vector | None = None,
    *,
    preset: Literal["cpu", "mlp", "paper"] = "cpu",
    ordering: Literal["sinkhorn", "exact"] = "sinkhorn",
    steps: Annotated[int | None, Ge(1)] = None,
    batch: Annotated[int | None, Ge(2)] = None,
    seed: int = 0,
) -> Prediction:
    """Contrastive nonlinear ICA, then the order that makes its Jacobian triangular.

    Where the Sinkhorn networks do not converge there is no `order`, and the DAG comes from the
    exact ordering.
    """
    from causalboard_methods.views.jacobian.sinkhorn import plain_sinkhorn_order, sinkhorn_order

    name = "jacobian-nlica" if ordering == "sinkhorn" else "jacobian-nlica[ordering=exact]"

    def discover(first: Matrix, second: Matrix) -> Prediction:
        unmixing, independent = _contrast_and_test(name, first, second, preset, steps, seed, batch)
        triangle: Triangle | None
        if ordering == "exact":
            triangle = exact_order(unmixing.jacobian)
        elif preset == "cpu":
            triangle = sinkhorn_order(unmixing.jacobian, seed)
        else:
            triangle = plain_sinkhorn_order(unmixing.jacobian)
        return _read_dag(unmixing, triangle, independent)

    return on_pairs(discover, samples, second_view, trajectories)


@method(
    "jacobian-flow",
    takes="samples",
    returns="graph",
    needs="second_view",
    accepts="trajectories",
    tags="views",
    developed_on=("sem", "sem-logged", "mlp", "scm-views"),
    description="Reads the DAG off the Jacobian of an unmixing that is learned by likelihood.",
    imports=_IMPORTS,
    backends="torch",
    warm_up=_warm_up,
    version=3,
    bibtex=CAUSALBOARD + _BIBTEX,
    cite="It is a likelihood form of that paper's method.",
    assumes="The columns are an invertible function of independent sources, each of which takes a "
    "step of its own between the views. The law of the steps is learned.",
    code="causalboard's own.",
    departures="It trains by the likelihood of the two views, in place of the paper's contrastive "
    "loss, and finds the order by a beam search. With few rows or noisy views, it searches among "
    "unmixings that are triangular by construction.",
    caveats=_TWO_VIEWS,
    manual="jacobian",
    meanings={
        "steps": f"Gradient steps. With none given, {FIRST_STEPS} and {STEPS_PER_COLUMN} for each "
        "column, up to a limit.",
    },
    always_in_id="steps",
)
def jacobian_flow(
    samples: Matrix,
    second_view: Matrix | None = None,
    trajectories: Vector | None = None,
    *,
    steps: Annotated[int | None, Ge(1)] = None,
    seed: int = 0,
) -> Prediction:
    """Nonlinear ICA by the likelihood of the pairs, then the graph of its Jacobian.

    Where that Jacobian is noisy, unmixings that are triangular by construction compete. Where the
    sources stay mixed all the same, no edge is directed.
    """
    from causalboard_methods.views.jacobian.flow import flow

    discover = partial(flow, steps=steps, seed=seed, in_time=second_view is None)
    return on_pairs(discover, samples, second_view, trajectories)


@method(
    "hsic-nlica",
    takes="samples",
    returns="graph",
    needs="second_view",
    accepts="trajectories",
    tags="views",
    developed_on=("sem", "sem-logged", "mlp"),
    description="Tests each column for independence of the sources of a contrastive unmixing.",
    imports=_IMPORTS,
    backends="torch",
    warm_up=_warm_up,
    bibtex=_BIBTEX,
    assumes=_ASSUMES,
    code="causalboard's own.",
    departures="The default encoder is far smaller than the paper's, and trains on a fixed sample.",
    manual="jacobian",
    meanings={
        "preset": _PRESET,
        "steps": _STEPS,
    },
    always_in_id=("preset", "steps"),
)
def hsic_nlica(
    samples: Matrix,
    second_view: Matrix | None = None,
    trajectories: Vector | None = None,
    *,
    preset: Literal["cpu", "mlp", "paper"] = "cpu",
    steps: Annotated[int | None, Ge(1)] = None,
    seed: int = 0,
) -> Prediction:
    """The encoder of `jacobian-nlica`, with four independence tests for each pair of columns."""

    def discover(first: Matrix, second: Matrix) -> Prediction:
        unmixing, independent = _contrast_and_test("hsic-nlica", first, second, preset, steps, seed)
        return Prediction(
            adjacency=four_test_edges(independent, exact_order(unmixing.jacobian)),
            sources=unmixing.sources,
            details={"independent": independent.astype(int).tolist(), "ks": unmixing.details["ks"]},
        )

    return on_pairs(discover, samples, second_view, trajectories)


def _contrast_and_test(
    name: str,
    samples: Matrix,
    second_view: Matrix,
    preset: Literal["cpu", "mlp", "paper"],
    steps: int | None,
    seed: int,
    batch: int | None = None,
) -> tuple["Unmixing", Matrix]:
    """The InfoNCE unmixing, and which [source, column] test as independent.

    `name` keeps apart the checkpoints of methods that run the same training.
    """
    from causalboard_methods.views.jacobian.unmixing import contrastive_unmixing, independence_tests

    unmixing = contrastive_unmixing(samples, second_view, preset, steps, seed, batch, name)
    return unmixing, independence_tests(unmixing.sources, np.asarray(samples), seed)


def _read_dag(unmixing: "Unmixing", triangle: Triangle | None, independent: Matrix) -> Prediction:
    details = {"independent": independent.astype(int).tolist()}
    if triangle:
        details["source_order"] = triangle.sources.tolist()
    else:
        warnings.warn(
            "The Sinkhorn networks did not converge, so the graph is that of the exact ordering.",
            stacklevel=2,
        )
    adjacency, scores = jacobian_edges(
        unmixing.jacobian, triangle or exact_order(unmixing.jacobian), len(unmixing.sources)
    )
    return Prediction(
        adjacency=adjacency,
        edge_scores=scores,
        order=triangle.columns if triangle else None,
        sources=unmixing.sources,
        jacobian=unmixing.jacobian,
        details=details | unmixing.details,
    )
