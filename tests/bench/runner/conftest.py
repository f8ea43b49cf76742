import subprocess
import sys
import time

import psutil
import pytest

from causalboard import store

SLOW = """
import os, time
import numpy as np
from helper import pause

def f(x, y):
    with open(os.environ.get("CALLS", os.devnull), "a") as calls:
        calls.write(f"{os.getpid()}\\n")
    time.sleep(pause)
    return x[0] + np.random.rand()
"""


class Sweep:
    """A run of 200 short tasks by the real command line, to be disturbed."""

    TASKS = 200

    def __init__(self, folder):
        self.folder = folder
        self.calls = folder / "calls"
        self.calls.touch()
        (folder / "slow.py").write_text(SLOW)
        (folder / "helper.py").write_text("pause = 0.015")

    def start(self, *options, results="results", **popen):
        words = ["run", "-m", "slow.py:f", "-d", "ce-multi-like[n=50]", "--limit", self.TASKS]
        words += ["--jobs", 2, "--no-site", "--results", results, *options]
        return subprocess.Popen(
            [sys.executable, "-m", "causalboard", *map(str, words)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **popen,
        )

    def finish(self, *options, results="results"):
        runner = self.start(*options, results=results)
        output = runner.communicate(timeout=120)[0]
        assert runner.returncode == 0, output
        return output

    def predictions(self, results="results"):
        tasks = store.load(self.folder / results, missing_ok=True).tasks
        return {key: task.prediction for key, task in tasks.items()}

    def started(self):
        return len(self.calls.read_text().split())

    @staticmethod
    def wait_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.005)

    def processes(self):
        """Whatever is still running in this folder, apart from the tests."""
        return [
            process
            for process in psutil.process_iter(["cwd"])
            if process.info["cwd"] == str(self.folder) and process != psutil.Process()
        ]


@pytest.fixture
def sweep(here, monkeypatch):
    made = Sweep(here)
    monkeypatch.setenv("CALLS", str(made.calls))
    return made


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    reference = Sweep(tmp_path_factory.mktemp("undisturbed"))
    reference.start(cwd=reference.folder).communicate(timeout=120)
    assert len(reference.predictions()) == Sweep.TASKS
    return reference.predictions()
