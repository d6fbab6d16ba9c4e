"""A shot's lens and gravity, from what the lifter says of everybody in it."""

import math
from dataclasses import replace

from kinelift.arrays import Array, cross, floats, unit
from kinelift.worker.camera import Camera
from kinelift.worker.lift.estimates import Estimates
from kinelift.worker.refine.camera_space import HALF_CONFIDENCE, to_camera

USUAL_LENS = 15  # samples' worth of belief in the assumed focal length


class Calibration:
    """A clip adds all its samples and then asks once. A stream asks after each, and lets the old ones fade."""

    def __init__(self, assumed: Camera, fading: float = 1.0) -> None:
        self._assumed, self._fading = assumed, fading
        self._log_zoom, self._samples, self._up = 0.0, 0.0, floats([0, -1e-9, 0])

    def add(self, estimates: Estimates) -> None:
        self._log_zoom = self._log_zoom * self._fading + float(estimates.log_zoom.sum())
        self._samples = self._samples * self._fading + len(estimates)
        up = (unit(estimates.up)[:, None] @ to_camera(estimates, self._lens()))[:, 0]
        sureness = (1 / (1 + (estimates.error / HALF_CONFIDENCE) ** 2)).mean(1)
        self._up = self._up * self._fading + sureness**2 @ up

    def camera(self) -> Camera:
        return replace(self._lens(), to_world=levelling(self._up)[None])

    def _lens(self) -> Camera:
        if self._assumed.given_fov is not None:
            return self._assumed
        return replace(self._assumed, zoom=math.exp(self._log_zoom / (self._samples + USUAL_LENS)))


def levelling(up: Array) -> Array:
    """From camera space to the world, given the upward direction in the camera."""
    up = unit(up)
    ahead = floats([0, -0.05 * up[2], 1])  # tipped a little, for a camera that looks straight down
    right = unit(cross(ahead, up))
    return floats([right, up, cross(right, up)])
