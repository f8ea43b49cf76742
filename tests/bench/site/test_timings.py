import json
import math

import pytest

from causalboard.site.timings import REFERENCE, Series, Timing, kernels


def test_asv_results_become_series_over_dated_commits(tmp_path):
    benchmarks = {
        "kernel.Loss.time_it": {"unit": "seconds", "param_names": ["form"]},
        "kernel.Loss.track_ratio": {"unit": "times", "param_names": []},
    }
    forms = [["'fast'", "'plain'"]]
    older = {"kernel.Loss.time_it": [[0.004, None], forms], "kernel.Gone.time_it": [[1.0], []]}
    newer = {"kernel.Loss.time_it": [[0.002, 1.5], forms], "kernel.Loss.track_ratio": [[750], []]}
    (tmp_path / "benchmarks.json").write_text(json.dumps(benchmarks))
    (laptop := tmp_path / "laptop").mkdir()
    (laptop / "machine.json").write_text("{}")
    for commit, date, results in [("b" * 40, 0, older), ("a" * 40, 86_400_000, newer)]:
        run = {"commit_hash": commit, "date": date, "results": results}
        run["result_columns"] = ["result", "params", "version"]
        (laptop / f"{commit}.json").write_text(json.dumps(run))

    (kernel,) = kernels(tmp_path)

    assert (kernel.name, kernel.machine) == ("kernel.Loss", "laptop")
    assert kernel.commits == ["1970-01-01 bbbbbbbb", "1970-01-02 aaaaaaaa"]
    assert {
        label: ([one.value for one in series.timings.values()], series.is_cost)
        for label, series in kernel.series.items()
    } == {
        "time_it form=fast": ([0.004, 0.002], True),
        "time_it form=plain": ([1.5], True),
        "track_ratio": ([750], False),
    }


@pytest.mark.parametrize(
    ("value", "noise", "version", "is_cost", "flag"),
    [
        (2.0, 0.1, "1", True, "worse"),
        (0.5, 0.1, "1", True, "better"),
        (2.0, math.nan, "1", True, "worse"),
        (2.0, 1.5, "1", True, ""),
        (1.24, 0.01, "1", True, ""),
        (2.0, 0.1, "1", False, ""),
        (2.0, 0.1, "2", True, "benchmark changed"),
    ],
)
def test_a_change_is_flagged_only_beyond_its_noise(value, noise, version, is_cost, flag):
    old = Timing(value=1.0, low=0.99, high=1.01, version="1")
    new = Timing(value=value, low=value - noise, high=value + noise, version=version)
    assert Series("seconds", is_cost, {"old": old, "new": new}).flag("new") == flag


@pytest.mark.parametrize(
    ("seconds", "reference", "flag"),
    [
        (1.5, 1.5, "busier machine"),
        (1.5, 1.0, "worse"),
        (3.0, 1.5, "worse"),
        (0.6, 0.6, "quieter machine"),
        (0.6, 1.0, "better"),
        (1.5, math.nan, "worse"),
        (0.85, 0.5, "worse"),
        (1.33, 1.05, "worse"),
    ],
)
def test_the_reference_tells_a_busy_machine_from_a_slowdown(seconds, reference, flag):
    old = Timing(value=1.0, low=0.99, high=1.01, version="1", reference=1.0)
    spread = {"low": 0.99 * seconds, "high": 1.01 * seconds}
    new = Timing(value=seconds, **spread, version="1", reference=reference)
    assert Series("seconds", True, {"old": old, "new": new}).flag("new") == flag
    assert Series("MB", True, {"old": old, "new": new}).flag("new") in ("worse", "better")


def test_quartiles_that_are_a_parameter_become_the_noise(tmp_path):
    cost = {"unit": "workloads", "param_names": ["part", "quartile"], "pretty_name": "against it"}
    benchmarks = {"a.B.track_cost": cost, REFERENCE: {"unit": "seconds", "param_names": []}}
    (tmp_path / "benchmarks.json").write_text(json.dumps(benchmarks))
    (laptop := tmp_path / "laptop").mkdir()
    (laptop / "machine.json").write_text("{}")
    settings = [["'calm'", "'noisy'"], ["'low'", "'median'", "'high'"]]
    for day, costs in enumerate([[0.9, 1, 1.1, 0.5, 1, 2], [1.4, 1.5, 1.6, 1, 1.5, 2]]):
        results = {"a.B.track_cost": [costs, settings], REFERENCE: [[0.02 * (1 + day)], []]}
        run = {"commit_hash": str(day) * 40, "date": day, "results": results}
        (laptop / f"{day}.json").write_text(
            json.dumps(run | {"result_columns": ["result", "params"]})
        )

    kernel, reference = kernels(tmp_path)

    last = kernel.commits[-1]
    calm, noisy = kernel.series["track_cost part=calm"], kernel.series["track_cost part=noisy"]
    assert calm.timings[last] == Timing(value=1.5, low=1.4, high=1.6, version="", reference=0.04)
    assert (calm.flag(last), noisy.flag(last), calm.meaning) == ("worse", "", "against it")
    assert reference.series["track_reference"].flag(last) == ""
