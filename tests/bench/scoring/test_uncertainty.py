import numpy as np
import pytest
from scipy import stats

from causalboard.metrics import pairs
from causalboard.scoring.measures import Measure
from causalboard.scoring.uncertainty import advantage, holm, interval, p_values


def auc_of(directions, scores, units=None):
    units = np.arange(len(scores)) if units is None else units
    return Measure("auc", scores, np.ones(len(scores)), units, directions, pairs.auc)


def test_the_interval_covers_the_true_auc():
    rng, truth, covered = np.random.default_rng(0), stats.norm.cdf(0.5 * np.sqrt(2)), 0
    for _ in range(200):
        directions = rng.choice([1, -1], 100)
        low, high = interval(auc_of(directions, directions * rng.normal(0.5, 1, 100)))
        covered += low <= truth <= high
    assert 180 <= covered <= 198


def test_repeats_do_not_narrow_the_interval():
    rng = np.random.default_rng(1)
    directions, scores = rng.choice([1, -1], 50), rng.normal(size=50)
    repeated = auc_of(directions.repeat(4), scores.repeat(4), np.arange(50).repeat(4))
    assert interval(repeated) == pytest.approx(interval(auc_of(directions, scores)))


def test_a_single_problem_has_no_interval():
    assert np.isnan(interval(Measure("shd", np.array([3.0]), np.ones(1), np.zeros(1, int)))).all()


def test_the_parts_add_up_to_the_difference_in_auc_whatever_the_scales():
    rng = np.random.default_rng(2)
    directions = rng.choice([1, -1], 60)
    first = auc_of(directions, directions + rng.normal(size=60))
    second = auc_of(directions, 1000 * rng.integers(-2, 3, size=60))
    assert advantage(first, second).sum() == pytest.approx(first.value - second.value)


@pytest.mark.parametrize("count", [8, 18, 6000])
def test_p_values_are_those_of_scipys_permutation_test(count):
    parts = np.random.default_rng(count).normal(1 / np.sqrt(count), 1, count)
    expected = stats.permutation_test(
        [parts], np.sum, permutation_type="samples", n_resamples=3000, rng=0, batch=200
    )
    assert p_values(parts[:, None])[0] == pytest.approx(expected.pvalue, abs=0.04)


def test_identical_methods_are_not_parted():
    assert p_values(np.zeros((30, 1))) == [1]


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
