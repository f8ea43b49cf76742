"""gCastle's learner with a faster loop. The start, the batches and every setting stay its own."""

from typing import Any

import numpy as np
import torch

from causalboard_methods.kernels.castle import algorithms
from causalboard_methods.kernels.gran_dag.networks import Networks

DECAY, EPSILON = 0.99, 1e-8  # torch's RMSprop


class Learner(algorithms.GraNDAG):  # type: ignore[name-defined]
    converged = False  # whether the constraint was met within the steps allowed

    def _train(self, train_data: Any, test_data: Any) -> None:
        weights, biases, deviations = self.model.get_parameters(mode="wbx")
        networks = Networks(
            [layer.detach().numpy() for layer in weights],
            [layer.detach().numpy() for layer in biases],
            torch.cat(deviations).detach().numpy(),
            self.model.adjacency.numpy(),
        )
        self.converged = self._descend(networks, train_data, test_data)
        trained = networks.weights, networks.biases, networks.log_deviations[:, None]
        self.model.set_parameters([[torch.from_numpy(one) for one in kind] for kind in trained])
        self.model.adjacency = torch.from_numpy(networks.mask)

    def _descend(self, networks: Networks, train_data: Any, test_data: Any) -> bool:
        mu, multiplier = self.mu_init, self.lambda_init
        squares = np.zeros_like(networks.parameters)
        held_out: list[float] = []  # the Lagrangian on the validation rows
        last_h = np.inf
        for step in range(self.iterations):
            batch = train_data.sample(self.batch_size)[0].numpy()
            gradient, strengths, h = networks.gradient(batch, mu, multiplier)
            squares = DECAY * squares + (1 - DECAY) * gradient**2
            networks.parameters -= self.lr * gradient / (np.sqrt(squares) + EPSILON)
            networks.mask *= strengths > self.edge_clamp_range
            if h <= self.h_threshold:
                return True
            if step % self.stop_crit_win:
                continue
            loss = networks.loss(test_data.data_set.numpy())
            held_out.append(loss + mu * h**2 / 2 + multiplier * h)
            if self._has_settled(held_out):
                multiplier += mu * h
                if h > self.omega_mu * last_h:
                    mu *= 10
                last_h = h
                held_out[-1] = loss + mu * h**2 / 2 + multiplier * h
                squares[:] = 0
        return False

    def _has_settled(self, held_out: list[float]) -> bool:
        """At every second check: whether the last three rise steadily, or fall but hardly."""
        if len(held_out) < 3 or len(held_out) % 2 == 0:
            return False
        first, middle, last = held_out[-3:]
        is_steady = min(first, last) < middle < max(first, last)
        return is_steady and (first - last) / self.stop_crit_win < self.omega_lambda
