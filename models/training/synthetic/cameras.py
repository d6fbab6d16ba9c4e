"""Virtual cameras, placed as people place real ones."""

from dataclasses import dataclass

import torch
from torch import Tensor

from kinelift.arrays import length, unit
from kinelift.body import skeleton
from kinelift.models.lifters.conventions import USUAL_FOCAL
from kinelift.models.training import rotations
from kinelift.models.training.synthetic.sampling import Sampler


@dataclass(frozen=True)
class Cameras:
    rotation: Tensor  # (batch, time, 3, 3): from the world to x right, y down, z forward
    position: Tensor  # (batch, time, 3)
    zoom: Tensor  # (batch,): the true focal length over the one that the lifter is told
    edges: Tensor  # (batch, 2): the rays to the picture's right and lower edges, at depth 1

    def see(self, points: Tensor) -> Tensor:
        """(batch, time, points, 3) from the world into the camera."""
        return (points - self.position[:, :, None]) @ self.rotation.mT

    @property
    def up(self) -> Tensor:
        return self.rotation[..., 1]


def draw(points: Tensor, near_share: float, sampler: Sampler) -> Cameras:
    """One camera for each window of (batch, time, 24, 3) points."""
    near = sampler.flag(near_share, 1, 1)
    zoom = sampler.either(0.14, 0.4 + 0.5 * sampler.normal(), 0.18 * sampler.normal())
    zoom = torch.where(near[:, 0, 0], zoom.clamp(-0.4, 0.3), zoom).exp()
    position, target = (
        torch.where(near, close, far)
        for close, far in zip(_near(points, sampler), _far(points[:, :, 0], zoom, sampler), strict=True)
    )
    held = sampler.flag(0.25, 1, 1)
    position = position + held * 0.04 * sampler.drift(30, 3)
    gaze = target - position
    down = gaze.new_tensor([0, -1, 0]).expand_as(gaze)
    facing = rotations.frame(torch.cross(down, gaze, -1), down).mT
    aim = sampler.normal(1, 3) * gaze.new_tensor([0.13, 0.16, 0]) / zoom[:, None, None].clamp(min=1)
    aim = aim * torch.where(near, 0.6, 1) + held * (0.02 * sampler.drift(25, 3) + 0.003 * sampler.drift(4, 3))
    # Pictures are upright, give or take a careless tripod. So a horizontal body is one that lies.
    roll = sampler.either(0.22, 0.27 * sampler.normal().clamp(-2.3, 2.3), 0.0) + 0.025 * sampler.normal()
    rotation = rotations.about(2, roll)[:, None] @ rotations.from_vectors(aim) @ facing

    shape = torch.stack([torch.ones_like(zoom), sampler.uniform(0.56, 0.75)], -1)
    edges = sampler.either(0.25, shape.flip(-1), shape) / (2 * USUAL_FOCAL * zoom[:, None])
    return Cameras(rotation, position, zoom, torch.where(near[:, 0], edges, 2.5))


def _far(root: Tensor, zoom: Tensor, sampler: Sampler) -> tuple[Tensor, Tensor]:
    """The positions and targets of cameras that see the whole body. Some follow it."""
    centre = (root.amax(1) + root.amin(1)) / 2
    reach = length(root - centre[:, None]).amax(1)
    distance = sampler.either(0.06, sampler.log_uniform(7, 20), sampler.log_uniform(1.8, 7)) * zoom.clamp(min=0.9)
    distance = torch.maximum(distance, 1.3 + reach * 1.15)
    height = sampler.either(0.2, sampler.uniform(1.6, 3.2), sampler.uniform(0.8, 1.7))
    low = sampler.uniform(0, 1) < torch.where(centre[:, 1] < 0.45, 0.45, 0.12)  # floor work is filmed from the floor
    height = torch.where(low, sampler.uniform(0.1, 0.8), height)
    height = sampler.either(0.05, centre[:, 1] + distance * sampler.uniform(0.3, 1.5), height)
    bearing = sampler.uniform(-torch.pi, torch.pi)
    position = torch.stack(
        [centre[:, 0] + distance * bearing.sin(), height, centre[:, 2] + distance * bearing.cos()], -1
    )
    travel = (root - centre[:, None]) * root.new_tensor([1, 0.2, 1]) * sampler.flag(0.22, 1, 1)
    position = position[:, None] + travel * sampler.uniform(-1, 1, 1, 1).clamp(min=0)
    return position, centre[:, None] + travel * sampler.uniform(0.3, 1, 1, 1)


def _near(points: Tensor, sampler: Sampler) -> tuple[Tensor, Tensor]:
    """The same for a laptop or phone in front of somebody, which turns after them if they leave."""
    chest, level = points[:, :, skeleton.THORAX], points.new_tensor([1, 0, 1])
    then = sampler.time // 2
    left = points[:, then, skeleton.SHOULDERS[0]] - chest[:, then]
    bearing = torch.atan2(-left[:, 2], left[:, 0]) + sampler.either(0.25, 2 * sampler.normal(), 0.35 * sampler.normal())
    distance, slope = sampler.log_uniform(0.42, 2), 0.22 * sampler.normal().clamp(-2, 2)
    direction = torch.stack([bearing.sin(), slope, bearing.cos()], -1)
    position = (chest[:, then] + direction * distance[:, None]).clamp(min=points.new_tensor([-1e3, 0.1, -1e3]))[:, None]
    away = (position - chest) * level
    position = position + unit(away) * (0.4 - length(away)[..., None]).clamp(min=0)  # nobody walks through it
    travel = chest - chest[:, then, None]
    follows = (length(travel).amax(1) > 0.3 * distance)[:, None, None]
    above = points.new_tensor([0, 1, 0]) * (0.17 - 0.22 * (distance - 0.4))[:, None, None]
    return position, chest[:, then, None] + above + travel * follows
