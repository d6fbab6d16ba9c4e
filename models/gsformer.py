"""G-SFormer: Cui et al., "Graph and Skipped Transformer". Sections and equations are the paper's."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kinelift.models import conventions
from kinelift.models.layers import Attention, Block, anchor, distance, feed_forward, time_embedding

TRUNK = [0, 7, 8, 9, 10]
LIMBS = [[1, 2, 3], [4, 5, 6], [11, 12, 13], [14, 15, 16]]
LIMBS_WITH_FEET = [[1, 2, 3, 19, 20], [4, 5, 6, 17, 18], [11, 12, 13, 8, 7], [14, 15, 16, 8, 7]]  # arms of equal size


@dataclass(frozen=True)
class GSFormerConfig:
    """The defaults are G-SFormer-S."""

    frames: int = 243
    joints: int = 17
    convention: conventions.Name = "image"
    inputs: int = 2  # channels per joint
    outputs: int = 3
    part_hidden: int = 16
    width: int = 256
    heads: int = 8
    hidden: int = 512
    dropout: float = 0.1
    skip: int = 3  # m
    encoder_layers: int = 3  # L1
    decoder_layers: int = 5  # L2: `frames` is at most m to this power. With 0, only the encoder is trained
    cross_layer_residual: bool = False
    sequence_weight: float = 1.0  # λ
    refinement: bool = False
    phase_kernel: int = 0  # not in the paper: a convolution over this many frames, which joins the m phases
    anchored: bool = False  # not in the paper: see `anchor`


class SpatialGraphEncoder(nn.Module):
    """Section 3.1: (batch, frames, joints, inputs) to (batch, frames, width)."""

    def __init__(self, config: GSFormerConfig) -> None:
        super().__init__()
        self.limbs = LIMBS if config.joints == 17 else LIMBS_WITH_FEET
        part, joint = 3 * config.joints, 30  # so that five parts with their messages are as wide as all joints

        def encoder(joints: int) -> nn.Sequential:
            hidden = config.part_hidden
            return nn.Sequential(nn.Linear(joints * config.inputs, hidden), nn.GELU(), nn.Linear(hidden, part))

        self.limb_encoder, self.trunk_encoder = encoder(len(self.limbs[0])), encoder(len(TRUNK))
        self.part_embedding = nn.Parameter(0.02 * torch.randn(5, part))
        self.edge = nn.Linear(part, 1, bias=False)
        self.joint_encoder = nn.Linear(config.inputs, joint)
        self.project = nn.Sequential(nn.LayerNorm(10 * part), nn.Linear(10 * part, config.width))
        self.order: Tensor
        self.register_buffer("order", torch.tensor([j for group in (*self.limbs, TRUNK) for j in group]), False)

    def forward(self, x: Tensor) -> Tensor:
        grouped = x.index_select(2, self.order).flatten(2)
        trunk = len(TRUNK) * x.shape[-1]
        limbs = self.limb_encoder(grouped[..., :-trunk].unflatten(-1, (4, -1)))
        parts = torch.cat([limbs, self.trunk_encoder(grouped[..., None, -trunk:])], 2) + self.part_embedding  # (1)
        score = self.edge(parts)
        adjacency = torch.sigmoid(score + score.transpose(2, 3))  # (2) and (3), whose sign is misprinted
        messages = F.gelu(adjacency @ parts)  # (4)
        pose = torch.cat([messages, parts], -1).flatten(2) + self.joint_encoder(x).flatten(2)
        return self.project(pose)


def to_phases(x: Tensor, skip: int) -> Tensor:
    """(batch, frames, width) to (batch * m, frames / m, width): every m-th frame forms a set. The end is padded."""
    if extra := -x.shape[1] % skip:
        x = torch.cat([x, x[:, -1:].expand(-1, extra, -1)], 1)
    return x.unflatten(1, (-1, skip)).transpose(1, 2).flatten(0, 1)


def from_phases(x: Tensor, skip: int) -> Tensor:
    """The sets side by side again, as (batch, frames / m, m, width)."""
    return x.unflatten(0, (-1, skip)).transpose(1, 2)


class SkippedDecoderLayer(nn.Module):
    """Section 3.2: joins the m sets' attention outputs, so that m frames become one token."""

    def __init__(self, config: GSFormerConfig) -> None:
        super().__init__()
        self.skip = config.skip
        self.attend = nn.Sequential(nn.LayerNorm(config.width), Attention(config.width, config.heads))
        self.join = nn.Sequential(nn.Linear(config.skip * config.width, config.width), nn.Dropout(config.dropout))
        self.feed_forward = feed_forward(config.width, config.hidden, config.dropout)

    def forward(self, x: Tensor) -> Tensor:
        sets = to_phases(x, self.skip)
        middle = from_phases(sets, self.skip)[:, :, self.skip // 2]
        x = middle + self.join(from_phases(self.attend(sets), self.skip).flatten(2))
        x = x + self.feed_forward(x)
        return x


class Refinement(nn.Module):
    """Section 4.3, after Cai et al.: blends x and y with the input's rays, followed to the predicted depths."""

    def __init__(self, joints: int) -> None:
        super().__init__()
        self.blend = nn.Sequential(nn.Linear(6 * joints, 1024), nn.ReLU(), nn.Linear(1024, 2 * joints), nn.Sigmoid())

    def forward(self, output: Tensor, rays: Tensor, seen: Tensor) -> Tensor:
        pose = output[..., :3].float()
        root = conventions.locate(pose.detach(), rays, seen)[..., None, :]  # our own estimate, never the true depth
        along_rays = rays * (pose[..., 2:] + root[..., 2:]) - root[..., :2]
        along_rays = torch.where(seen[..., None], along_rays, pose[..., :2])
        share = self.blend(torch.cat([pose, along_rays, pose[..., 2:]], -1).flatten(-2)).view_as(rays)
        return torch.cat([pose[..., :2] + share * (along_rays - pose[..., :2]), output[..., 2:]], -1)


class GSFormer(nn.Module):
    def __init__(self, config: GSFormerConfig) -> None:
        super().__init__()
        self.config, width, kernel = config, config.width, config.phase_kernel
        self.spatial = SpatialGraphEncoder(config)
        self.mix_phases = nn.Conv1d(width, width, kernel, padding=kernel // 2, groups=width) if kernel else None
        for parameter in self.mix_phases.parameters() if self.mix_phases else ():
            nn.init.zeros_(parameter)  # so that it can be added to a model that was trained without it
        self.time_embedding = time_embedding(config.frames, width)
        self.encoder = nn.ModuleList(
            Block(width, config.heads, config.hidden, config.dropout) for _ in range(config.encoder_layers)
        )
        self.decoder = nn.Sequential(*(SkippedDecoderLayer(config) for _ in range(config.decoder_layers)))
        outputs = config.outputs + config.anchored
        self.sequence_head, self.centre_head = (
            nn.Sequential(nn.LayerNorm(width), nn.Linear(width, config.joints * outputs)) for _ in range(2)
        )
        self.refinement = Refinement(config.joints) if config.refinement else None

    def forward(self, x: Tensor) -> Tensor:
        """The encoder's head: (batch, frames, joints, inputs) to (batch, frames, joints, outputs)."""
        return self._regress(self.sequence_head, self._encode(x), x)

    def centre(self, x: Tensor) -> Tensor:
        """The decoder's head: the middle frame alone, as (batch, 1, joints, outputs)."""
        return self._decode(self._encode(x), x)

    def newest(self, x: Tensor) -> Tensor:
        """`forward(x)[:, -1:]` for a third of the work, since the other phases never reach the last frame."""
        skip = self.config.skip
        if self.config.frames % skip:
            return self.forward(x)[:, -1:]
        return self._regress(self.sequence_head, self._attend(self._embed(x)[:, skip - 1 :: skip])[:, -1:], x[:, -1:])

    def loss(self, x: Tensor, truth: Tensor, weight: Tensor) -> tuple[Tensor, Tensor]:
        """Section 3.4, the full-to-single loss (10), and the sequence head's output."""
        encoded, middle = self._encode(x), self._middle
        sequence = self._regress(self.sequence_head, encoded, x)
        loss = self.config.sequence_weight * distance(sequence[..., :3], truth, weight)
        if self.decoder:
            loss = loss + distance(self._decode(encoded, x)[..., :3], truth[:, middle], weight[:, middle])
        return loss, sequence

    @property
    def _middle(self) -> slice:
        return slice(self.config.frames // 2, self.config.frames // 2 + 1)

    def _embed(self, x: Tensor) -> Tensor:
        tokens: Tensor = self.spatial(x[..., : self.config.inputs])
        if self.mix_phases is not None:
            tokens = tokens + self.mix_phases(tokens.transpose(1, 2)).transpose(1, 2)
        return tokens + self.time_embedding

    def _attend(self, sets: Tensor) -> Tensor:
        """(5): attention within each set. The sets never meet, so they are taken apart once for all layers."""
        for layer in self.encoder:
            sets = layer(sets) + sets if self.config.cross_layer_residual else layer(sets)
        return sets

    def _encode(self, x: Tensor) -> Tensor:
        skip = self.config.skip
        return from_phases(self._attend(to_phases(self._embed(x), skip)), skip).flatten(1, 2)[:, : x.shape[1]]

    def _decode(self, encoded: Tensor, x: Tensor) -> Tensor:
        return self._regress(self.centre_head, self.decoder(encoded).mean(1, keepdim=True), x[:, self._middle])

    def _regress(self, head: nn.Module, tokens: Tensor, x: Tensor) -> Tensor:
        output: Tensor = head(tokens).unflatten(-1, (self.config.joints, -1))
        if self.config.anchored:
            output = anchor(output, x)
        if self.refinement is not None:
            output = self.refinement(output, conventions.rays_of(x, self.config.convention), x[..., 2] > 0)
        return output
