"""The GPLVM bound beside its dense formula, and whole pairs as the rows grow."""

import math
import time
import timeit
from functools import partial

import numpy as np
import torch

from causalboard.core.problems import Matrix, Vector
from causalboard_datasets.simulated.ce_like import ce_gauss_like, ce_multi_like, ce_net_like
from causalboard_methods.pairs.gplvm import gplvm
from causalboard_methods.pairs.gplvm.basis import choose_basis
from causalboard_methods.pairs.gplvm.bound import evaluate
from causalboard_methods.pairs.gplvm.model import Term

from .memory import peak_megabytes
from .ratio import describe, speed_up
from .reference import cpu_seconds, in_turns
from .smoke import shrunk, sizes


def dense_bound(term: Term, inducing: Matrix, parameters: Vector) -> tuple[float, Vector]:
    """The bound as Titsias and Lawrence give it, for (M, 2) inducing points, and its gradient."""
    leaf = torch.tensor(parameters, requires_grad=True)
    x, y, Z = torch.tensor(term.x), torch.tensor(term.y), torch.tensor(inducing)
    N, identity = len(y), torch.eye(len(Z), dtype=torch.float64)
    noise, signal, l2, linear = leaf[0].exp(), leaf[1].exp(), (2 * leaf[2:4]).exp(), leaf[4:6].exp()
    mu = torch.stack([x, leaf[6 : 6 + N]], dim=1)
    S = torch.stack([torch.zeros_like(x), leaf[6 + N :].exp()], dim=1)

    distances = ((Z[:, None] - Z) ** 2 / l2).sum(-1)
    Kuu = signal * torch.exp(-distances / 2) + (Z * linear) @ Z.T + 1e-7 * identity
    psi0 = N * signal + ((mu**2 + S) @ linear).sum()
    exponent = (mu[:, None] - Z) ** 2 / (l2 + S)[:, None] + torch.log1p(S / l2)[:, None]
    rbf1 = signal * torch.exp(-exponent.sum(-1) / 2)  # (N, M)
    psi1 = rbf1 + (mu * linear) @ Z.T

    midpoints = (Z[:, None] + Z) / 2
    exponent = torch.log1p(2 * S / l2).sum(-1)[:, None, None] / 2
    for d in range(2):
        offsets = mu[:, d, None, None] - midpoints[..., d]  # (N, M, M)
        exponent = exponent + offsets**2 * (1 / (l2[d] + 2 * S[:, d, None, None]))
    rbf2 = signal**2 * torch.exp(-distances / 4) * torch.exp(-exponent).sum(0)
    tilted = ((mu * l2)[:, None] + S[:, None] * Z) / (l2 + S)[:, None]
    cross = (rbf1[..., None] * tilted).sum(0) @ (Z * linear).T
    linear2 = (Z * linear) @ (mu.T @ mu + torch.diag(S.sum(0))) @ (Z * linear).T
    psi2 = rbf2 + cross + cross.T + linear2

    inverse_root = torch.linalg.solve_triangular(torch.linalg.cholesky(Kuu), identity, upper=False)
    whitened, projection = inverse_root @ psi2 @ inverse_root.T, inverse_root @ psi1.T @ y
    B = identity + whitened / noise
    bound = -0.5 * (
        N * torch.log(2 * math.pi * noise)
        + torch.logdet(B)
        + (y @ y - projection @ torch.linalg.solve(B, projection) / noise) / noise
        + (psi0 - whitened.trace()) / noise
        + (mu[:, 1] ** 2 + S[:, 1] - S[:, 1].log() - 1).sum()
    )
    return bound.item(), torch.autograd.grad(bound, leaf)[0].numpy()


def _pair(n: int) -> Matrix:
    return ce_net_like(np.random.default_rng(0), n=n).samples.T.copy()


class GplvmBound:
    """One bound with its gradient, at N = 1,500 and M = 128, the most that the fast path uses."""

    timeout = 180

    def setup(self) -> None:
        rng, n = np.random.default_rng(0), shrunk(1500)
        self.term = Term(*_pair(n))
        hyperparameters = np.log([0.01, 1.0, 1.2, 1.2, 0.3, 0.1])
        self.parameters = np.r_[hyperparameters, rng.normal(size=n), np.full(n, -3.0)]
        self.basis = choose_basis(self.term, self.parameters)
        self.inducing = rng.uniform(-3, 3, size=(len(self.basis.x.degrees), 2))
        self.time_fast()

    def time_fast(self) -> None:
        evaluate(self.term, self.basis, self.parameters)

    def time_dense(self) -> None:
        dense_bound(self.term, self.inducing, self.parameters)

    def track_speed_up(self) -> float:
        return speed_up(self.time_dense, self.time_fast, rounds=1)

    describe(track_speed_up, "against the dense formula", unit="times faster")


class GplvmPair:
    """All four fits, on every row."""

    params = sizes(shrunk(1500), 5000, 15000)
    param_names = ("n",)
    timeout = 300

    def setup(self, n: int) -> None:
        self.x, self.y = _pair(n)
        gplvm(self.x, self.y, restarts=1, max_rows=30)  # compiles

    def track_seconds(self, n: int) -> float:
        return timeit.timeit(
            lambda: gplvm(self.x, self.y, max_rows=n), timer=time.process_time, number=1
        )

    track_seconds.unit = "seconds"  # type: ignore[attr-defined]

    def track_peak_megabytes(self, n: int) -> float:
        return peak_megabytes(lambda: gplvm(self.x, self.y, restarts=1, max_rows=n))

    track_peak_megabytes.unit = "MB"  # type: ignore[attr-defined]


class GplvmPairs:
    """Pairs of the three regenerated collections. Fewer rows are a subsample of the same pair."""

    timeout = 900

    def setup(self) -> None:
        self.pairs = [
            draw(np.random.default_rng(seed), n=shrunk(15_000)).samples.T.copy()
            for seed in sizes(0, 1, 2, 3)
            for draw in (ce_gauss_like, ce_multi_like, ce_net_like)
        ]
        gplvm(*self.pairs[0], restarts=1, max_rows=30)  # compiles

    def _seconds(self, pairs: list[Matrix], rows: int) -> float:
        calls = (partial(gplvm, *pair, max_rows=shrunk(rows)) for pair in pairs)
        return sum(map(cpu_seconds, calls)) / len(pairs)

    def track_seconds(self) -> float:
        return self._seconds(self.pairs, 1500)

    describe(track_seconds, "mean CPU time of 12 pairs of 1,500 rows", unit="seconds")

    def track_cost(self) -> float:
        calls = [partial(gplvm, *pair, max_rows=shrunk(1500)) for pair in self.pairs]
        return float(np.mean([np.divide(*in_turns(call, 2)) for call in calls]))

    describe(track_cost, "the same pairs' time against the reference workload's", unit="workloads")

    def track_time_growth(self) -> float:
        return self._seconds(self.pairs[:6], 15_000) / self._seconds(self.pairs[:6], 1500)

    describe(track_time_growth, "15,000 rows against 1,500 of the same six pairs", unit="times")
