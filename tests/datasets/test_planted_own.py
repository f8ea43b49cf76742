import numpy as np
import pandas as pd
import pytest
from numpy.random import default_rng

import causalboard
from causalboard import InputError
from causalboard_datasets.planted.own import planted_own


def survey(seed=100, rows=200):
    rng = default_rng(seed)
    age = rng.integers(18, 80, rows)
    income = np.round(age * 500 + rng.normal(0, 6000, rows), -2)
    return pd.DataFrame(
        {
            "age": age,
            "income": income,
            "owner": np.where(income + rng.normal(0, 6000, rows) > 25_000, "yes", "no"),
            "town": rng.choice(["north", "south", "east"], rows),
        }
    )


def test_what_cannot_be_redrawn_is_left_out_and_said_once(here, caplog):
    table = survey().assign(rare=[1] * 3 + [0] * 197)
    table.loc[5:9, "income"] = np.nan
    table.to_csv("mine.csv", sep=";", index=False)
    problem, _ = (planted_own(default_rng(seed), file="mine.csv") for seed in (100, 101))
    assert sorted(problem.columns) == ["like age", "like income", "like owner"]
    assert problem.samples.shape == (195, 3)
    assert problem.adjacency.any()
    for note in ('Left out "town"', 'Left out "rare"', "Left out 5 rows with gaps"):
        assert caplog.text.count(note) == 1


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (survey(rows=30), "has 30 complete rows, and planting needs 50"),
        (survey()[["age", "town"]], 'needs two columns of numbers.*Left out "town"'),
        (pd.DataFrame(default_rng(100).normal(size=(900, 3)), columns=[*"abc"]), "no graph can be"),
        (pd.DataFrame(default_rng(100).normal(size=(60, 8))).add_prefix("x"), "24% of another"),
    ],
)
def test_a_table_that_bears_no_graph_is_refused_with_the_cause(here, table, message):
    table.to_csv("mine.csv", index=False)
    with pytest.raises(InputError, match=message):
        planted_own(default_rng(100), file="mine.csv")


@pytest.mark.slow
def test_it_takes_reading_options_and_an_edited_file_gives_new_problems(here):
    def problems_after_a_run():
        dataset = "planted-own[file=mine.csv,exclude=owner,n=80]"
        causalboard.run(datasets=dataset, methods="empty", seeds=2, jobs=1)
        return causalboard.store.load(here / "results").problems

    survey().to_csv("mine.csv", index=False)
    assert [(one.rows, one.size) for one in problems_after_a_run().values()] == [(80, 2)] * 2
    assert len(problems_after_a_run()) == 2
    survey(seed=101).to_csv("mine.csv", index=False)
    assert len(problems_after_a_run()) == 4
