"""`jacobian-flow` on many columns: its time, beside the error of the same run."""

import time
from typing import TypeAlias

import numpy as np

from causalboard_datasets.simulated.sem import sem
from causalboard_methods.views.jacobian import jacobian_flow

from .layouts import IS_OLD
from .ratio import describe
from .smoke import SMOKE, shrunk

Outcomes: TypeAlias = dict[int, tuple[float, float]]


def _seconds_and_error(d: int) -> tuple[float, float]:
    if IS_OLD and d > 50:  # it would take over half an hour
        return np.nan, np.nan
    problem = sem(np.random.default_rng(0), d=d, n=shrunk(20_000), mixing="nonlinear")
    views = problem.samples, np.asarray(problem.second_view)
    started = time.process_time()
    found = jacobian_flow(*views, steps=60 if SMOKE else None)
    seconds = time.process_time() - started
    wrong = np.asarray(found.adjacency) != problem.adjacency
    return seconds, np.triu(wrong | wrong.T).sum() / np.sum(np.asarray(problem.adjacency))


class Flow:
    params = (3,) if SMOKE else (50, 100)
    param_names = ("d",)
    timeout = 1800

    def setup_cache(self) -> Outcomes:
        return {d: _seconds_and_error(d) for d in self.params}

    def track_seconds(self, outcomes: Outcomes, d: int) -> float:
        return outcomes[d][0]

    describe(track_seconds, "CPU time on a dense nonlinear SEM of 20,000 pairs", unit="seconds")

    def track_error(self, outcomes: Outcomes, d: int) -> float:
        return outcomes[d][1]

    describe(track_error, "SHD against the number of true edges", unit="relative SHD")
