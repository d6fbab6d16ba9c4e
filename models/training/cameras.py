"""Virtual cameras, placed as people place real ones."""

from dataclasses import dataclass

import torch
from torch import Tensor

from kinelift.arrays import length
from kinelift.models.training import rotations
from kinelift.models.training.chance import Chance


@dataclass(frozen=True)
class Cameras:
    rotation: Tensor  # (batch, time, 3, 3): from the world to x right, y down, z forward
    position: Tensor  # (batch, time, 3)
    zoom: Tensor  # (batch,): the true focal length over the one that the lifter is told

    def see(self, points: Tensor) -> Tensor:
        """(batch, time, points, 3) from the world into the camera."""
        return rotations.apply(self.rotation[:, :, None], points - self.position[:, :, None])

    @property
    def up(self) -> Tensor:
        return self.rotation[..., 1]


def draw(root: Tensor, chance: Chance, close: Tensor) -> Cameras:
    """One camera for each (batch, time, 3) path of the pelvis. `close` marks the windows shot from near by."""
    zoom = chance.either(0.12, 0.4 + 0.5 * chance.normal(), 0.18 * chance.normal()).exp()
    centre = (root.amax(1) + root.amin(1)) / 2
    reach = length(root - centre[:, None]).amax(1)
    distance = torch.where(close, chance.log_uniform(0.8, 3), chance.log_uniform(2, 7)) * zoom.clamp(min=0.9)
    distance = torch.maximum(distance, torch.where(close, 0.8, 1.4) + reach * 1.2)
    height = chance.either(0.2, chance.uniform(1.6, 3.2), chance.uniform(0.8, 1.7))
    height = chance.either(0.12, chance.uniform(0.1, 0.8), height)
    height = chance.either(0.05, centre[:, 1] + distance * chance.uniform(0.3, 1.5), height)
    bearing = chance.uniform(-torch.pi, torch.pi)
    position = torch.stack(
        [centre[:, 0] + distance * bearing.sin(), height, centre[:, 2] + distance * bearing.cos()], -1
    )[:, None]

    held = chance.flag(0.2, 1, 1)  # a hand-held camera sways, and partly follows the person
    travel = (root - centre[:, None]) * root.new_tensor([1, 0.2, 1])
    position = position + held * (0.04 * chance.drift(30, 3) + travel * chance.uniform(-1, 1, 1, 1).clamp(min=0))
    gaze = centre[:, None] + held * travel * chance.uniform(0.3, 1, 1, 1) - position
    down = root.new_tensor([0, -1, 0]).expand_as(gaze)
    facing = rotations.frame(torch.cross(down, gaze, -1), down).mT
    aim = chance.normal(1, 3) * root.new_tensor([0.13, 0.16, 0]) / zoom[:, None, None].clamp(min=1)
    aim = aim + held * (0.02 * chance.drift(25, 3) + 0.003 * chance.drift(4, 3))
    roll = chance.either(0.03, chance.uniform(-3.14, 3.14), chance.either(0.3, 0.3 * chance.normal(), 0.0))
    roll = rotations.about(2, roll + 0.03 * chance.normal())[:, None]
    rotation = facing
    for turn in (rotations.from_vectors(aim), roll):
        rotation = rotations.apply(turn[..., None, :, :], rotation.mT).mT
    return Cameras(rotation, position.expand_as(root), zoom)
