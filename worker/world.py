"""World space for a fixed camera: y against gravity, the floor at 0, and planted feet that stay put.

The origin is on the floor under the camera, x is to its right, and it looks along -z.
"""

import numpy as np

from kinelift import skeleton
from kinelift.arrays import Array, cross, floats, length, unit
from kinelift.stages import stage
from kinelift.worker.rows import UNSEEN

ABOVE_SOLE = 0.02  # metres from the floor to the heel and toe joints
SLIDING = (0.35, 0.9)  # metres a second: the speeds between which a foot stops counting as planted
STEP = 0.6  # metres: a drop that is a change of level, and no error
# A planted foot's weight against the lifter's own path, as the seconds over which the feet win.
PLANTED_SECONDS, SMOOTH_SECONDS, LEVEL_SECONDS = 1.5, 0.03, 0.15


def rotation(up: Array) -> Array:
    """From camera space to the world, given the upward direction in the camera."""
    up = unit(up)
    right = unit(cross(floats([0, -0.05 * up[2], 1]), up))
    return np.stack([right, up, cross(right, up)]).astype(np.float32)


@stage("post-processing")
def ground(pieces: list[tuple[Array, Array, Array]]) -> None:
    """Fill in world space for one shot. Each piece is one person's unbroken (times, rows, upward directions)."""
    to_world = rotation(np.sum([rows["confidence"].mean(1) ** 2 @ up for _, rows, up in pieces], 0))
    for times, rows, _ in pieces:
        rows["to_world"] = to_world
        root, joints, planted = rows["root"] @ to_world.T, rows["joints"] @ to_world.T, _planted(times, rows)
        feet, lowest = joints[:, skeleton.FEET], joints[..., 1].min(1)
        root[:, 1] -= _floor(root[:, None, 1] + feet[..., 1], planted)
        seen = np.take_along_axis(rows["confidence"], joints[..., 1].argmin(1)[:, None], 1)[:, 0] > UNSEEN
        sunk = seen & (root[:, 1] + lowest < -STEP)
        if sunk.mean() > 0.04:  # they stood on something, or on their hands, so the floor is further down
            root[:, 1] += ABOVE_SOLE - np.median((root[:, 1] + lowest)[sunk])
        path = _path(times, root, feet, planted)
        path[:, 1] = np.maximum(path[:, 1], -lowest - ABOVE_SOLE)
        rows["world_root"] = path


def _planted(times: Array, rows: Array) -> Array:
    """The lifter's belief, unless the foot is plainly moving across the picture."""
    feet = rows["joints"][:, skeleton.FEET] + rows["root"][:, None]
    moves = length(np.diff(feet[..., :2] / feet[..., 2:].clip(0.1), axis=0)) * feet[1:, :, 2]
    speeds = np.pad(moves / np.diff(times).clip(1e-3)[:, None], [(1, 0), (0, 0)])
    return np.asarray(((rows["contact"] - 0.4) / 0.5).clip(0, 1) ** 2 * np.interp(speeds, SLIDING, (1, 0)) ** 2)


def _floor(heights: Array, planted: Array) -> float:
    """The median height of planted feet; without any, of the lowest foot."""
    weights = (planted + 1e-4 * (heights == heights.min(1, keepdims=True))).ravel()
    order = np.argsort(heights, axis=None)
    return float(heights.ravel()[order[np.searchsorted(weights[order].cumsum(), weights.sum() / 2)]]) - ABOVE_SOLE


def _steps(feet: Array, planted: Array) -> tuple[Array, Array]:
    """How the pelvis must move between frames for planted feet to stay put, and how sure that is."""
    weight = np.minimum(planted[1:], planted[:-1])[..., None]
    return -(np.diff(feet, axis=0) * weight).sum(1) / (weight.sum(1) + 1e-6), weight.max(1)[:, 0]


def _standing(root: Array, feet: Array, planted: Array) -> tuple[Array, Array]:
    """The pelvis's height that puts planted feet on the floor, and how sure that is: not at all on a raised step."""
    height = ABOVE_SOLE - (feet[..., 1] * planted).sum(1) / (planted.sum(1) + 1e-6)
    height = np.maximum(height, ABOVE_SOLE - 0.01 - feet[..., 1].min(1))
    return height, planted.max(1) * np.exp(-(((root[:, 1] - height).clip(0) / 0.2) ** 4))


def _path(times: Array, root: Array, feet: Array, planted: Array) -> Array:
    """Least squares between the lifter's path, the steps that the feet ask for, and the floor."""
    from scipy.linalg import solveh_banded

    if len(times) == 1:
        return root
    seconds, (steps, sure) = np.diff(times).clip(1e-3), _steps(feet, planted)
    by_feet, by_lifter = sure * (PLANTED_SECONDS / seconds) ** 2, (SMOOTH_SECONDS / seconds) ** 2 + 1
    links = by_feet + by_lifter
    pull = by_feet[:, None] * steps + by_lifter[:, None] * np.diff(root, axis=0)
    wanted = root - np.diff(pull, axis=0, prepend=0, append=0)
    bands = np.stack([np.append(0, -links), 1 + np.append(links, 0) + np.append(0, links)])
    path = solveh_banded(bands, wanted)
    height, level = _standing(root, feet, planted)
    level = level * (PLANTED_SECONDS / LEVEL_SECONDS) ** 2
    bands[1] += level
    path[:, 1] = solveh_banded(bands, wanted[:, 1] + level * height)
    return np.asarray(path)


class LiveGround:
    """The same for one person on a stream, from past frames alone."""

    def __init__(self) -> None:
        self._floor, self._weight = 0.0, 0.0
        self._before: tuple[float, Array, Array] | None = None

    def place(self, time: float, row: Array, to_world: Array) -> None:
        """Fill in world space for an array of one row."""
        since, earlier, lifted = self._before or (time - 1e3, row, row["root"])
        both = np.concatenate([earlier, row])
        root, feet, planted = (
            row["root"] @ to_world.T,
            both["joints"][:, skeleton.FEET] @ to_world.T,
            _planted(np.array([since, time]), both),
        )
        weight = float(planted[1].max()) + 1e-3
        self._weight = self._weight * np.exp((since - time) / 10) + weight
        self._floor += (_floor(root[:, None, 1] + feet[1:, :, 1], planted[1:]) - self._floor) * weight / self._weight
        root[:, 1] -= self._floor
        (step,), (sure,) = _steps(feet, planted)
        sure = min(3 * sure, 1)
        path = earlier["world_root"] + sure * step + (1 - sure) * (root - lifted)
        path += (root - path) * min((time - since) / (SMOOTH_SECONDS * 10 + sure * PLANTED_SECONDS), 1)
        height, level = _standing(root, feet[1:], planted[1:])
        path[:, 1] += (height - path[:, 1]) * level * min((time - since) / LEVEL_SECONDS, 1)
        path[:, 1] = np.maximum(path[:, 1], -(row["joints"] @ to_world[1]).min() - ABOVE_SOLE)
        row["to_world"], row["world_root"], self._before = to_world, path, (time, row, root)
