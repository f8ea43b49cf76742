"""The answer, rows and curves that come from full trainings of the authors' network."""

import shlex
from types import SimpleNamespace

import numpy as np
import pytest

from causalboard import store
from causalboard.metrics.sources import mcc
from causalboard.papers import (
    jacobian,
    jacobian_curve_plot,
    jacobian_curves,
    jacobian_grids,
    jacobian_lines,
    reproduction,
)
from causalboard.scoring.selection import select

ROWS = list(jacobian.TABLES["jacobian-1"].rows)
PERFECT = {"acc": np.ones(1), "acc_pi": np.ones(1), "shd": np.zeros(1)}
FULL = {"preset": "paper", "ordering": "sinkhorn", "steps": None, "batch": 1792}


@pytest.fixture
def table_of(monkeypatch):
    """Table 1 with one run on the authors' matrix 3 for each row that is given an MCC."""

    def values(table, cell):
        return {column: runs for column, runs in cell.values.items() if column in table.columns}

    monkeypatch.setattr(jacobian_lines, "measured_values", values)

    def make(
        mccs, failed=0, pi=1.0, rows=20_000, runs=1, others=PERFECT, name="jacobian-1", **parameters
    ):
        method = SimpleNamespace(
            name=jacobian.METHOD,
            label="full",
            origin="",
            parameters=FULL | parameters,
            uses=lambda _: True,
        )
        cells = [
            SimpleNamespace(
                method=method,
                dataset=SimpleNamespace(
                    name="sem-logged",
                    label=f"sem-logged[{row}]",
                    origin="",
                    parameters=jacobian.TABLES["jacobian-1"].rows[row] | {"matrix": 3},
                ),
                values={"mcc": np.full(runs, value), "pi": np.full(runs, pi)} | others,
                problems=[SimpleNamespace(rows=rows, seed=0)],
                problem_ids={0},
                tasks=range(runs),
                failed=failed,
            )
            for row, value in mccs.items()
        ]
        return jacobian_grids.grids(name, cells)[0]

    return make


# On matrix 3, the authors' MCC is 0.93 to 0.999 at linear d=8, and 1.000 at linear d=5.
@pytest.mark.parametrize(
    ("mccs", "word", "finding"),
    [
        (dict.fromkeys(ROWS, 1.0), "Partly", "8 of the 8 cells and in 4 has too few runs to"),
        ({"linear d=8": 0.93}, "Partly", "and has not been trained in full in 7."),
        ({"linear d=8": 0.91}, "Partly", "0 of the 8 cells, has too few runs to tell in 1 and"),
        ({"linear d=8": 0.7}, "Partly", "falls short in linear d=8, MCC (0.700 against 0.954)"),
        ({"linear d=8": 0.7, "linear d=5": 1.0}, "Partly", "1 of the 8 cells, falls short in"),
        (dict.fromkeys(ROWS, 0.3) | {"linear d=3": 1.0}, "No,", "1 of the 8 cells and falls short"),
        (dict.fromkeys(ROWS, 0.3), "No,", "0 of the 8 cells and falls short in 8."),
    ],
)
def test_the_answer_follows_the_full_trainings(table_of, mccs, word, finding):
    first, second = table_of(mccs).verdict
    assert first.startswith(word)
    assert finding in first
    assert second.startswith("That rests on 1 run a cell")
    assert "the batch is 1,792 for their 6,144" in second
    assert "the bar is their worst run on one of their 5 weight matrices" in second


@pytest.mark.parametrize(("runs", "finding"), [(1, "in 6 has too few runs"), (5, "falls short")])
def test_a_network_that_gives_no_order_has_not_reproduced_table_1(table_of, runs, finding):
    mccs = {row: 1.0 for row in ROWS if "d=3" not in row}
    first, _ = table_of(mccs, pi=0.0, runs=runs, others={}).verdict
    assert first.startswith("Partly")
    assert finding in first


@pytest.mark.parametrize(("hsic", "word"), [({"acc_hsic": np.ones(1)}, "Yes,"), ({}, "Partly")])
def test_a_yes_needs_every_figure_of_every_cell(table_of, hsic, word):
    others = {"acc": np.ones(1), "shd": np.zeros(1)} | hsic
    grid = table_of(dict.fromkeys(ROWS, 1.0), others=others, name="jacobian-8")
    assert grid.verdict[0].startswith(word)


@pytest.mark.parametrize("pi", [0.0, 1.0])
def test_one_run_does_not_match_a_share_of_a_third(table_of, pi):
    grid = table_of({"linear d=10": 0.94}, pi=pi, others={})
    (row,) = (row for row in grid.words if row[1].startswith("measured"))
    assert f"{pi:.3f} ?" in row


