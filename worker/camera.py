"""The camera of one shot."""

import math
from dataclasses import dataclass, field

import numpy as np

from kinelift.arrays import Array, floats
from kinelift.body.keypoints import Keypoints
from kinelift.models.lifters.conventions import USUAL_FOCAL


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    given_fov: float | None = None  # by the user, in degrees
    zoom: float = 1.0  # the focal length over the one that the lifter is told
    # Its turn from camera space to the world: one for each of the shot's frames, or one for all if it is fixed.
    to_world: Array = field(default_factory=lambda: np.diag(floats([1, -1, -1]))[None])
    first_frame: int = 0  # of the shot

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def assumed_focal(self) -> float:
        """In pixels, as the lifter is told it."""
        share = USUAL_FOCAL if self.given_fov is None else 0.5 / math.tan(math.radians(self.given_fov) / 2)
        return share * max(self.width, self.height)

    @property
    def focal(self) -> float:
        return self.assumed_focal * self.zoom

    @property
    def fov(self) -> float:
        """Degrees across the longer side."""
        return math.degrees(2 * math.atan(max(self.width, self.height) / 2 / self.focal))

    @property
    def middle(self) -> Array:
        return floats([self.width / 2, self.height / 2])

    def turns(self, frames: Array) -> Array:
        """(frames, 3, 3) turns to the world."""
        return np.asarray(self.to_world[(frames - self.first_frame).clip(0, len(self.to_world) - 1)])

    def rays(self, keypoints: Keypoints) -> Keypoints:
        """From pixels to rays at depth 1, under the assumed focal length."""
        return keypoints.at((keypoints.xy - self.middle) / self.assumed_focal)

    def project(self, points: Array) -> Array:
        """(..., 3) points to pixels."""
        return np.asarray(points[..., :2] / points[..., 2:].clip(0.1) * self.focal + self.middle)
