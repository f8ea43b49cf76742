"""The authors' encoder and training, in full or with a smaller batch and fewer steps."""

from itertools import islice, pairwise

import numpy as np
import torch
from torch import nn

from causalboard.core.problems import Matrix
from causalboard_methods.views.jacobian.checkpoints import Checkpoint
from causalboard_methods.views.jacobian.infonce import infonce
from causalboard_methods.views.jacobian.training import batches

RATE = 1e-4
BATCH = {"paper": 6144, "mlp": 256}
STEPS = {"paper": 25_000, "mlp": 8_000}


def paper_encoder(d: int, seed: int) -> nn.Sequential:
    widths = [d, 10 * d, 50 * d, 50 * d, 50 * d, 50 * d, 10 * d, d]
    layers: list[nn.Module] = []
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        for inputs, outputs in pairwise(widths):
            layers += [nn.Linear(inputs, outputs), nn.LeakyReLU()]
    return nn.Sequential(*layers[:-1])


def fit_paper_encoder(
    first: Matrix, second: Matrix, batch: int, steps: int, seed: int
) -> nn.Module:
    """Adam on InfoNCE at temperature 1, on the raw columns."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    encoder = paper_encoder(first.shape[1], seed).to(device)
    views = [torch.from_numpy(view).float().to(device) for view in (first, second)]
    optimiser = torch.optim.Adam(encoder.parameters(), lr=RATE, fused=True)
    checkpoint = Checkpoint(encoder, optimiser, np.stack([first, second]), (batch, steps, seed))
    done = checkpoint.restore()
    stream = batches(torch.arange(len(first)), batch, torch.Generator().manual_seed(seed))
    for step, rows in enumerate(islice(stream, done, steps), start=done + 1):
        optimiser.zero_grad()
        infonce(*(encoder(view[rows]) for view in views)).backward()
        optimiser.step()
        checkpoint.save_if_due(step)
    checkpoint.discard()
    return encoder.cpu().double().requires_grad_(False)
