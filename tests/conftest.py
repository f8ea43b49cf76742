import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# The numerical code is tuned for one thread, as the runner's workers are.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public data in ../shared/data")
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(here):
    """Runs the real command line in the working folder, and checks its exit status."""

    def run(*arguments, status=0):
        words = [sys.executable, "-m", "causalboard", *map(str, arguments)]
        done = subprocess.run(words, capture_output=True, text=True, timeout=240)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def stored():
    """Makes a results folder from given answers, with no method being run.

    `truths` are directions or adjacency matrices; `answers` maps each method's label to one score,
    matrix or prediction for each problem, with None for a failure.
    """
    import numpy as np

    from causalboard import store
    from causalboard.records import Entry, Series, Task, Truth, encode_graph

    def prediction(answer):
        if answer is None or isinstance(answer, dict):
            return answer or {}
        return {"adjacency": encode_graph(answer)} if np.ndim(answer) else {"score": float(answer)}

    def make(folder, truths, answers, dataset="toy", version="1", seconds=0.01, machine="one"):
        kind = "samples" if np.ndim(truths[0]) else "pair"
        with store.Writer(folder, store.load(folder, missing_ok=True)) as writer:
            writer.select(Series(dataset, dataset, dataset, {}, "1", kind))
            for index, truth in enumerate(truths):
                known = (
                    {"direction": int(truth), "permutation": [0, 1]}
                    if kind == "pair"
                    else {"adjacency": encode_graph(truth), "permutation": [*range(len(truth))]}
                )
                writer.write(Truth(f"{dataset}{index}", dataset, 0, index, 100, **known))
            for label, own in answers.items():
                writer.select(Entry(label + version, label, label, {}, version, kind, "graph"))
                for index, answer in enumerate(own):
                    failure = {"kind": "error", "message": "no"} if answer is None else {}
                    outcome = prediction(answer), failure, seconds
                    writer.write(
                        Task(label + version, f"{dataset}{index}", 0, *outcome, machine=machine)
                    )
        return folder

    return make
