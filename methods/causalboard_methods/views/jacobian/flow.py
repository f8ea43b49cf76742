"""`jacobian-flow`: the likeliest of a free unmixing and two triangular ones, and its graph."""

from dataclasses import dataclass, replace

import numpy as np
import torch

from causalboard.core.problems import Matrix, Prediction
from causalboard.core.structure import causal_order
from causalboard_methods.kernels.step_share import StepShare
from causalboard_methods.views.jacobian import assumptions, step_law
from causalboard_methods.views.jacobian.edges import jacobian_edges, noise_of
from causalboard_methods.views.jacobian.encoder import Encoder, Reshaping
from causalboard_methods.views.jacobian.misfit import misfit
from causalboard_methods.views.jacobian.objectives import LIKELIHOOD
from causalboard_methods.views.jacobian.ordering import Triangle, exact_order, unit_free
from causalboard_methods.views.jacobian.training import fit_encoder
from causalboard_methods.views.jacobian.triangular import Triangular, fit_triangular
from causalboard_methods.views.jacobian.unmixing import Unmixing, read_unmixing

# Root mean squares of a free Jacobian above its diagonal.
CLEAN = 0.01  # no triangular fit is tried
READABLE = 0.05  # above this, weak edges drown, and the triangular fit has the better graph
MOST_SEARCHED = 30  # columns


@dataclass(frozen=True, eq=False)
class _Fit:
    encoder: Encoder
    unmixing: Unmixing
    triangle: Triangle
    exponent: float
    mixed: str  # the sign that its sources are still mixed, if there is one
    triangular: Triangular | None = None

    @property
    def noise(self) -> float:
        return noise_of(self.unmixing.jacobian, self.triangle)

    @property
    def has_sparse_steps(self) -> bool:
        return self.exponent < step_law.LAPLACE

    @property
    def explains_the_steps(self) -> bool:
        """Under noise, no triangular unmixing has sources that are independent and step apart."""
        if self.mixed or self.noise >= READABLE:
            return False
        return not assumptions.have_related_steps(self.unmixing.sources, self.unmixing.moved)


def flow(first: Matrix, second: Matrix, steps: int | None, seed: int, in_time: bool) -> Prediction:
    first, second = assumptions.usable(first, second)
    # In a series, lagged effects relate the columns too, so their changes say nothing of noise.
    share = StepShare() if in_time else StepShare.of(first, second)
    of_sources, of_graph = _best_fits(first, second, steps, seed, share.is_swamped)
    if not share.is_swamped or of_graph.explains_the_steps:
        return _answer(of_sources, of_graph)
    if share.lack_of_steps:
        of_sources = replace(of_sources, mixed=f"{of_sources.mixed} {share.lack_of_steps}".strip())
    elif not of_sources.mixed:
        assumptions.warn(
            f"The columns' changes between the views are only {max(share.value, 0):.0%} as "
            "related as the columns, as when noise swamps the steps. So the sources may be noisy "
            "or mixed."
        )
    return _answer(of_sources, of_graph)


def _best_fits(
    first: Matrix, second: Matrix, steps: int | None, seed: int, swamped: bool
) -> tuple[_Fit, _Fit]:
    """The fit that gives the sources, and the one that gives the graph."""
    free = _free(fit_encoder(first, second, LIKELIHOOD, steps, seed), first, second, seed)
    is_settled = free.noise < CLEAN and not free.mixed and not free.has_sparse_steps
    if is_settled or first.shape[1] > MOST_SEARCHED:
        return free, free

    fits = [free, *(_triangular(first, second, bent, swamped, seed) for bent in (False, True))]
    fits.sort(key=lambda fit: (bool(fit.mixed), misfit(fit.encoder, _size(fit), first, second)))
    searched = next(fit for fit in fits if fit.triangular)
    if fits[0] is not free:
        return searched, searched
    if free.has_sparse_steps:  # any rising function of a source would step as sparsely
        outputs = free.encoder(torch.from_numpy(first)).numpy()
        free.encoder.layers.append(Reshaping(outputs, searched.unmixing.sources))
        free = replace(free, unmixing=read_unmixing(free.encoder, first, second, seed))
    return free, free if free.noise < READABLE or free.mixed else searched


def _free(encoder: Encoder, first: Matrix, second: Matrix, seed: int) -> _Fit:
    unmixing = read_unmixing(encoder, first, second, seed)
    exponent = _exponent(unmixing)
    mixed = assumptions.sign_of_mixing(unmixing.sources, unmixing.moved, exponent)
    return _Fit(encoder, unmixing, exact_order(unmixing.jacobian), exponent, mixed)


def _triangular(first: Matrix, second: Matrix, bent: bool, swamped: bool, seed: int) -> _Fit:
    found = fit_triangular(first, second, bent, swamped, seed)
    unmixing = read_unmixing(found.encoder, first, second, seed)
    order = causal_order(found.dag)
    mixed = assumptions.dependence_of_sources(unmixing.sources)
    return _Fit(found.encoder, unmixing, Triangle(order, order), _exponent(unmixing), mixed, found)


def _exponent(unmixing: Unmixing) -> float:
    return step_law.likeliest_exponent(torch.from_numpy(unmixing.sources - unmixing.moved))


def _size(fit: _Fit) -> int:
    return fit.triangular.parameters if fit.triangular else fit.encoder.size()


def _answer(of_sources: _Fit, of_graph: _Fit) -> Prediction:
    """If the sources are still mixed, there is no order, and no edge has a direction."""
    unmixing, triangle = of_sources.unmixing, of_graph.triangle
    if found := of_graph.triangular:
        adjacency = found.dag | found.unsure.T
        scores = unit_free(of_graph.unmixing.jacobian).T * found.dag
        scores = scores + (scores * found.unsure).T
    else:
        adjacency, scores = jacobian_edges(unmixing.jacobian, triangle, len(unmixing.sources))
    details = {
        "step_exponent": of_sources.exponent,
        "ks": assumptions.distances_from_laws(unmixing.sources, unmixing.moved),
        "graph_from": "search" if of_graph.triangular else "jacobian",
        "mixed": bool(of_sources.mixed),
    }
    answer = Prediction(sources=unmixing.sources, jacobian=unmixing.jacobian, details=details)
    if of_sources.mixed:
        assumptions.warn(f"{of_sources.mixed} No edge is directed.")
        both_ways = np.maximum(scores, scores.T)
        return replace(answer, adjacency=(adjacency | adjacency.T) * 1, edge_scores=both_ways)
    if found and found.unsure.any():
        assumptions.warn(
            f"A learned source may be mixed with another: {found.unsure.sum()} of the "
            f"{found.dag.sum()} edges fit about as well reversed, and are not directed."
        )
    own_sources = of_sources.triangle.sources[np.argsort(of_sources.triangle.columns)]
    return replace(
        answer,
        adjacency=adjacency * 1,
        edge_scores=scores,
        order=triangle.columns,
        details=details | {"source_order": own_sources[triangle.columns].tolist()},
    )
