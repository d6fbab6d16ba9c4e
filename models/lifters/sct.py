"""SCT: "Spectral Compression Transformer with Line Pose Graph". Sections and equations are the paper's."""

import math
from dataclasses import dataclass
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kinelift.body import skeleton
from kinelift.models.lifters import conventions
from kinelift.models.lifters.layers import Block, anchor, distance, time_embedding


@dataclass(frozen=True)
class SCTConfig:
    """The defaults are the paper's."""

    frames: int = 243
    joints: int = 17
    convention: conventions.Name = "image"
    inputs: int = 3  # channels per joint
    outputs: int = 3
    layers: int = 5  # L
    width: int = 512  # C
    sigma: float = 0.6  # σ: the share of frequencies that each layer keeps; 1 turns compression off
    heads: int = 8
    hidden: int = 1024
    head_width: int = 512
    dropout: float = 0.1
    line_pose_graph: bool = True
    frequency_weight: float = 1.0  # λ
    upsampling: Literal["linear", "nearest"] = "linear"  # Table IX
    upsample: Literal["all", "last"] = "all"
    anchored: bool = False  # not in the paper: see `anchor`

    @property
    def lengths(self) -> list[int]:
        """The number of frames before the first layer, and after each."""
        lengths = [self.frames]
        for _ in range(self.layers):
            lengths.append(math.ceil(round(lengths[-1] * self.sigma, 9)))
        return lengths


def dct_matrix(size: int) -> Tensor:
    """(1) and (2): the orthonormal DCT-II. Its transpose is the inverse (3)."""
    k = torch.arange(size, dtype=torch.float64)
    matrix = torch.cos(math.pi * k[:, None] * (2 * k + 1) / (2 * size)) * math.sqrt(2 / size)
    matrix[0] /= math.sqrt(2)
    return matrix


def compression_matrix(before: int, after: int) -> Tensor:
    """(7) to (9) as one (after, before) matrix: the DCT, the cut, and the shorter inverse DCT."""
    return (dct_matrix(after).T @ dct_matrix(before)[:after]).float()


def line_pose(x: Tensor) -> Tensor:
    """Section III-C (12): the middle of the bone above each of (..., joints, channels). The root stands for itself."""
    parents = [x[..., max(parent, 0), :] for parent in skeleton.PARENTS[: x.shape[-2]]]
    return (x + torch.stack(parents, -2)) / 2


class SpatialEncoder(Block):
    """(14): attention between the joints of each frame of (batch, frames, joints, width)."""

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.flatten(0, 1)).view(x.shape)


class SpectralCompressionEncoder(Block):
    """Section III-B (10): shortens (batch, frames, joints, width), then attends over each joint's frames."""

    def __init__(self, config: SCTConfig, before: int, after: int) -> None:
        super().__init__(config.width, config.heads, config.hidden, config.dropout)
        self.compression: Tensor | None
        self.register_buffer("compression", compression_matrix(before, after) if config.sigma < 1 else None, False)

    def forward(self, x: Tensor) -> Tensor:
        batch, _, joints, width = x.shape
        if self.compression is None:
            x = super().forward(x.transpose(1, 2).flatten(0, 1))
        else:
            x = (self.compression @ self.norm(x).flatten(2)).unflatten(2, (joints, width))
            x = x.transpose(1, 2).flatten(0, 1)
            x = x + self.attend(x)
            x = x + self.feed_forward(x)
        return x.unflatten(0, (batch, joints)).transpose(1, 2)


class DualStreamLayer(nn.Module):
    """Section III-D (14) to (16): space then time, time then space, and their adaptive fusion."""

    def __init__(self, config: SCTConfig, before: int, after: int) -> None:
        super().__init__()
        spatial = [SpatialEncoder(config.width, config.heads, config.hidden, config.dropout) for _ in range(2)]
        self.space_first = nn.Sequential(spatial[0], SpectralCompressionEncoder(config, before, after))
        self.time_first = nn.Sequential(SpectralCompressionEncoder(config, before, after), spatial[1])
        self.fusion = nn.Linear(2 * config.width, 2)
        nn.init.zeros_(self.fusion.weight)
        nn.init.zeros_(self.fusion.bias)

    def forward(self, x: Tensor) -> Tensor:
        a, b = self.space_first(x), self.time_first(x)
        share = self.fusion(torch.cat([a, b], -1)).softmax(-1).to(a.dtype)
        x = a * share[..., :1] + b * share[..., 1:]
        return x


class SCT(nn.Module):
    def __init__(self, config: SCTConfig) -> None:
        super().__init__()
        self.config, lengths = config, config.lengths
        self.embed = nn.Linear(config.inputs * (2 if config.line_pose_graph else 1), config.width)
        self.joint_embedding = nn.Parameter(0.2 * torch.randn(config.joints, config.width))
        self.time_embedding = time_embedding(config.frames, config.width)
        self.layers = nn.ModuleList(DualStreamLayer(config, *lengths[i : i + 2]) for i in range(config.layers))
        self.head = nn.Sequential(
            nn.LayerNorm(config.width),
            nn.Linear(config.width, config.head_width),
            nn.Tanh(),
            nn.Linear(config.head_width, config.outputs + config.anchored),
        )
        self.summed = config.layers if config.upsample == "all" else 1
        self.upsampling: Tensor
        self.dct: Tensor
        self.register_buffer("upsampling", torch.cat([self._stretch(n) for n in lengths[-self.summed :]], 1), False)
        self.register_buffer("dct", dct_matrix(config.frames).float(), False)

    def forward(self, x: Tensor) -> Tensor:
        """(batch, frames, joints, inputs) to (batch, frames, joints, outputs)."""
        return self._regress(self.upsampling, x)

    def newest(self, x: Tensor) -> Tensor:
        """`forward(x)[:, -1:]`."""
        return self._regress(self.upsampling[-1:], x)

    def loss(self, x: Tensor, truth: Tensor, weight: Tensor) -> tuple[Tensor, Tensor]:
        """(18), MPJPE plus the frequency-domain loss, and the output."""
        sequence = self.forward(x)
        spectrum = (self.dct @ ((sequence[..., :3] - truth) * weight[..., None]).flatten(2)).view_as(truth)
        frequency = torch.linalg.vector_norm(spectrum.float(), dim=-1).mean()
        return distance(sequence[..., :3], truth, weight) + self.config.frequency_weight * frequency, sequence

    def _stretch(self, length: int) -> Tensor:
        """Interpolation from `length` frames to the full window, as a matrix."""
        mode = "linear" if self.config.upsampling == "linear" else "nearest-exact"
        return F.interpolate(torch.eye(length)[None], self.config.frames, mode=mode)[0].T

    def _regress(self, upsampling: Tensor, x: Tensor) -> Tensor:
        given = x = x[..., : self.config.inputs]
        x = self.embed(torch.cat([x, line_pose(x)], -1) if self.config.line_pose_graph else x)  # (13)
        x = x + (self.joint_embedding + self.time_embedding[:, None]).to(x.dtype)
        hidden = []
        for layer in self.layers:
            hidden.append(x := layer(x))
        if self.config.sigma == 1:
            summed = torch.stack(hidden[-self.summed :]).sum(0)[:, -len(upsampling) :]
        else:
            summed = (upsampling @ torch.cat(hidden[-self.summed :], 1).flatten(2)).unflatten(2, x.shape[2:])
        output = self.head(summed)  # (17)
        return anchor(output, given[:, -len(upsampling) :]) if self.config.anchored else output
