"""BlazePose's two torch modules, from RGB levels of 0 to 255 to their raw outputs."""

import zipfile
from pathlib import Path

from torch import Tensor, nn

from kinelift.models.detectors.tflite import TFLiteNetwork


class PersonModule(nn.Module):
    """(batch, 224, 224, 3) to (batch, 2254, 12) boxes and (batch, 2254, 1) logits."""

    def __init__(self, content: bytes) -> None:
        super().__init__()
        self.network = TFLiteNetwork(content, outputs=(0, 1))

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network(images / 127.5 - 1))


class LandmarkModule(nn.Module):
    """(batch, 256, 256, 3) to (batch, 39, 5) landmarks, a score, (batch, 64, 64, 39) heat and (batch, 39, 3) metres."""

    def __init__(self, content: bytes) -> None:
        super().__init__()
        self.network = TFLiteNetwork(content, outputs=(0, 1, 3, 4))  # all but the segmentation mask

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        landmarks, score, heatmaps, world = self.network(images / 255)
        return landmarks.reshape(-1, 39, 5), score, heatmaps, world.reshape(-1, 39, 3)


def read(kind: str, file: Path) -> nn.Module:
    """The `person` or `landmarks` network from a `.tflite` file, or from a `.task` bundle that holds both."""
    if file.suffix == ".task":
        member = "pose_detector.tflite" if kind == "person" else "pose_landmarks_detector.tflite"
        content = zipfile.Path(file, member).read_bytes()
    else:
        content = file.read_bytes()
    return (PersonModule if kind == "person" else LandmarkModule)(content).eval().requires_grad_(False)
