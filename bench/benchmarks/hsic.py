"""HSIC of every column against every column: the low-rank form beside the dense one."""

from collections.abc import Callable

import numpy as np

from causalboard.core.problems import Matrix, Vector
from causalboard_methods.kernels.hsic import hsic_statistics
from causalboard_methods.kernels.low_rank import median_distance

from .memory import peak_megabytes
from .ratio import describe, speed_up
from .smoke import sizes


def dense_statistics(A: Matrix, B: Matrix) -> Matrix:
    """tr(HKH HLH) / n², with each n x n kernel built once."""

    def centred_kernel(values: Vector) -> Vector:
        kernel = np.exp(-0.5 * ((values[:, None] - values) / median_distance(values)) ** 2)
        means = kernel.mean(axis=0)
        return (kernel - means - means[:, None] + means.mean()).ravel()

    right = np.array([centred_kernel(column) for column in B.T])
    return np.array([right @ centred_kernel(column) for column in A.T]) / len(A) ** 2


FORMS: dict[str, Callable[[Matrix, Matrix], Matrix]] = {
    "low-rank": hsic_statistics,
    "dense": dense_statistics,
}


def _samples(d: int, n: int) -> Matrix:
    return np.random.default_rng(0).normal(size=(2, n, d))


class Hsic:
    params = (tuple(FORMS), sizes(2, 10), sizes(500, 2000, 20000))
    param_names = ("form", "d", "n")

    def setup(self, form: str, d: int, n: int) -> None:
        if form == "dense" and n > 2000:
            raise NotImplementedError("each dense kernel would take 3.2 GB")
        self.samples = _samples(d, n)

    def time_statistics(self, form: str, d: int, n: int) -> None:
        FORMS[form](*self.samples)

    def track_peak_megabytes(self, form: str, d: int, n: int) -> float:
        return peak_megabytes(lambda: FORMS[form](*self.samples))

    track_peak_megabytes.unit = "MB"  # type: ignore[attr-defined]


class HsicSpeedUp:
    params = (sizes(2, 10), sizes(500, 2000))
    param_names = ("d", "n")
    unit = "times faster"

    def track_speed_up(self, d: int, n: int) -> float:
        samples = _samples(d, n)
        return speed_up(lambda: dense_statistics(*samples), lambda: hsic_statistics(*samples))

    describe(track_speed_up, "against dense kernels")
