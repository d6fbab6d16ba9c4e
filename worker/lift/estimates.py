"""What a lifter says of each sample."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from kinelift.arrays import Array
from kinelift.body.skeleton import FEET, JOINTS
from kinelift.models.lifters.conventions import USUAL_ERROR

_SHAPES = {"pose": (JOINTS, 3), "log_error": (JOINTS,), "up": (3,), "root": (3,), "face": (3,)}
_SHAPES |= {"contact": (len(FEET),), "centre": (2,)}
_ENDS = list(accumulate(math.prod(shape) for shape in _SHAPES.values()))
_COLUMNS = dict(zip(_SHAPES, map(slice, [0, *_ENDS], _ENDS), strict=False))
WIDTH = _ENDS[-1]


@dataclass(frozen=True)
class Estimates:
    """Vectors are in the frame that is turned towards `centre`, and distances are for the assumed focal length."""

    values: Array  # (samples, WIDTH): the fields below, side by side, so that they are blended together

    def __post_init__(self) -> None:
        if self.values.shape[1:] != (WIDTH,):
            raise ValueError(f"Estimates have the shape (samples, {WIDTH}), not {self.values.shape}.")

    @classmethod
    def of(cls, pose: Array, **fields: Array) -> "Estimates":
        """Fields that are left out are 0."""
        estimates = cls(np.zeros((len(pose), WIDTH), np.float32))
        for name, values in (fields | {"pose": pose}).items():
            estimates._field(name)[:] = values
        return estimates

    @property
    def pose(self) -> Array:
        """(samples, 21, 3) metres from the pelvis."""
        return self._field("pose")

    @property
    def error(self) -> Array:
        """(samples, 21): each joint's likely error, in metres."""
        return np.asarray(np.exp(self._field("log_error")) * USUAL_ERROR)

    @property
    def up(self) -> Array:
        return self._field("up")

    @property
    def root(self) -> Array:
        return self._field("root")

    @property
    def face(self) -> Array:
        """The way that the head faces, or 0 from a lifter that does not say."""
        return self._field("face")

    @property
    def contact(self) -> Array:
        """(samples, 4): that each heel and toe is at rest on something."""
        return self._field("contact").clip(0, 1)

    @property
    def centre(self) -> Array:
        """(samples, 2): the ray to the person, at depth 1."""
        return self._field("centre")

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, samples: slice) -> "Estimates":
        return Estimates(self.values[samples])

    def _field(self, name: str) -> Array:
        return self.values[:, _COLUMNS[name]].reshape(len(self), *_SHAPES[name])


def fuse(opinions: Sequence[Estimates]) -> Estimates:
    """Their mean, in which each joint comes most from whichever is surest of it."""
    if len(opinions) == 1:
        return opinions[0]
    fused = Estimates(np.mean([opinion.values for opinion in opinions], 0))
    weights = np.array([opinion.error[..., None] for opinion in opinions]) ** -2
    fused.pose[:] = (weights * [opinion.pose for opinion in opinions]).sum(0) / weights.sum(0)
    return fused
