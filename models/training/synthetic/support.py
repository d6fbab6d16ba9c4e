"""Which of a body's points are at rest on something."""

import numpy as np

from kinelift.arrays import Array, floats, length, unit
from kinelift.body import skeleton
from kinelift.body.skeleton import indices
from kinelift.models.training.data import motion


def _by_point(values: dict[str, float], usual: float) -> Array:
    return floats([values.get(name.split("_")[-1], usual) for name in motion.NAMES])


# Metres of flesh between each point and what it lies on, and each point's share of the body's mass.
FLESH = _by_point(
    {"pelvis": 0.1, "hip": 0.085, "spine": 0.105, "thorax": 0.085, "neck": 0.08, "shoulder": 0.06, "knee": 0.055}
    | {"ankle": 0.04, "elbow": 0.04, "wrist": 0.035},
    usual=0.02,
)
MASS = _by_point(
    {"pelvis": 0.1, "hip": 0.07, "spine": 0.2, "thorax": 0.1, "neck": 0.07, "shoulder": 0.035, "knee": 0.075}
    | {"ankle": 0.035, "elbow": 0.025, "wrist": 0.015},
    usual=0,
)
MASS /= MASS.sum()
HEELS, TOES = indices("*_heel"), indices("*_toe")
GRAVITY = 9.81


def centre_of_mass(points: Array) -> Array:
    return np.asarray(MASS @ points)


def at_rest(points: Array) -> Array:
    """(frames, 21) from 0 to 1, for a clip's (frames, 24, 3) points over a floor near y = 0.

    On the floor, any point that is slow counts. Above it, what a foot stands on is not recorded, so its sole must be
    level and still. Unless it is the body's lowest point it must be stiller than anybody holds a foot in the air.
    """
    if len(points) < 3:
        return np.zeros((len(points), skeleton.JOINTS), np.float32)
    speed = length(np.gradient(points, axis=0)) * motion.RATE
    height = points[..., 1] - FLESH
    lowest = height.min(1, keepdims=True)
    floor = min(float(np.percentile(lowest, 40)), 0.08)
    resting = _under(speed, 0.15, 0.45) * _under(height - floor, 0.05, 0.11)

    slope = np.abs(unit(points[:, TOES] - points[:, HEELS])[..., 1])
    upright = points[:, indices("*_ankle"), 1] > points[:, HEELS, 1] + 0.03
    for ends in (HEELS, TOES):
        bears_weight = _under(height[:, ends] - lowest, 0.05, 0.11) * _under(speed[:, ends], 0.12, 0.3)
        on_a_step = _under(running_mean(speed[:, ends], 7), 0.04, 0.08) * (height[:, ends] < lowest + 0.55)
        raised = np.maximum(bears_weight, on_a_step) * _under(slope, 0.25, 0.4) * upright
        resting[:, ends] = np.maximum(resting[:, ends], raised)

    rise = np.gradient(np.gradient(centre_of_mass(points)[:, 1])) * motion.RATE**2
    falling = (running_mean(rise, 3) < -0.7 * GRAVITY) & (lowest[:, 0] > floor + 0.04)
    return floats(resting[:, : skeleton.JOINTS] * ~falling[:, None])


def _under(values: Array, surely: float, hardly: float) -> Array:
    return np.asarray(((hardly - values) / (hardly - surely)).clip(0, 1))


def running_mean(values: Array, frames: int) -> Array:
    padded = np.pad(values, [(frames // 2, frames // 2)] + [(0, 0)] * (values.ndim - 1), "edge")
    return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, frames, 0).mean(-1))
