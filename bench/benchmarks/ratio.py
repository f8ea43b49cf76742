"""How many times faster one call is than another."""

import statistics
import time
import timeit
from collections.abc import Callable


def speed_up(plain: Callable[[], object], fast: Callable[[], object], rounds: int = 3) -> float:
    """The ratio of median CPU times. The two take turns, so that both meet the same load."""
    slow, quick = [], []
    for _ in range(rounds):
        slow += timeit.repeat(plain, timer=time.process_time, number=1, repeat=1)
        quick += timeit.repeat(fast, timer=time.process_time, number=1, repeat=5)
    return statistics.median(slow) / statistics.median(quick)


def describe(benchmark: Callable[..., object], meaning: str, **attributes: object) -> None:
    """Say what a figure is, and what a ratio is against. The Speed page shows it.

    A decorator would be part of the benchmark's text, whose every change starts a new history.
    """
    vars(benchmark).update(attributes, pretty_name=meaning)
