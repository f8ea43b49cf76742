import runpy

import numpy as np
import pytest

import causalboard
from causalboard import store
from causalboard.papers import jacobian, reproduction
from causalboard.papers.reference import figures
from causalboard.scoring.selection import select

# What the paper prints here is not what the authors' own logs give.
MISPRINTS = {("linear d=8", column) for column in ("mcc", "acc", "acc_hsic", "shd")} | {
    ("nonlinear d=8", "mcc"),
    ("nonlinear d=8", "acc_hsic"),
}

# On a linear SEM of known order, the Cholesky factor of the covariance is the mixing.
CHOLESKY = """
import numpy as np
from causalboard import Prediction, method

@method("cholesky", takes="views", returns="dag")
def f(X, second):
    unmixing = np.linalg.inv(np.linalg.cholesky(np.cov(X.T)))[::-1]
    order = np.arange(X.shape[1])
    return Prediction(
        adjacency=np.triu(np.ones_like(unmixing), 1),
        order=order,
        sources=X @ unmixing.T,
        jacobian=np.abs(unmixing),
        details={"source_order": order[::-1], "independent": np.tri(len(order), k=-1)[::-1]},
    )
"""


@pytest.fixture(scope="module")
def recomputed(shared_data, pytestconfig):
    tool = runpy.run_path(pytestconfig.rootpath / "tools" / "recomputed_figures.py")
    return {
        (f["table"], f["row"], f["column"]): f["value"] for f in tool["recomputed"](shared_data)
    }


def test_our_metrics_on_the_authors_runs_give_their_printed_tables(recomputed):
    differing, compared = set(), 0
    for (table, row), cells in figures("printed").items():
        for column, printed in cells.items():
            if table in ("jacobian-2", "jacobian-3", "jacobian-7", "jacobian-8"):
                compared += 1
                if abs(recomputed[table, row, column] - float(printed["value"])) > 0.002:
                    differing.add((table, row, column))
    assert compared == 92
    assert differing == {("jacobian-8", *place) for place in MISPRINTS}


@pytest.mark.parametrize(
    ("collection", "auc"),
    [("ce-cha", 82.09), ("ce-multi", 97.72), ("ce-net", 98.83), ("ce-gauss", 89.35)],
)
def test_our_auc_on_the_authors_bounds(recomputed, collection, auc):
    assert 100 * recomputed["gplvm-1", "gplvm", collection] == pytest.approx(auc, abs=0.0051)


def test_the_shipped_figures_are_the_recomputed_ones(recomputed):
    shipped = {
        (*place, column): float(figure["value"])
        for place, cells in figures("recomputed").items()
        for column, figure in cells.items()
    }
    assert shipped == pytest.approx(recomputed, abs=1e-5)


@pytest.mark.parametrize("row", jacobian.TABLES["jacobian-8"].rows)
def test_each_logged_run_belongs_to_one_matrix(row):
    held = figures("recomputed")
    whole = held["jacobian-8", row]["mcc"]
    parts = [held["jacobian-8", jacobian.on_matrix(row, n)]["mcc"] for n in range(1, 6)]
    each = [float(value) for part in parts for value in part["each"].split()]
    assert len(each) == int(whole["runs"])
    assert np.mean(each) == pytest.approx(float(whole["value"]), abs=1e-4)


def test_tables_1_and_8_share_their_runs():
    first, eighth = (reproduction.block_for(f"jacobian-{n}", (), None, None, None) for n in (1, 8))
    assert first == eighth
    assert first.seeds == 30


@pytest.mark.slow
def test_an_exact_unmixing_scores_1_under_every_rule_of_the_paper(here):
    (here / "exact.py").write_text(CHOLESKY)
    causalboard.run(methods="exact.py:f", datasets="sem[d=4,permute=false]", seeds=2)
    (cell,) = select(store.load(here / "results"))
    for table in jacobian.TABLES.values():
        values = jacobian.measured_values(table, cell)
        assert set(values) == set(table.columns)
        for column in table.columns:
            assert values[column] == pytest.approx(np.full(2, float(column != "shd")), abs=1e-3)


@pytest.mark.slow
def test_reproduce_sets_measured_beside_published_and_draws_the_figures(here, command):
    (here / "exact.py").write_text(CHOLESKY)
    done = command("reproduce", "jacobian-7", "-m", "exact.py:f", "--seeds", 1, "--out", "out")
    assert "8 tasks to run" in done.stderr
    lines = (here / "out/jacobian-7.md").read_text().splitlines()
    start = next(n for n, line in enumerate(lines) if line.startswith("| linear d=5"))
    sources = [line.split("|")[2].strip() for line in lines[start : start + 4]]
    assert sources == [
        "published",
        "recomputed",
        "recomputed, no round-off",
        "measured: exact.py:f",
    ]
    assert "20,000 paired samples" in (here / "out/jacobian-7.tex").read_text()
    assert len(list(here.glob("out/*.png"))) == 2


@pytest.mark.slow
def test_without_the_real_files_regenerated_collections_keep_their_own_names(command):
    done = command("reproduce", "gplvm-1", "-m", "lingam", "--limit", 12, "--data-dir", ".")
    assert "Expect about" in done.stderr
    real, regenerated = done.stdout.split("Measured AUC on regenerated collections")
    assert "Not measured" in real
    assert "n=12" not in real
    assert regenerated.count("n=12") == 3
    assert "ce-multi-like" in regenerated


def test_with_the_real_files_their_columns_are_filled(stored, tmp_path):
    stored(tmp_path, [1, -1, 1, -1], {"reci": [2, 1, 0, -1]}, dataset="ce-net")
    (grid,) = reproduction.write("gplvm-1", select(store.load(tmp_path)), tmp_path).grids
    (row,) = (row for row in grid.words if row[1] == "measured")
    assert row[[one.title for one in grid.columns].index("ce-net")].startswith("0.750")
