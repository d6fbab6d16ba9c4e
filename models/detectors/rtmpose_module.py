"""RTMPose's torch module, from RGB levels of 0 to 255 to its raw outputs."""

from pathlib import Path

import torch
from torch import Tensor, nn

from kinelift.models.detectors.onnx_graph import OnnxNetwork

IMAGENET_MEAN, IMAGENET_DEVIATION = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)


class RTMPoseModule(nn.Module):
    """(batch, height, width, 3) to each point's scores along x and along y: (batch, points, bins) each."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.network = OnnxNetwork(path)
        self.mean, self.deviation = map(nn.Parameter, torch.tensor([IMAGENET_MEAN, IMAGENET_DEVIATION]))
        self.eval().requires_grad_(False)

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network(((images - self.mean) / self.deviation).permute(0, 3, 1, 2)))
