import re
import shlex
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from causalboard.core.errors import InputError
from causalboard.papers import (
    gplvm,
    jacobian,
    jacobian_grids,
    jacobian_lines,
    jacobian_notes,
    reproduction,
)
from causalboard.papers.verdicts import Comparison, Outcome, of_measured
from causalboard.reporting.formats import render
from causalboard.reporting.layout import Box
from causalboard_methods.views.jacobian import unmixing
from causalboard_methods.views.jacobian.steps import PRESETS

# Sources that are noise, and a Jacobian that is full.
CLUELESS = """
import numpy as np
from causalboard import Prediction, method

@method("clueless", takes="views", returns="dag")
def f(X, second, *, seed=0):
    rng, d = np.random.default_rng(seed), X.shape[1]
    J = rng.random((d, d))
    return Prediction(adjacency=np.zeros((d, d)), sources=rng.random(X.shape), jacobian=J)
"""


SEM = SimpleNamespace(name="sem")


def flagged(grid):
    return sum(text.endswith("†") for row in grid.words for text in row)


@pytest.mark.parametrize("form", ["text", "markdown", "latex"])
def test_the_answer_comes_before_the_figures_and_the_detail_after(form):
    (grid,) = gplvm.grids([])
    text = render([grid], form)
    opening = "Partly reproduced: the authors' logs give 3 of the 36 printed figures (1 differs,"
    detail = "gplvm on ce-gauss (0.894 against 0.902)"
    assert text.index(opening) < text.index("0.762") < text.index(detail)
    assert flagged(grid) == 1


def test_the_notes_of_the_gplvm_table_name_one_year_and_no_cell_that_it_lacks():
    (grid,) = gplvm.grids([])
    notes = " ".join(grid.notes)
    assert re.findall(r"\b20\d\d\b", notes) == ["2022"]
    assert "measured cell" not in notes
    assert "whose interval" not in notes


@pytest.mark.parametrize(
    ("own", "rival", "opening"),
    [
        (0.9, 0.9, "Yes, reproduced: our run of the methods matches 36 of the 36"),
        (0.9, 0.5, "Partly reproduced: our run of the methods matches 4 of the 36"),
        (0.5, 0.9, "No, not reproduced: our run of the methods matches 32 of the 36"),
    ],
)
def test_the_gplvm_answer_follows_the_measured_figures(own, rival, opening):
    measured = [
        Comparison(f"{method} on {name}", own if method == "gplvm" else rival, 0.9)
        for method in gplvm.METHODS
        for name in gplvm.COLLECTIONS
    ]
    assert gplvm._answer([], measured)[0].startswith(opening)


@pytest.mark.parametrize("name", jacobian.TABLES)
def test_only_table_8_departs_from_its_logs(name):
    (grid,) = jacobian_grids.grids(name, [])
    logged = SimpleNamespace(words=[row for row in grid.words if "our Sinkhorn run" not in row[1]])
    assert flagged(logged) == (6 if name == "jacobian-8" else 0)
    assert grid.verdict[-1].startswith("Nothing is measured yet")
    assert {row[1] for row in grid.words if row[0]} <= {"published", "recomputed"}
    assert not any(row[1] == "published" for row in grid.words if not row[0])


def test_matches_are_counted_against_all_printed_figures():
    (grid,) = jacobian_grids.grids("jacobian-1", [])
    assert "give 8 of the 40 printed figures (32 cannot be checked)" in grid.verdict[0]


@pytest.mark.parametrize(
    ("name", "noun"),
    [
        ("jacobian-3", "printed figures"),
        ("jacobian-2", "figures (20 printed, 12 recomputed from the logs)"),
        ("jacobian-7", "figures as recomputed from the logs"),
    ],
)
def test_recomputed_figures_are_not_called_printed(name, noun):
    assert jacobian_lines.figures_compared(name) == noun


