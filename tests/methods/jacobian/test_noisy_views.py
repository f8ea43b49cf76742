"""Views whose difference is mostly noise, or nothing else."""

import numpy as np
import pytest

from causalboard_datasets.simulated.scm_views import scm_views
from causalboard_methods.kernels.step_share import StepShare
from causalboard_methods.views.jacobian import jacobian_flow

GAUSSIAN = {"mechanism": "linear", "noise": "gaussian"}


def directed(adjacency):
    return (adjacency > 0) & (adjacency.T == 0)


@pytest.mark.parametrize("noise", [0.0, 0.5, 2.0])
def test_the_share_is_that_of_the_steps_in_the_variance_of_the_changes(noise):
    rng = np.random.default_rng(0)
    mixing = np.linalg.cholesky([[1, 0.6, 0.3], [0.6, 1, 0.5], [0.3, 0.5, 1]]).T
    first, steps, errors = rng.normal(size=(3, 10_000, 3))
    second = first @ mixing + 0.05 * (steps @ mixing + noise * errors)
    share = StepShare.of(first @ mixing, second)
    assert share.value == pytest.approx(1 / (1 + noise**2), abs=0.05)
    assert share.is_swamped == (noise > 1)
    assert not share.lack_of_steps


def test_unrelated_columns_are_no_sign_of_noise():
    first, steps = np.random.default_rng(0).normal(size=(2, 2000, 30))
    share = StepShare.of(first, first + 0.1 * steps)
    assert not share.is_swamped
    assert not share.lack_of_steps


@pytest.mark.parametrize("seed", range(8))
def test_sparse_steps_are_no_sign_of_noise(seed):
    rng = np.random.default_rng(seed)
    sources, steps = rng.normal(size=(2, 3000, 2))
    moved = sources + 0.3 * steps * (rng.random(sources.shape) < 0.1)
    mixing = np.array([[1, 0.9], [0, 1]])
    assert StepShare.of(sources @ mixing, moved @ mixing).value > 0.8


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_a_curved_effect_that_hides_the_steps_is_not_taken_for_noise():
    problem = scm_views(np.random.default_rng(22), d=3, degree=2)
    assert StepShare.of(problem.samples, problem.second_view).lack_of_steps
    found = jacobian_flow(problem.samples, problem.second_view, steps=200)
    assert np.array_equal(found.adjacency, problem.adjacency)


@pytest.mark.slow
def test_rows_that_are_measured_twice_get_no_direction():
    rng = np.random.default_rng(100)
    rows = scm_views(rng, d=4, degree=2, n=2000).samples
    first, second = rows + rng.normal(scale=0.1, size=(2, *rows.shape))
    with pytest.warns(UserWarning, match="measured twice.*No edge is directed"):
        found = jacobian_flow(first, second, steps=60)
    assert found.adjacency.any()
    assert not directed(found.adjacency).any()
    assert found.details["mixed"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:A learned source")
def test_colliders_that_noise_fakes_direct_no_edge():
    problem = scm_views(np.random.default_rng(502), n=1000, measurement=0.3, **GAUSSIAN)
    with pytest.warns(UserWarning, match="noise swamps the steps"):
        found = jacobian_flow(problem.samples, problem.second_view, steps=60)
    assert found.adjacency.any()
    assert not (directed(found.adjacency) & (problem.adjacency == 0)).any()


@pytest.mark.slow
def test_curved_effects_keep_their_directions_under_noise():
    problem = scm_views(np.random.default_rng(100), d=5, degree=2, n=1000, measurement=0.1)
    with pytest.warns(UserWarning, match="noise swamps the steps"):
        found = jacobian_flow(problem.samples, problem.second_view, steps=60)
    assert np.array_equal(found.adjacency, problem.adjacency)
