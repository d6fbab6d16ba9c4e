"""A person's path for a fixed camera: y against gravity, the floor at 0, and planted feet that stay put.

The origin is on the floor under the camera, x is to its right, and it looks along -z.
"""

import numpy as np

from kinelift.arrays import Array
from kinelift.body import skeleton
from kinelift.stages import stage
from kinelift.worker.refine.camera_space import UNSEEN
from kinelift.worker.world import contact
from kinelift.worker.world.contact import ABOVE_SOLE

STEP, OFTEN = 0.6, 0.04  # a drop of this many metres, in this share of the frames, is a change of level and no error
# A planted foot's weight against the lifter's own path, as the seconds over which the feet win.
PLANTED_SECONDS, SMOOTH_SECONDS, LEVEL_SECONDS = 1.5, 0.03, 0.15
LIVE_SMOOTH_SECONDS, LIVE_FLOOR_SECONDS = 0.3, 10
LIVE_TRUST = 3  # a stream has no later frames to confirm a planted foot, so it believes one sooner


def _levelled(rows: Array) -> tuple[Array, Array]:
    """The rows' roots and joints on the world's axes."""
    turn = rows["to_world"].swapaxes(1, 2)
    return (rows["root"][:, None] @ turn)[:, 0], rows["joints"] @ turn


def _above_floor(path: Array, joints: Array) -> Array:
    path[:, 1] = np.maximum(path[:, 1], -joints[..., 1].min(1) - ABOVE_SOLE)
    return path


@stage("post-processing")
def whole_path(times: Array, rows: Array) -> Array:
    """The (frames, 3) pelvis, for one person's unbroken rows."""
    (root, joints), planted = _levelled(rows), contact.planted(times, rows)
    feet = joints[:, skeleton.FEET]
    root[:, 1] -= contact.floor(root[:, None, 1] + feet[..., 1], planted)
    lowest = np.arange(len(rows)), joints[..., 1].argmin(1)
    bottom = root[:, 1] + joints[lowest][:, 1]
    sunk = (rows["confidence"][lowest] > UNSEEN) & (bottom < -STEP)
    if sunk.mean() > OFTEN:  # they stood on something, or on their hands, so the floor is further down
        root[:, 1] += ABOVE_SOLE - np.median(bottom[sunk])
    return _above_floor(_fit(times, root, feet, planted) if len(times) > 1 else root, joints)


def _fit(times: Array, root: Array, feet: Array, planted: Array) -> Array:
    """Least squares between the lifter's path, the steps that the feet ask for, and the floor."""
    from scipy.linalg import solveh_banded

    seconds, (steps, sure) = np.diff(times).clip(1e-3), contact.steps(feet, planted)
    by_feet, by_lifter = sure * (PLANTED_SECONDS / seconds) ** 2, (SMOOTH_SECONDS / seconds) ** 2 + 1
    links = by_feet + by_lifter
    pull = by_feet[:, None] * steps + by_lifter[:, None] * np.diff(root, axis=0)
    wanted = root - np.diff(pull, axis=0, prepend=0, append=0)
    bands = np.stack([np.append(0, -links), 1 + np.append(links, 0) + np.append(0, links)])
    path = solveh_banded(bands, wanted)
    height, level = contact.standing_height(root, feet, planted)
    level = level * (PLANTED_SECONDS / LEVEL_SECONDS) ** 2
    bands[1] += level
    path[:, 1] = solveh_banded(bands, wanted[:, 1] + level * height)
    return np.asarray(path)


class CausalPath:
    """The same pulls for one person on a stream, applied a frame at a time."""

    def __init__(self) -> None:
        self._floor, self._weight = 0.0, 0.0
        self._before: tuple[float, Array, Array, Array] | None = None  # the time, row, lifter's root and path

    def follow(self, time: float, row: Array) -> Array:
        """The (1, 3) pelvis, for an array of one row."""
        since, earlier, lifted, path = self._before or (time - 1e3, row, row["root"], row["root"])
        both, elapsed = np.concatenate([earlier, row]), time - since
        both["to_world"] = row["to_world"]
        (root, joints), planted = _levelled(both), contact.planted(np.array([since, time]), both)
        root, feet = root[1:], joints[:, skeleton.FEET]

        weight = float(planted[1].max()) + 1e-3
        self._weight = self._weight * np.exp(-elapsed / LIVE_FLOOR_SECONDS) + weight
        floor = contact.floor(root[:, None, 1] + feet[1:, :, 1], planted[1:])
        self._floor += (floor - self._floor) * weight / self._weight
        root[:, 1] -= self._floor

        (step,), (sure,) = contact.steps(feet, planted)
        sure = min(LIVE_TRUST * sure, 1)
        path = path + sure * step + (1 - sure) * (root - lifted)
        path += (root - path) * min(elapsed / (LIVE_SMOOTH_SECONDS + sure * PLANTED_SECONDS), 1)
        height, level = contact.standing_height(root, feet[1:], planted[1:])
        path[:, 1] += (height - path[:, 1]) * level * min(elapsed / LEVEL_SECONDS, 1)
        self._before = time, row, root, _above_floor(path, joints[1:])
        return np.asarray(path)
