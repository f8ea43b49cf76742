"""The mean absolute Jacobian of the paper's encoder: `torch.func` beside a loop over rows."""

import torch

from causalboard_methods.views.jacobian.derivative import (
    mean_absolute_jacobian,
    plain_mean_absolute_jacobian,
)
from causalboard_methods.views.jacobian.paper import paper_encoder

from .ratio import describe, speed_up
from .smoke import shrunk, sizes

FORMS = {"torch.func": mean_absolute_jacobian, "loop": plain_mean_absolute_jacobian}


def _inputs(d: int, batch: int) -> tuple[torch.nn.Module, torch.Tensor]:
    encoder = paper_encoder(d, seed=0).requires_grad_(False)
    samples = torch.rand(batch, d, generator=torch.Generator().manual_seed(0))
    for form in FORMS.values():
        form(encoder, samples[:2])  # the first call imports parts of torch
    return encoder, samples


class Jacobian:
    params = (tuple(FORMS), sizes(3, 10), sizes(64, 256))
    param_names = ("form", "d", "batch")

    def setup(self, form: str, d: int, batch: int) -> None:
        self.inputs = _inputs(d, batch)

    def time_jacobian(self, form: str, d: int, batch: int) -> None:
        FORMS[form](*self.inputs)

    def peakmem_jacobian(self, form: str, d: int, batch: int) -> None:
        FORMS[form](*self.inputs)


class JacobianSpeedUp:
    params = sizes(3, 10)
    param_names = ("d",)
    unit = "times faster"

    def track_speed_up(self, d: int) -> float:
        inputs = _inputs(d, shrunk(512))
        return speed_up(lambda: FORMS["loop"](*inputs), lambda: FORMS["torch.func"](*inputs))

    describe(track_speed_up, "against a loop of torch.autograd.functional.jacobian")
