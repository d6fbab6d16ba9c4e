"""Attention that knows only how far apart two frames are (Su et al., "RoFormer").

Unlike a learned time embedding, this fits a window of any length, and lets a stream keep its past keys and values.
"""

import math
from typing import cast

import torch
from torch import Tensor, nn

from kinelift.models.lifters.layers import Attention, Block, attention

FASTEST, SLOWEST = 1.4, 0.015  # radians a token


class RotaryBlock(Block):
    """A `Block` for up to `tokens` tokens."""

    def __init__(self, width: int, heads: int, hidden: int, dropout: float, tokens: int) -> None:
        super().__init__(width, heads, hidden, dropout)
        for last in (self.attend[1], self.feed_forward[3]):
            nn.init.zeros_(last.get_parameter("weight"))  # so that the block starts by changing nothing
        size = width // heads
        rates = torch.zeros(size // 2)  # half of each head's pairs do not turn, and so match by content alone
        rates[: size // 4] = torch.logspace(math.log10(FASTEST), math.log10(SLOWEST), size // 4)
        angles = torch.arange(tokens)[:, None] * rates
        self.cos: Tensor
        self.sin: Tensor
        self.register_buffer("cos", torch.cat([angles.cos(), angles.cos()], 1), False)
        self.register_buffer("sin", torch.cat([-angles.sin(), angles.sin()], 1), False)

    def masked(self, x: Tensor, mask: Tensor) -> Tensor:
        """(batch, tokens, width), with a (batch, 1, tokens, tokens) mask that is added to the scores."""
        q, k, v = self._project(x)
        return self._finish(x, attention(self._turned(q), self._turned(k), v, mask))

    def step(self, x: Tensor, past: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """One (batch, 1, width) token after its `past` keys and values: (batch, 2, heads, tokens, size), oldest first.

        Also returns its own key and value, as (batch, 2, heads, 1, size).
        """
        q, k, v = self._project(x)
        keys, values = torch.cat([past[:, 0], k], 2), torch.cat([past[:, 1], v], 2)
        attended = attention(self._turned(q, past.shape[3]), self._turned(keys), values, mask)
        return self._finish(x, attended), torch.stack([k, v], 1)

    def _project(self, x: Tensor) -> tuple[Tensor, ...]:
        return cast(Attention, self.attend[0]).project(self.norm(x))

    def _turned(self, x: Tensor, first: int = 0) -> Tensor:
        places = slice(first, first + x.shape[-2])
        low, high = x.chunk(2, -1)
        return x * self.cos[places].to(x.dtype) + torch.cat([high, low], -1) * self.sin[places].to(x.dtype)

    def _finish(self, x: Tensor, attended: Tensor) -> Tensor:
        x = x + self.attend[1:](attended)
        return x + self.feed_forward(x)


def mask_of(allowed: Tensor, like: Tensor) -> Tensor:
    """From (batch, queries, keys) flags."""
    return (allowed.to(like.dtype)[:, None] - 1) * 1e4
