"""Taking the shake out of estimates: with later samples where there are any, and otherwise from the past alone."""

import math

import numpy as np

from kinelift.arrays import Array, floats, length
from kinelift.body import skeleton
from kinelift.worker.lift.estimates import Estimates

WIDTH, CALM_WIDTH = 1.8, 5  # of the smoothing in samples, for sure joints and for guesses
GUESSED = (0.1, 0.2)  # metres: the likely errors between which a joint becomes a guess

# Metres a second about the pelvis, at the most: a thrower's wrist, a kicker's foot, a tumbler's head.
_SPEEDS = {"wrist": 22, "elbow": 14, "knee": 12, "ankle": 22, "heel": 22, "toe": 24, "head": 11}
FASTEST = floats([_SPEEDS.get(name.split("_")[-1], 8) for name in skeleton.JOINT_NAMES])

SECONDS = 0.03  # over which the causal filter averages small surprises
REAL = 0.15  # metres: a surprise of this size is believed at once
STALE = 0.25  # seconds after which the past says nothing
SHORTEST_STEP = 1 / 60  # seconds


def possible(estimates: Estimates, seconds: float) -> Estimates:
    """Samples that far apart, in which no joint moves faster than a body can. A jump is spread to both sides."""
    pose, reach = estimates.pose, FASTEST * seconds
    if not len(jumps := np.flatnonzero((length(np.diff(pose, axis=0)) > reach).any(1))):
        return estimates
    forwards, backwards = _chased(pose, jumps, reach), _chased(pose[::-1], len(pose) - 2 - jumps[::-1], reach)[::-1]
    limited = Estimates(estimates.values.copy())
    limited.pose[:] = (forwards + backwards) / 2
    return limited


def _chased(pose: Array, jumps: Array, reach: Array) -> Array:
    chaser = pose.copy()
    for sample in jumps.tolist():
        while sample + 1 < len(pose) and (length(chaser[sample + 1] - chaser[sample]) > reach * 1.001).any():
            chaser[sample + 1] = _towards(chaser[sample], chaser[sample + 1], reach)
            sample += 1
    return chaser


def _towards(start: Array, goal: Array, reach: Array) -> Array:
    return np.asarray(start + (goal - start) * np.minimum(reach / (length(goal - start) + 1e-9), 1)[:, None])


def smooth(estimates: Estimates, positions: Array) -> Estimates:
    """At fractional sample positions. Joints that are guesses are smoothed more."""
    sharp = Estimates(local_parabola(estimates.values, positions, WIDTH))
    if sharp.error.max() > GUESSED[0]:
        calm = Estimates(local_parabola(estimates.values, positions, CALM_WIDTH))
        sharp.pose[:] += (calm.pose - sharp.pose) * np.interp(calm.error, GUESSED, (0, 1))[..., None]
    return sharp


def local_parabola(rows: Array, positions: Array, width: float) -> Array:
    """The rows at fractional positions, from a parabola fitted around each.

    This adds no lag. Unlike an average, it keeps the depth of a squat and the reach of a punch.
    """
    reach = round(3 * width)
    near = np.floor(positions).astype(int)[:, None] + np.arange(1 - reach, reach + 1)
    offsets = near - positions[:, None]
    weights = np.exp(-0.5 * (offsets / width) ** 2) * ((near >= 0) & (near < len(rows)))
    powers = offsets[..., None] ** np.arange(3)
    weighted = (powers * weights[..., None]).swapaxes(1, 2)
    ridge = np.diag([0, 1e-4, 1e-2])  # for fewer than three samples
    kernels = np.linalg.solve(weighted @ powers + ridge, weighted)[:, :1].astype(np.float32)
    return np.asarray(kernels @ rows[near.clip(0, len(rows) - 1)])[:, 0]


class AlphaBetaFilter:
    """For (points, 3) positions that come one at a time. It follows steady motion without lag."""

    def __init__(self) -> None:
        self._time, self._points, self._velocity = -math.inf, np.zeros(3), np.zeros(3)

    def follow(self, time: float, points: Array) -> Array:
        elapsed, self._time = time - self._time, time
        if elapsed > STALE:
            self._points, self._velocity = points, points * 0
            return points
        surprise = points - self._points - self._velocity * elapsed
        trust = (length(surprise)[:, None] / REAL).clip(1 - math.exp(-elapsed / SECONDS), 1)
        self._points = points - (1 - trust) * surprise
        self._velocity = self._velocity + trust**2 / (2 - trust) * surprise / max(elapsed, SHORTEST_STEP)
        return np.asarray(self._points)

    def smooth(self, time: float, estimate: Estimates) -> Estimates:
        """One sample, whose pose and root are changed in place."""
        if time - self._time <= STALE:
            estimate.pose[0] = _towards(self._points[:-1], estimate.pose[0], FASTEST * (time - self._time))
        steady = self.follow(time, np.concatenate([estimate.pose[0], estimate.root]))
        estimate.pose[0], estimate.root[0] = steady[:-1], steady[-1]
        return estimate
