"""What every source of training data provides."""

from dataclasses import dataclass, fields
from typing import Protocol

from torch import Tensor


@dataclass(frozen=True)
class Batch:
    features: Tensor  # (batch, frames, joints, inputs)
    pose: Tensor  # (batch, frames, joints, 3), in metres from the pelvis
    real: Tensor  # (batch, frames): false where the window is padded
    scene: Tensor  # (batch, frames, 11): the `rays` convention's outputs from `UP` on; else (batch, frames, 0)

    def split(self, size: int) -> list["Batch"]:
        parts = (getattr(self, field.name).split(size) for field in fields(self))
        return [Batch(*tensors) for tensors in zip(*parts, strict=True)]


class Source(Protocol):
    frames: int  # in all clips
    rate: float
    credit: str

    def draw(self, windows: int) -> Batch:
        """Random windows, from torch's global generator."""
