"""Which way is up in a shot: from the lifter, from pictures being upright, and from where people tread."""

import math

import numpy as np

from kinelift.arrays import Array, cross, floats, length, unit
from kinelift.worker.lift.estimates import Estimates
from kinelift.worker.refine.camera_space import HALF_CONFIDENCE, to_camera

UPRIGHT = math.radians(6)  # a roll well under this is as likely to be the lifter's error as real
STEEPEST = math.radians(10)  # that footprints may tip the floor
SPREAD, SPREAD_PER_METRE = 0.5, 0.1  # metres that footprints must cover, at that distance, to count half
DRIFT_SECONDS = 2  # over which a moving camera's gravity is averaged, since its turns add up errors


def evidence(estimates: Estimates, views: Array) -> Array:
    """(samples, 3) upward directions in the space of the shot's first frame, as long as they are sure."""
    up = (unit(estimates.up)[:, None] @ to_camera(estimates, views["zoom"]))[:, 0]
    up[:, 0] *= 1 - 0.5 * np.exp(-((up[:, 0] / UPRIGHT) ** 2))
    sureness = (1 / (1 + (estimates.error / HALF_CONFIDENCE) ** 2)).mean(1, keepdims=True)
    return np.asarray((views["turn"] @ (up * sureness**2)[..., None])[..., 0])


def levelling(up: Array) -> Array:
    """From the first frame's camera space to the world, given (..., 3) upward directions there."""
    up = unit(up + floats([0, -1e-6, 0]))
    ahead = up[..., 2:] * floats([0, -0.05, 0]) + floats([0, 0, 1])  # tipped, for a camera that looks straight down
    right = unit(cross(ahead, up))
    return np.stack([right, up, cross(right, up)], -2)


def drifting(times: Array, summed: Array, turns: Array) -> Array:
    """A moving camera's (frames, 3, 3) turns to the world, from each frame's summed `evidence`."""
    from scipy.ndimage import gaussian_filter1d

    second = (times - times[0]).astype(int)
    by_second = np.stack([np.bincount(second, column) for column in summed.T], 1)
    upright = np.stack([np.bincount(second, column) for column in -turns[:, :, 1].T], 1)
    smooth = unit(gaussian_filter1d(by_second + 1e-4 * upright, DRIFT_SECONDS, axis=0, mode="constant"))
    up = unit(np.column_stack([np.interp(times - times[0], np.arange(len(smooth)) + 0.5, own) for own in smooth.T]))
    first = levelling(up[0])
    return np.asarray(righting(up @ first.T) @ first @ turns)


def righting(up: Array) -> Array:
    """The least (..., 3, 3) turns that take these unit directions to the y axis."""
    x, y, z = np.moveaxis(up, -1, 0)
    k = 1 / (1.000001 + y)
    return np.stack([1 - x * x * k, -x, -x * z * k, x, y, z, -x * z * k, -z, 1 - z * z * k], -1).reshape(*x.shape, 3, 3)


def tipping(footprints: list[Array]) -> Array:
    """The turn that levels each person's (prints, 3) places, whose heights are from the level that they are on."""
    walks = [places - places.mean(0) for places in footprints if len(places) > 2]
    if not walks:
        return np.eye(3)
    offsets, distance = np.concatenate(walks), float(np.median(length(np.concatenate(footprints))))
    ground, doubt = offsets[:, ::2], (SPREAD**2 + (SPREAD_PER_METRE * distance) ** 2) * np.eye(2)
    slope = np.linalg.solve(ground.T @ ground / len(ground) + doubt, ground.T @ offsets[:, 1] / len(ground))
    x, z = slope.clip(-STEEPEST, STEEPEST)
    return righting(unit(np.array([-x, 1, -z])))
