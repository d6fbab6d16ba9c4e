"""What planted feet say of the floor, and of the pelvis's path."""

import numpy as np

from kinelift.arrays import Array, length
from kinelift.body import skeleton

ABOVE_SOLE = 0.02  # metres from the floor to the heel and toe joints
SINKING = 0.01  # metres that a foot may be under that
BELIEVED = (0.4, 0.9)  # the lifter's contact, between which a foot becomes planted
SLIDING = (0.35, 0.9)  # metres a second: the speeds between which it stops counting as planted
RAISED = 0.2  # metres above the floor, from which somebody stands on something


def planted(times: Array, rows: Array) -> Array:
    """(frames, 4): the lifter's belief, unless the foot is plainly moving across the picture."""
    feet = rows["joints"][:, skeleton.FEET] + rows["root"][:, None]
    moves = length(np.diff(feet[..., :2] / feet[..., 2:].clip(0.1), axis=0)) * feet[1:, :, 2]
    speeds = np.pad(moves / np.diff(times).clip(1e-3)[:, None], [(1, 0), (0, 0)])
    return np.asarray((np.interp(rows["contact"], BELIEVED, (0, 1)) * np.interp(speeds, SLIDING, (1, 0))) ** 2)


def floor(heights: Array, planted: Array) -> float:
    """The median of planted feet's (frames, 4) heights; without any, of the lowest foot's."""
    weights = (planted + 1e-4 * (heights == heights.min(1, keepdims=True))).ravel()
    order = np.argsort(heights, axis=None)
    median = order[np.searchsorted(weights[order].cumsum(), weights.sum() / 2)]
    return float(heights.ravel()[median]) - ABOVE_SOLE


def steps(feet: Array, planted: Array) -> tuple[Array, Array]:
    """How the pelvis must move between frames for planted feet to stay put, and how sure that is."""
    weight = np.minimum(planted[1:], planted[:-1])[..., None]
    return -(np.diff(feet, axis=0) * weight).sum(1) / (weight.sum(1) + 1e-6), weight.max(1)[:, 0]


def standing_height(root: Array, feet: Array, planted: Array) -> tuple[Array, Array]:
    """The pelvis's height that puts planted feet on the floor, and how sure that is: not at all on a raised step."""
    height = ABOVE_SOLE - (feet[..., 1] * planted).sum(1) / (planted.sum(1) + 1e-6)
    height = np.maximum(height, ABOVE_SOLE - SINKING - feet[..., 1].min(1))
    return height, planted.max(1) * np.exp(-(((root[:, 1] - height).clip(0) / RAISED) ** 4))
