"""One method on one table, isolated and checked as in a run."""

from causalboard.errors import InputError
from causalboard.presentation import Observations, standardise
from causalboard.problems import Matrix, Vector
from causalboard.registry import Method
from causalboard.runner.calls import Outcome
from causalboard.runner.pool import Job, Pool
from causalboard.runner.worker import Limits


def solve(
    method: Method,
    samples: Matrix,
    *,
    second_view: Matrix | None = None,
    segments: Vector | None = None,
    seed: int = 0,
    timeout: float | None = None,
    memory: float | None = None,
) -> Outcome:
    is_pair = method.entry.takes in ("pair", "any") and samples.shape[1] == 2
    shown = Observations(
        standardise(samples) if is_pair else samples, second_view, segments, is_pair
    )
    if any(argument is None for argument in shown.arguments(method.entry.takes)):
        raise InputError(f"{method.label} takes {method.entry.takes}, which were not given.")
    limits = Limits(timeout or Limits.timeout, memory or Limits.memory)
    pool = Pool()
    try:
        return pool.execute(Job(method, shown, seed, limits))
    finally:
        pool.close_idle()
