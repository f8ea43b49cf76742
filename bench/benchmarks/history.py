"""One size of each kernel and of the harness, quick enough to record at every commit.

Each takes turns with the reference workload, and its cost is its time over that one's. asv keeps no
spread of a `track_` benchmark, so the quartiles are a parameter.
"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np

from . import gplvm, harness, hsic, infonce, jacobian, sinkhorn
from .ratio import describe
from .reference import in_turns
from .smoke import SMOKE, shrunk

Call: TypeAlias = Callable[[], object]
Times: TypeAlias = dict[str, tuple[list[float], list[float]]]

QUARTILES = {"low": 0.25, "median": 0.5, "high": 0.75}
LEAST_ROUNDS, MOST_ROUNDS, SECONDS_EACH = 5, 25, 2.0


def _jacobian() -> Call:
    return partial(jacobian.FORMS["torch.func"], *jacobian._inputs(10, shrunk(128)))


def _sinkhorn() -> Call:
    return partial(sinkhorn.FORMS["batched"], sinkhorn._jacobian(10))


def _infonce() -> Call:
    return partial(infonce._value_and_gradient, "fused", infonce._embeddings(10, shrunk(6144)))


def _hsic() -> Call:
    return partial(hsic.FORMS["low-rank"], *hsic._samples(10, shrunk(2000)))


def _gplvm() -> Call:
    return partial(gplvm.gplvm, *gplvm._pair(shrunk(1500)))


def _help() -> Call:
    return partial(harness._command, ".", "--help")


def _table() -> Call:
    folder = Path(tempfile.mkdtemp(dir="."))  # asv removes its working folder
    harness._fill(folder, "graph", 5000)
    return partial(harness._command, ".", "table", "--results", folder)


PARTS = {
    "Jacobian": _jacobian,
    "Sinkhorn": _sinkhorn,
    "InfoNCE": _infonce,
    "HSIC": _hsic,
    "GPLVM": _gplvm,
    "--help": _help,
    "table": _table,
}


class History:
    timeout = 600

    def setup_cache(self) -> Times:
        times = {}
        for name, prepare in PARTS.items():
            call = prepare()
            call()  # compiles
            (seconds,), _ = times[name] = in_turns(call, 1)
            if not SMOKE:
                rounds = np.clip(SECONDS_EACH // seconds, LEAST_ROUNDS, MOST_ROUNDS)
                times[name] = in_turns(call, int(rounds))
        return times

    def track_cost(self, times: Times, part: str, quartile: str) -> float:
        return float(np.quantile(np.divide(*times[part]), QUARTILES[quartile]))

    describe(
        track_cost,
        "CPU time against that of the reference workload, with which it takes turns",
        unit="workloads",
        params=(tuple(PARTS), tuple(QUARTILES)),
        param_names=("part", "quartile"),
    )

    def track_seconds(self, times: Times, part: str) -> float:
        return float(np.median(times[part][0]))

    describe(
        track_seconds,
        "median CPU time, which a busy machine raises too",
        unit="seconds",
        params=tuple(PARTS),
        param_names=("part",),
    )

    def track_reference(self, times: Times) -> float:
        return float(np.median([one for _, reference in times.values() for one in reference]))

    describe(track_reference, "median CPU time of the reference workload", unit="seconds")
