"""A workload that no commit changes, so that its time shows only how busy the machine is."""

import resource
import time
from collections.abc import Callable
from itertools import pairwise

import numpy as np

_MATRIX = np.random.default_rng(0).normal(size=(200, 200))


def workload() -> None:
    """About equal parts of the interpreter, small arrays, large arrays and matrix products."""
    sum(number * number for number in range(100_000))
    for _ in range(2000):
        (_MATRIX[0] * _MATRIX[1]).sum()
    for _ in range(30):
        np.exp(-np.abs(_MATRIX - _MATRIX.T))
    for _ in range(15):
        _MATRIX @ _MATRIX


def cpu_seconds(call: Callable[[], object]) -> float:
    """With those of the commands that it waits for."""

    def clock() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    started = clock()
    call()
    return clock() - started


def in_turns(call: Callable[[], object], rounds: int) -> tuple[list[float], list[float]]:
    """The call's seconds in each round, and the workload's just before and after it."""
    own, between = [], [cpu_seconds(workload)]
    for _ in range(rounds):
        own.append(cpu_seconds(call))
        between.append(cpu_seconds(workload))
    return own, [(before + after) / 2 for before, after in pairwise(between)]
