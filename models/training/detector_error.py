"""A small generative model of BlazePose's mistakes, learned from drawn figures (see `survey`).

Given a true pose and noise, it gives what the detector might report: shifted joints, visibility and depth.
Noise that changes slowly gives the steady, view-dependent errors of real footage.
"""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from kinelift import skeleton
from kinelift.models.training import motion, rotations
from kinelift.models.training.precision import mixed_precision

WEIGHTS = Path(__file__).parent / "detector_error.safetensors"
# The points of a training body that the detector's slots aim at.
SLOTS = [{skeleton.NECK: motion.NOSE, skeleton.HEAD: motion.EARS}.get(joint, joint) for joint in range(skeleton.JOINTS)]
NOISE = 4 * skeleton.JOINTS + 28
UNITS = (0.03, 0.03, 3.0, 0.1)  # the usual sizes of an error in x and y, the logit of visibility, and one in depth


class DetectorError(nn.Module):
    def __init__(self, width: int = 384) -> None:
        super().__init__()
        self.pose, self.noise = nn.Linear(3 * skeleton.JOINTS, width), nn.Linear(28, width)
        self.blocks = nn.ModuleList(nn.Sequential(nn.GELU(), nn.Linear(width, width)) for _ in range(3))
        self.head = nn.Sequential(nn.GELU(), nn.Linear(width, 8 * skeleton.JOINTS))

    def forward(self, ideal: Tensor, noise: Tensor) -> Tensor:
        """(..., 21, 4) errors in `UNITS`, from (..., 21, 3) ideal sightings and (..., NOISE) unit normals."""
        x = self.pose(skeleton.to_bones(ideal).flatten(-2) * 5) + self.noise(noise[..., :28] * 0.5)
        for block in self.blocks:
            x = x + block(x)
        centre, spread = self.head(x).float().chunk(2, -1)
        errors: Tensor = centre + nn.functional.softplus(spread - 1) * noise[..., 28:]
        return errors.unflatten(-1, (-1, 4))


def ideal_sighting(pose: Tensor) -> Tensor:
    """A perfect detector's (..., 21, 3) slots for (..., 23, 3) points before a camera that faces the pelvis.

    x and y are metres at the pelvis's distance, and z is metres behind it.
    """
    distance, points = pose[..., :1, 2:], pose[..., SLOTS, :]
    return torch.cat([points[..., :2] * distance / points[..., 2:].clamp(min=0.2), points[..., 2:] - distance], -1)


def load() -> DetectorError:
    model = DetectorError()
    model.load_state_dict(load_file(WEIGHTS))
    return model.requires_grad_(False)


def fit(poses: Tensor, slots: Tensor, steps: int = 20_000, batch: int = 256) -> DetectorError:
    """Minimise the energy score, which is least when the samples are spread just as the survey's errors are."""
    ideal, model = ideal_sighting(poses), DetectorError()
    shift, depth = slots[..., :2] - ideal[..., :2], slots[..., 3:] - ideal[..., 2:]
    errors = torch.cat([shift, slots[..., 2:3].logit(2e-3), depth], -1) / torch.tensor(UNITS)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, steps, pct_start=0.05)
    for _ in range(steps):
        chosen = torch.randint(len(ideal), (batch,))
        roll = rotations.about(2, 0.15 * torch.randn(batch, 1))  # the detector turns its crop with the body
        given, wanted = rotations.apply(roll, ideal[chosen]), errors[chosen]
        wanted[..., :2] = rotations.apply(roll, wanted[..., :3])[..., :2]
        with mixed_precision(ideal.device):
            first, second = model(given, torch.randn(2, batch, NOISE))
        optimizer.zero_grad()
        (_gap(first, wanted) + _gap(second, wanted) - _gap(first, second)).backward()
        optimizer.step()
        schedule.step()
    return model


def _gap(a: Tensor, b: Tensor) -> Tensor:
    """Distances by joint and by whole pose: the first fixes each joint's spread, the second their correlation."""
    squares = (a - b).square().sum(-1) + 1e-6
    return squares.sqrt().mean() + squares.mean(-1).sqrt().mean()