def test_a_batch_that_a_small_sample_cuts_down_is_stated(table_of):
    grid = table_of({"linear d=3": 0.6}, rows=40, batch=None)
    assert "Its batches hold 40 pairs for their 6,144" in " ".join(grid.notes)


def test_a_figure_that_their_runs_on_the_matrix_lack_does_not_look_like_a_match(table_of):
    grid = table_of({"nonlinear d=10": 0.94}, others={"acc_pi": np.array([0.489])})
    assert "0.489 ?" in grid.words[-1]
    assert "too few runs to tell for 2 and has no figure for 37" in " ".join(grid.notes)


def test_runs_that_all_failed_have_no_figure(table_of):
    grid = table_of({"linear d=5": 0.0}, failed=1)
    (row,) = (row for row in grid.words if row[1].startswith("measured"))
    assert row[2:] == ["", "", "", "", "", "1 (1 failed)"]


@pytest.mark.parametrize(
    "change",
    [
        {"steps": 24_999},
        {"preset": "mlp"},
        {"ordering": "exact"},
        {"failed": 1},
        {"rows": 19_999},
        {"batch": 1023},
    ],
)
def test_only_a_full_run_with_an_answer_counts_as_the_authors(table_of, change):
    first, _ = table_of(dict.fromkeys(ROWS, 1.0), **change).verdict
    assert first.startswith("Partly")
    assert "has not been trained in full in any of the 8 cells" in first


def test_one_run_without_an_order_refutes_no_share(table_of):
    grid = table_of({"linear d=5": 1.0}, pi=0.0)
    (row,) = (row for row in grid.words if row[1].startswith("measured"))
    assert row[[one.title for one in grid.columns].index("π")] == "0.000 ?"


def test_a_run_on_a_matrix_stands_under_the_authors_runs_on_it(table_of):
    grid = table_of({"nonlinear d=10": 0.99}, pi=0.0, others={})
    assert [row[1] for row in grid.words[-6:]] == [
        "published",
        "recomputed",
        "recomputed, our Sinkhorn run",
        "recomputed, matrix 3",
        "recomputed, our Sinkhorn run, matrix 3",
        "measured: full, matrix 3",
    ]
    assert "2 of the 40 figures as recomputed for that matrix" in " ".join(grid.notes)
    assert "Its batches hold 1,792 pairs for their 6,144" in " ".join(grid.notes)


@pytest.mark.parametrize(
    ("mccs", "ending"),
    [
        ([0.2, 0.95, 0.96], "from step 20,000 on, it is at most 0.002 below their worst."),
        ([0.95, 0.9, 0.96], "from step 25,000 on, it is at most 0.002 below their worst."),
        ([0.2, 0.95, 0.85], "its last 5,000 steps changed it by -0.100."),
        ([0.2, 0.6, 0.7], "its last 5,000 steps changed it by +0.100."),
    ],
)
def test_the_caption_says_whether_a_curve_got_there_or_still_moves(mccs, ending):
    curve = jacobian_curves.Curve("linear d=8", 3, "m", np.array([0, 20000, 25000]), np.array(mccs))
    assert jacobian_curve_plot.caption([curve]).endswith(f"theirs at 0.930 to 0.999; {ending}")


@pytest.mark.slow
def test_a_curve_passes_through_the_mcc_of_runs_that_stop_on_the_way(here, command):
    method = "jacobian-nlica[preset=paper,ordering=exact,batch=64,steps=80|400]"
    data = "sem-logged[d=3,n=600,mixing=nonlinear]"
    command("run", "-m", method, "-d", data, "--jobs", 1, "--no-site")
    cells = select(store.load(here / "results"))
    scored = {
        cell.method.parameters["steps"]: [mcc(t.prediction["correlations"]) for t in cell.tasks]
        for cell in cells
    }
    long = [curve for curve in jacobian_curves.curves(cells) if curve.steps[-1] == 400]
    assert np.abs(np.subtract(scored[400], scored[80])).max() > 0.01
    for steps, mccs in scored.items():
        found = [curve.mcc[curve.steps == steps].item() for curve in long]
        assert found == pytest.approx(mccs, abs=5e-4)

    written = reproduction.write("jacobian-1", cells, here / "out")
    assert [(here / "out" / file).is_file() for file in written.figures] == [True]
    again = written.grids[0].notes[-1].split(" && ")[0].removeprefix("To make it: causalboard ")
    done = command(*shlex.split(again), "--no-site")
    assert "0 computed" in done.stdout + done.stderr
