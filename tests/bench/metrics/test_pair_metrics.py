import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from causalboard.metrics import pairs

rows = st.tuples(st.sampled_from([1, -1]), st.integers(-3, 3), st.floats(0.1, 5))
collections = (
    st.lists(rows, min_size=2, max_size=30)
    .filter(lambda found: len({row[0] for row in found}) == 2)
    .map(lambda found: np.array(found).T)
)


@given(collections)
def test_auc_is_scikit_learns_on_balanced_and_mirrored_pairs(collection):
    directions, scores, weights = collection
    halves = weights / [weights[directions == d].sum() for d in directions]
    expected = roc_auc_score(
        np.r_[directions, -directions], np.r_[scores, -scores], sample_weight=np.r_[halves, halves]
    )
    assert pairs.auc(directions, scores, weights) == pytest.approx(expected)
    false, true = pairs.roc_curve(directions, scores, weights)
    assert np.trapezoid(true, false) == pytest.approx(expected)


@given(collections)
def test_plain_auc_is_scikit_learns(collection):
    directions, scores, weights = collection
    expected = roc_auc_score(directions, scores, sample_weight=weights)
    assert pairs.plain_auc(directions, scores, weights) == pytest.approx(expected)


@given(collections, st.sampled_from([-2.0, 0.0, 1.0]))
def test_a_constant_scores_a_half(collection, constant):
    directions, _, weights = collection
    scores = np.full(len(directions), constant)
    assert pairs.auc(directions, scores, weights) == pytest.approx(0.5)
    assert pairs.accuracy(directions, scores, weights) == pytest.approx(0.5)


def test_accuracy_gives_each_direction_half_the_weight_and_a_tie_half_credit():
    assert pairs.accuracy(np.array([1, 1, 1, -1]), np.array([2, -1, 0, -3])) == pytest.approx(0.75)


@pytest.mark.parametrize("metric", [pairs.auc, pairs.accuracy, pairs.plain_auc])
@pytest.mark.parametrize("direction", [1, -1])
def test_one_direction_alone_has_no_score(metric, direction):
    assert np.isnan(metric(np.full(3, direction), np.ones(3)))
