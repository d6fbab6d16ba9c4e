"""A small generative model of BlazePose's mistakes, learned from rendered figures (see `rendering`).

Given a true pose, what covers it, the picture's blur and noise, it gives what the detector might report.
Noise that changes slowly gives the steady, view-dependent errors of real footage.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from kinelift.body import keypoints, skeleton
from kinelift.body.keypoints import CHANNELS, POINTS, Keypoints
from kinelift.models.training import rotations
from kinelift.models.training.data import motion
from kinelift.models.training.precision import mixed_precision

WEIGHTS = Path(__file__).parent / "detector_error.safetensors"
SHARED_NOISE = 32  # channels that reach the whole body. Each output also has its own
NOISE = SHARED_NOISE + POINTS * CHANNELS
UNITS = (0.03, 0.03, 3.0, 0.1, 2.0)  # the usual size of each field of `Errors`


@dataclass(frozen=True)
class Errors:
    shift: Tensor  # (..., 23, 2) metres across the picture
    visibility: Tensor  # (..., 23) logits
    depth: Tensor  # (..., 23) metres
    peak: Tensor  # (..., 23) logits


class Views(NamedTuple):
    """What the detector is shown."""

    pose: Tensor  # (..., 23, 3): its targets in metres from the pelvis, before a camera that faces the person
    covered: Tensor  # (..., 23): whether something other than the body is in front of each
    blur: Tensor  # (...,) from 0 to 1


def targets(points: Tensor) -> Tensor:
    """The (..., 23, 3) places that keypoints aim at, on a training body's (..., 24, 3) points."""
    aimed = points[..., :POINTS, :].clone()
    aimed[..., skeleton.NECK, :] = points[..., motion.NOSE, :]
    aimed[..., skeleton.HEAD, :] = points[..., keypoints.EARS, :].mean(-2)
    return aimed


class DetectorError(nn.Module):
    def __init__(self, width: int = 320) -> None:
        super().__init__()
        self.view, self.noise = nn.Linear(4 * POINTS + 1, width), nn.Linear(SHARED_NOISE, width)
        self.blocks = nn.ModuleList(nn.Sequential(nn.GELU(), nn.Linear(width, width)) for _ in range(3))
        self.head = nn.Sequential(nn.GELU(), nn.Linear(width, 2 * POINTS * CHANNELS))

    def forward(self, views: Views, noise: Tensor) -> Tensor:
        """(..., 23, 5) errors in `UNITS`, from (..., NOISE) unit normals."""
        trunk = views.pose[..., skeleton.HEAD, :]  # the detector turns its crop so that the body is upright
        upright = rotations.about(2, torch.atan2(-trunk[..., 0], -trunk[..., 1]))
        bones = skeleton.to_bones(views.pose @ upright.mT, motion.PARENTS)
        given = torch.cat([bones.flatten(-2) * 5, views.covered, views.blur[..., None] * 3], -1)
        with mixed_precision(noise.device):
            x = self.view(given) + self.noise(noise[..., :SHARED_NOISE] * 0.5)
            for block in self.blocks:
                x = x + block(x)
            centre, spread = self.head(x).float().chunk(2, -1)
        errors = centre + nn.functional.softplus(spread - 1) * noise[..., SHARED_NOISE:]
        errors = errors.unflatten(-1, (POINTS, CHANNELS))
        return torch.cat([errors[..., :2] @ upright[..., :2, :2], errors[..., 2:]], -1)

    def sample(self, views: Views, noise: Tensor) -> Errors:
        errors = self(views, noise) * noise.new_tensor(UNITS)
        return Errors(errors[..., :2], *errors[..., 2:].unbind(-1))


def load() -> DetectorError:
    model = DetectorError()
    model.load_state_dict(load_file(WEIGHTS))
    return model.requires_grad_(False)


def fit(views: Views, misses: Keypoints, steps: int, batch: int = 256) -> DetectorError:
    """`misses` are the detections, less the truth in position and depth.

    This minimises the energy score, which is least when the samples are spread just as the real errors are.
    """
    model, logits = DetectorError(), (misses.confidence.logit(2e-3), misses.peak.logit(2e-3))
    errors = Keypoints.of(misses.xy, misses.confidence, misses.depth, logits[1])
    errors.confidence[:] = logits[0]
    wanted = errors.values / torch.tensor(UNITS)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, steps, pct_start=0.05)
    for _ in range(steps):
        rows = torch.randint(len(wanted), (batch,))
        first, second = model(Views(*(field[rows] for field in views)), torch.randn(2, batch, NOISE))
        optimizer.zero_grad()
        (_gap(first, wanted[rows]) + _gap(second, wanted[rows]) - _gap(first, second)).backward()
        optimizer.step()
        schedule.step()
    return model


def _gap(a: Tensor, b: Tensor) -> Tensor:
    """Distances by joint and by whole pose: the first fixes each joint's spread, the second their correlation."""
    squares = (a - b).square().sum(-1) + 1e-6
    return squares.sqrt().mean() + squares.mean(-1).sqrt().mean()
