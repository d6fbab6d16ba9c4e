"""Batched 3D rotations as (..., 3, 3) matrices that act on column vectors."""

import torch
from torch import Tensor

from kinelift.arrays import length, unit


def apply(rotation: Tensor, vectors: Tensor) -> Tensor:
    """Rotate (..., 3) vectors. Elementwise products beat a batched matmul at this size, and never run in TF32."""
    x, y, z = vectors[..., None].unbind(-2)
    return rotation[..., 0] * x + rotation[..., 1] * y + rotation[..., 2] * z


def from_quaternions(quaternions: Tensor) -> Tensor:
    """From (..., 4) quaternions as x, y, z, w, of any length."""
    x, y, z, w = unit(quaternions).unbind(-1)
    entries = [
        [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
        [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
        [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
    ]
    return 2 * torch.stack([torch.stack(row, -1) for row in entries], -2)


def from_vectors(vectors: Tensor) -> Tensor:
    """From (..., 3) axes whose length is the angle in radians."""
    half = length(vectors)[..., None] / 2
    return from_quaternions(torch.cat([unit(vectors) * half.sin(), half.cos()], -1))


def about(axis: int, angles: Tensor) -> Tensor:
    return from_vectors(angles[..., None] * torch.eye(3, device=angles.device)[axis])


def between(start: Tensor, end: Tensor) -> Tensor:
    """The shortest turn from one direction to another."""
    start, end = unit(start), unit(end)
    return from_quaternions(torch.cat([torch.cross(start, end, -1), 1 + (start * end).sum(-1, keepdim=True)], -1))


def frame(x: Tensor, roughly_y: Tensor) -> Tensor:
    """The right-handed axes, as columns, whose first lies along `x`."""
    z = unit(torch.cross(x, roughly_y, -1))
    return torch.stack([unit(x), torch.cross(z, unit(x), -1), z], -1)
