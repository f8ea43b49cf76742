"""The L1 InfoNCE loss with its gradient: the fused and chunked forms beside `torch.cdist`."""

import torch

from causalboard_methods.views.jacobian.infonce import chunked_infonce, fused_infonce, plain_infonce

from .memory import peak_megabytes
from .ratio import describe, speed_up
from .smoke import shrunk, sizes

FORMS = {"fused": fused_infonce, "chunked": chunked_infonce, "cdist": plain_infonce}


def _embeddings(d: int, batch: int) -> tuple[torch.Tensor, torch.Tensor]:
    generator = torch.Generator().manual_seed(0)
    anchors = 5 * torch.rand(batch, d, generator=generator)
    partners = anchors + torch.randn(batch, d, generator=generator) / 4
    return anchors.requires_grad_(), partners.requires_grad_()


def _value_and_gradient(form: str, embeddings: tuple[torch.Tensor, torch.Tensor]) -> None:
    torch.autograd.grad(FORMS[form](*embeddings), embeddings)


class InfoNce:
    params = (tuple(FORMS), sizes(3, 10), sizes(512, 2048))
    param_names = ("form", "d", "batch")

    def setup(self, form: str, d: int, batch: int) -> None:
        _value_and_gradient(form, _embeddings(d, 8))
        self.embeddings = _embeddings(d, batch)

    def time_loss(self, form: str, d: int, batch: int) -> None:
        _value_and_gradient(form, self.embeddings)

    def peakmem_loss(self, form: str, d: int, batch: int) -> None:
        _value_and_gradient(form, self.embeddings)


class InfoNceAtThePapersBatch:
    """B = 6,144 and d = 10."""

    unit = "times"

    def setup(self) -> None:
        _value_and_gradient("fused", _embeddings(10, 8))
        self.embeddings = _embeddings(10, shrunk(6144))

    def track_speed_up(self) -> float:
        return speed_up(
            lambda: _value_and_gradient("cdist", self.embeddings),
            lambda: _value_and_gradient("fused", self.embeddings),
        )

    def track_memory_growth(self) -> float:
        """What the fused kernel allocates, over that at a quarter of the batch: 4 if linear."""
        quarter = _embeddings(10, shrunk(6144) // 4)
        peak = peak_megabytes(lambda: _value_and_gradient("fused", self.embeddings))
        return peak / peak_megabytes(lambda: _value_and_gradient("fused", quarter))

    describe(track_speed_up, "against torch.cdist, at B=6,144 and d=10")
    describe(track_memory_growth, "against a quarter of the batch")
