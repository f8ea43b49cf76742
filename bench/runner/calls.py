"""What happens inside a worker: an untimed warm-up for each method, then its timed calls."""

import importlib
import random
import resource
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from causalboard.declare import FACTS, Returns
from causalboard.errors import InputError
from causalboard.plugins.code import Code
from causalboard.problems import Matrix, Prediction
from causalboard.provenance import version_of
from causalboard.records import Entry, Machine
from causalboard.runner.checks import checked
from causalboard.runner.worker import Failure

_loaded: dict[str, Callable[..., Any]] = {}  # by entry id


@dataclass(frozen=True)
class Outcome:
    prediction: Prediction | None = None
    failure: Failure | None = None
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    peak_bytes: int = 0
    warnings: list[str] = field(default_factory=list)
    output: str = ""
    machine: Machine | None = None


def warm_up(entry: Entry, code: Code) -> None:
    function = code.load()
    for library in code.libraries:  # also those imported inside functions, so torch gets its seed
        with suppress(Exception):
            importlib.import_module(library)
    facts = getattr(function, FACTS, None)
    theirs = {name: version_of(name) for name in entry.backends}
    if theirs != entry.backends or (
        facts and entry.version.partition("+")[0] != str(facts.version)
    ):
        raise InputError(
            f"This worker has another version of {entry.name} or its backends: {theirs}"
        )
    if facts and facts.warm_up:
        facts.warm_up(**entry.parameters)
    _loaded[entry.id] = function


def call(
    entry_id: str,
    observations: tuple[Matrix, ...],
    parameters: dict[str, Any],
    seed: int,
    returns: Returns,
    shape: tuple[int, int],
) -> Outcome:
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)
        torch.set_default_dtype(torch.float32)  # some libraries change it
    _reset_peak()
    with warnings.catch_warnings(record=True) as caught:
        waited, cpu_started, started = _waited(), time.process_time(), time.perf_counter()
        answer = _loaded[entry_id](*observations, **parameters)
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
        seconds = max(seconds - (_waited() - waited), min(seconds, cpu_seconds))
    return Outcome(
        prediction=checked(answer, returns, shape),
        seconds=seconds,
        cpu_seconds=cpu_seconds,
        peak_bytes=_peak_bytes(),
        warnings=list(dict.fromkeys(str(warning.message)[:500] for warning in caught))[:5],
    )


def _waited() -> float:
    """Seconds that this thread has spent waiting for a core: a busy machine's, not the method's."""
    try:
        return int(Path("/proc/thread-self/schedstat").read_bytes().split()[1]) / 1e9
    except OSError:  # not Linux
        return 0.0


def _reset_peak() -> None:
    with suppress(OSError):  # Linux only; elsewhere the peak is that of the worker's whole life
        Path("/proc/self/clear_refs").write_bytes(b"5")


def _peak_bytes() -> int:
    if sys.platform == "linux":  # ru_maxrss would include the parent's peak
        return int(Path("/proc/self/status").read_bytes().partition(b"VmHWM:")[2].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
