"""What every source of training data provides."""

from typing import NamedTuple, Protocol

from torch import Tensor


class Scene(NamedTuple):
    """The truth of the `rays` convention's further outputs. Each is (batch, frames, ...)."""

    up: Tensor
    root: Tensor
    log_zoom: Tensor
    face: Tensor
    support: Tensor


class Batch(NamedTuple):
    features: Tensor  # (batch, frames, joints, inputs)
    pose: Tensor  # (batch, frames, joints, 3), in metres from the pelvis
    real: Tensor  # (batch, frames): false where the window is padded
    scene: Scene | None = None

    def part(self, rows: slice) -> "Batch":
        scene = self.scene and Scene(*(tensor[rows] for tensor in self.scene))
        return Batch(self.features[rows], self.pose[rows], self.real[rows], scene)


class Dataset(Protocol):
    frames: int  # in all clips
    rate: float
    credit: str

    def draw(self, windows: int, length: int) -> Batch:
        """Random windows, from torch's global generator."""
