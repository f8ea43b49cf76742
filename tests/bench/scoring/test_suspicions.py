import numpy as np
import pytest

import causalboard
from causalboard.runner.checks import doubts
from causalboard.scoring.selection import group
from causalboard.scoring.suspicions import suspicions

DIRECTIONS = np.resize([1, -1], 10)
CHAIN = np.eye(5, k=1, dtype=int)
USERS = "1+abc"


@pytest.mark.parametrize(
    ("truths", "answers", "message"),
    [
        (DIRECTIONS, DIRECTIONS > 0, "probability or a bool"),
        (DIRECTIONS, 0.5 + 0.4 * DIRECTIONS, "probability or a bool"),
        ([CHAIN] * 3, [CHAIN.T] * 3, "transpose"),
    ],
)
def test_a_likely_slip_is_named(stored, tmp_path, truths, answers, message):
    stored(tmp_path, truths, {"mine": answers}, version=USERS)
    with pytest.warns(UserWarning, match=f"Check mine: .*{message}"):
        assert message in causalboard.table(tmp_path)["note"][0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("truths", "answers"),
    [(DIRECTIONS, -DIRECTIONS), ([CHAIN] * 4, [CHAIN, CHAIN.T] * 2), ([CHAIN], [CHAIN + CHAIN.T])],
)
def test_a_method_that_is_merely_weak_is_not(stored, tmp_path, truths, answers):
    stored(tmp_path, truths, {"mine": answers}, version=USERS)
    assert causalboard.table(tmp_path)["note"][0] == ""


def test_a_rows_datasets_are_judged_together(stored, tmp_path):
    def cell(dataset, answers):
        stored(tmp_path / dataset, [CHAIN] * len(answers), {"mine": answers}, version=USERS)
        results = causalboard.store.load(tmp_path / dataset)
        (found,) = group(results, results.methods, results.datasets)
        return found

    backwards, forwards = cell("one", [CHAIN.T] * 3), cell("other", [CHAIN] * 6)
    assert suspicions([backwards])
    assert not suspicions([backwards, forwards])


def test_tiny_weights_are_named(here):
    assert doubts(CHAIN + 1e-9 * CHAIN.T, "graph")
    assert not doubts(0.3 * CHAIN, "graph")

    def faint(X):
        return 1e-12 * np.eye(X.shape[1], k=1)

    with pytest.warns(UserWarning, match="Check faint: .*tiny weights"):
        causalboard.run(methods=faint, datasets="er[d=3,n=9]", seeds=1)
