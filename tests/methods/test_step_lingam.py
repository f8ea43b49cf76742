import numpy as np
import pytest

from causalboard.core.errors import InputError
from causalboard_methods.views.step_lingam import step_lingam

WEIGHTS = np.array([[0, 0, 0], [0, 0, 0.8], [0.9, 0, 0]])  # 1 -> 2 -> 0


def bent_views(rows=2000):
    """The sources are Gaussian, so one view cannot direct the chain."""
    rng = np.random.default_rng(100)
    sources = rng.normal(size=(rows, 3))
    moved = sources + rng.laplace(scale=0.05, size=sources.shape)
    return [np.exp(one @ np.linalg.inv(np.eye(3) - WEIGHTS)) for one in (sources, moved)]


def test_it_directs_a_gaussian_chain_through_bent_columns():
    first, second = bent_views()
    assert np.array_equal(step_lingam(first, second_view=second).adjacency, WEIGHTS != 0)


def test_views_that_differ_by_noise_alone_get_a_warning():
    rows, _ = bent_views()
    first, second = np.log(rows) + np.random.default_rng(0).normal(scale=0.1, size=(2, *rows.shape))
    with pytest.warns(UserWarning, match="measured twice"):
        step_lingam(first, second_view=second)


def test_a_column_that_never_moves_is_named():
    first, second = bent_views(rows=100)
    second[:, 1] = first[:, 1]
    with pytest.raises(InputError, match="Column 2 is the same in both views"):
        step_lingam(first, second_view=second)
