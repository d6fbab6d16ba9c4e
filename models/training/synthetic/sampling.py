"""Random draws with one value, or one slow signal, per window of a batch."""

import math
from functools import cache

import torch
from torch import Tensor


class Sampler:
    """Every draw has the shape (batch, *shape), and comes from torch's global generator.

    A window has `time` places, which are `tempo` frames apart.
    """

    def __init__(self, batch: int, time: int, device: torch.device, tempo: int = 1) -> None:
        self.batch, self.time, self.device, self.tempo = batch, time, device, tempo
        self.rows = torch.arange(batch, device=device)[:, None]

    def normal(self, *shape: int) -> Tensor:
        return torch.randn(self.batch, *shape, device=self.device)

    def uniform(self, low: float, high: float, *shape: int) -> Tensor:
        return torch.empty(self.batch, *shape, device=self.device).uniform_(low, high)

    def log_uniform(self, low: float, high: float, *shape: int) -> Tensor:
        return self.uniform(math.log(low), math.log(high), *shape).exp()

    def flag(self, probability: float, *shape: int) -> Tensor:
        return self.uniform(0, 1, *shape) < probability

    def either(self, probability: float, rare: Tensor, usual: Tensor | float) -> Tensor:
        """Per window, `rare` with that probability and otherwise `usual`."""
        return torch.where(self.flag(probability, *[1] * (rare.dim() - 1)), rare, usual)

    def drift(self, frames: int, *shape: int) -> Tensor:
        """(batch, time, *shape) smooth signals of unit variance that forget their past in about `frames`."""
        basis = _bumps(self.time, max(frames // self.tempo, 1), self.device)
        return (basis @ self.normal(basis.shape[1], math.prod(shape))).view(self.batch, self.time, *shape)

    def spells(self, share: Tensor | float, frames: int, *shape: int) -> Tensor:
        """(batch, time, *shape) flags that are set for `share` of the time, in runs of up to about `frames`."""
        return torch.special.ndtr(self.drift(frames, *shape)).lt(share)


@cache
def _bumps(time: int, spacing: int, device: torch.device) -> Tensor:
    centres = torch.arange(-spacing, time + 2 * spacing, spacing, device=device)
    bumps = torch.exp(-(((torch.arange(time, device=device)[:, None] - centres) / spacing) ** 2))
    return bumps / bumps.square().sum(1, keepdim=True).sqrt()