def test_the_authors_loop_on_their_jacobians_gives_their_shares_of_permutations():
    (grid,) = jacobian_grids.grids("jacobian-1", [])
    assert "matches 7 of the 8 printed π" in " ".join(grid.notes)


def test_a_lower_shd_is_better_and_a_gap_within_the_noise_is_no_match():
    comparisons = [
        Comparison("shd", 0.1, 0.3, higher_is_better=False),
        Comparison("mcc", 0.1, 0.3),
        Comparison("acc", 0.503, 0.852, noise=0.4),
        Comparison("acc", 0.85, 0.852, noise=0.4),
        Comparison("acc", 0.84, 0.852, noise=0.02),
    ]
    assert of_measured(comparisons, printed=8) == (
        "matches 1 of the 8 printed figures, beats 1, falls short of 1, has too few runs to tell "
        "for 2 and has no figure for 3"
    )
    assert [one.mark.strip() for one in comparisons] == ["†", "†", "?", "?", ""]


def test_a_gap_of_exactly_the_rounding_is_a_match():
    assert Comparison("acc", 1.0, 0.998).outcome is Outcome.MATCH


@pytest.mark.parametrize(("mcc", "differs"), [(0.999, False), (0.6, True)])
def test_the_papers_runs_on_one_matrix_count_once(monkeypatch, mcc, differs):
    # Printed: 0.852 ± 0.251, which is two standard errors of 0.22 over five matrices.
    monkeypatch.setattr(jacobian_lines, "measured_values", lambda *_: {"mcc": np.full(30, mcc)})
    cell = SimpleNamespace(
        method=SimpleNamespace(label="m"), dataset=SEM, tasks=range(30), failed=0
    )
    (found,) = jacobian_lines.measured_line("jacobian-1", "linear d=10", cell).comparisons
    assert found.differs == differs


def note_on_three_runs(monkeypatch, name, rows, **columns):
    values = {column: np.array(runs) for column, runs in columns.items()}
    monkeypatch.setattr(jacobian_lines, "measured_values", lambda *_: values)
    cell = SimpleNamespace(
        method=SimpleNamespace(label="m", name="m", origin="m.py"),
        dataset=SEM,
        problems=[SimpleNamespace(rows=100)],
        tasks=range(3),
        failed=0,
    )
    lines = [jacobian_lines.measured_line(name, row, cell) for row in rows]
    return jacobian_notes._of_method(name, lines)


def test_a_gap_that_no_row_can_tell_shows_in_the_mean(monkeypatch):
    # Printed: MCC 0.834 ± 0.238 and 0.852 ± 0.251; π 0.414 and 0.233.
    rows = ["linear d=8", "linear d=10"]
    note = note_on_three_runs(monkeypatch, "jacobian-1", rows, mcc=[0.6] * 3, pi=[0] * 3)
    assert "too few runs to tell for 4" in note
    assert "its mean MCC is 0.600, and that recomputed from their logs 0.843." in note
    assert "its mean π is 0.000" in note
    assert "leave out the runs that gave no permutation" in note


def test_few_runs_have_the_standard_error_of_a_sample(monkeypatch):
    # A gap of 0.1 is within 2 * 0.1 / sqrt(3), and beyond it with the population's 0.082.
    note = note_on_three_runs(monkeypatch, "jacobian-1", ["linear d=3"], mcc=[0.8, 0.9, 1])
    assert "too few runs to tell for 1 " in note


def test_a_spread_that_is_not_printed_comes_from_the_logs(monkeypatch):
    # Printed: 0.863 alone. Logged: a spread of 0.080.
    rows = ["nonlinear d=5"]
    note = note_on_three_runs(monkeypatch, "jacobian-8", rows, acc_hsic=[0.8] * 3)
    assert "too few runs to tell for 1 " in note


def test_a_lead_by_another_independence_test_is_named(monkeypatch):
    note = note_on_three_runs(monkeypatch, "jacobian-8", ["linear d=3"], acc_hsic=[1] * 3)
    assert "our test is not the authors', gives 1 of those it beats" in note


