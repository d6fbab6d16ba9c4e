"""The camera of one shot."""

import math
from dataclasses import dataclass, field

import numpy as np

from kinelift.arrays import Array, floats
from kinelift.body.keypoints import Keypoints
from kinelift.models.lifters.conventions import USUAL_FOCAL

# What the background says of the camera in one frame.
VIEW = np.dtype(
    [
        ("turn", "<f4", (3, 3)),  # from its space then to its space in the shot's first frame
        ("zoom", "<f4"),  # its focal length then, over the shot's own
        ("parallax", "<f4"),  # radians a second of the background's motion that no turn or zoom explains
    ]
)


def fixed_view() -> Array:
    return np.array([(np.eye(3), 1, 0)], VIEW)


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    given_fov: float | None = None  # by the user, in degrees
    first_frame: int = 0  # of the shot
    moving: bool | None = None  # unknown without pictures
    views: Array = field(default_factory=fixed_view)  # one for each of the shot's frames, or one for all

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def focal(self) -> float:
        """In pixels."""
        share = USUAL_FOCAL if self.given_fov is None else 0.5 / math.tan(math.radians(self.given_fov) / 2)
        return share * max(self.size)

    @property
    def middle(self) -> Array:
        return floats([self.width / 2, self.height / 2])

    def fov(self, zoom: Array | float = 1.0) -> Array:
        """Degrees across the longer side."""
        return np.asarray(np.degrees(2 * np.arctan(max(self.size) / 2 / (self.focal * zoom))))

    def at(self, frames: Array) -> Array:
        """The views in those frames of the clip."""
        return np.asarray(self.views[(frames - self.first_frame).clip(0, len(self.views) - 1)])

    def rays(self, keypoints: Keypoints) -> Keypoints:
        """From pixels to rays at depth 1."""
        return keypoints.at((keypoints.xy - self.middle) / self.focal)

    def project(self, points: Array, zoom: Array) -> Array:
        """(frames, points, 3) to pixels."""
        return np.asarray(
            points[..., :2] / points[..., 2:].clip(0.1) * (self.focal * zoom[:, None, None]) + self.middle
        )