def test_a_long_table_compiles_with_every_row_on_a_page(tmp_path, compiled):
    (grid,) = jacobian_grids.grids("jacobian-1", [])
    added = [["", f"measured: jacobian-nlica[preset=paper] {n}", *["0.9"] * 6] for n in range(4)]
    rows = [one for row in grid.words for one in [row, *(added if row[0] else [])]]
    long = replace(grid, rows=[list(map(Box, row)) for row in rows], verdict=[*grid.verdict] * 6)
    command = "causalboard run -m 'a[b=1]' && echo"
    long = replace(long, notes=[*grid.notes * 8, f"To make it: {command}"])
    assert command in render([long], "markdown")
    (tmp_path / "paper.tex").write_text(
        "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n"
        + render([long], "latex")
        + "\\end{document}\n"
    )
    log, text = compiled(tmp_path / "paper.tex")
    assert "too large" not in log
    assert text.count("preset=paper") == 32
    assert command in text


@pytest.mark.slow
def test_a_bad_method_is_called_worse(here, command):
    (here / "bad.py").write_text(CLUELESS)
    table = command("reproduce", "jacobian-3", "-m", "bad.py:f", "--seeds", 1).stdout
    assert "is not the paper's method" in table
    assert "beats 0, falls short of 10" in table
    assert "as few as 1 of the paper's 5 runs" in table
    assert "their network has not been trained in full" in table
    assert "makes no HSIC tests" in table


@pytest.mark.slow
def test_where_the_print_is_illegible_a_bad_method_is_held_to_the_logs(here, command):
    (here / "bad.py").write_text(CLUELESS)
    options = ("-m", "bad.py:f", "--seeds", 1, "--row", "linear d=3", "--format", "markdown")
    assert "falls short in linear d=3, MCC" in command("reproduce", "jacobian-2", *options).stdout


@pytest.mark.slow
def test_the_command_under_a_table_of_some_rows_gives_that_table(here, command):
    (here / "bad.py").write_text(CLUELESS)
    options = ("-m", "bad.py:f", "--seeds", 1, "--row", "layers=2", "--row", "layers=4")
    table = command("reproduce", "jacobian-3", *options, "--seed", 7).stdout
    assert "not run in 3 of the 5 cells" in table
    words = shlex.split(table.split("To make it: causalboard ")[1])
    assert command(*words, "--results", "fresh").stdout == table


@pytest.mark.slow
def test_rows_with_other_numbers_of_runs_get_commands_of_their_own(here, command):
    (here / "bad.py").write_text(CLUELESS)
    for runs, row in ((1, "layers=2"), (2, "layers=4")):
        table = command("reproduce", "jacobian-3", "-m", "bad.py:f", "--seeds", runs, "--row", row)
    first, second = " ".join(table.stdout.split()).split("To make it: ")[1].split(" && ")
    assert first.endswith("--seeds 1 --row layers=2")
    assert second.endswith("--seeds 2 --row layers=4")


@pytest.mark.parametrize(
    ("name", "message"), [("jacobian-3", "Rows: layers=1"), ("gplvm-1", "Choose them with -m")]
)
def test_an_unknown_row_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        reproduction.block_for(name, (), None, None, None, ["linear d=3"])


def test_the_notes_state_the_short_training_as_it_is():
    stated = jacobian_notes._DEPARTURES["mlp"]
    for size in ("batch", "steps", "rate"):
        ours, theirs = (getattr(PRESETS[preset], size) for preset in ("mlp", "paper"))
        assert re.search(f"{ours:,} (steps )?for their {theirs:,}", stated)
    assert (PRESETS["paper"].steps, PRESETS["paper"].batch) == (
        jacobian.PAPER_STEPS,
        jacobian.PAPER_BATCH,
    )
    assert f"on {unmixing.HSIC_ROWS:,} rows" in jacobian_notes._OUR_TESTS
