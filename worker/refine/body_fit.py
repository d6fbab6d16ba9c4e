"""Making estimates into a body: one set of bone lengths, rigid feet, and joints that bend the right way."""

import numpy as np

from kinelift.arrays import Array, dot, floats, length, square_to, unit
from kinelift.body import skeleton
from kinelift.body.anatomy import FOREARMS, HEELS, OUTWARD, SHANKS, THIGHS, TOES, UPPER_ARMS, bending_directions
from kinelift.body.skeleton import indices
from kinelift.poses import Origin, Subject
from kinelift.worker.lift.estimates import Estimates

LEAST_ERROR = 0.03  # metres: no joint is trusted more than this
MOST_MENDED = 0.1  # metres of a bone's length
_USUAL = floats(skeleton.BONE_LENGTHS)
_COLUMN = indices("left_ankle left_knee spine thorax neck head")
_DOUBT = floats([1, 1, 4])  # the variance of an estimate across the picture, and in depth
HEEL_TO_TOE = np.radians(115)  # the angle between them, at the ankle


class Proportions:
    """A running mean of a person's bone lengths, in which sure joints count most and both sides are alike."""

    def __init__(self) -> None:
        self._total, self._weight = _USUAL * 1e-3, np.full(skeleton.JOINTS, 1e-3)

    def add(self, estimates: Estimates) -> None:
        weight = 1 / (estimates.error**2 + LEAST_ERROR**2)
        self._total = self._total + (skeleton.bone_lengths(estimates.pose) * weight).sum(0)
        self._weight = self._weight + weight.sum(0)

    def lengths(self, stature: float | None) -> tuple[Array, float]:
        """The lengths at a given stature, and how much larger that is than the estimated one."""
        lengths = self._mean()
        scale = stature / _stature(lengths) if stature else 1.0
        return (lengths * scale).astype(np.float32), scale

    def subject(self, id: int, stature: float | None) -> Subject:
        source: Origin = "given" if stature else "estimated"
        return Subject(id=id, stature=stature or round(_stature(self._mean()), 3), stature_source=source)

    def _mean(self) -> Array:
        return np.asarray((self._total + self._total[skeleton.MIRROR]) / (self._weight + self._weight[skeleton.MIRROR]))


def _stature(lengths: Array) -> float:
    return float(skeleton.STATURE * lengths[_COLUMN].sum() / _USUAL[_COLUMN].sum())


def fit(pose: Array, lengths: Array) -> Array:
    """(frames, 21, 3) poses with these bone lengths, bent as a body allows. A length is mended mostly in depth."""
    bones = skeleton.to_bones(pose)
    directions, missing = unit(bones), (lengths - length(bones)).clip(-MOST_MENDED, MOST_MENDED)
    slack = directions * _DOUBT
    bones = unit(bones + slack * missing[..., None] / (dot(slack, directions) + 1e-9))
    left = unit(pose[:, skeleton.HIPS[:1]] - pose[:, skeleton.HIPS[1:]])
    bones[:, skeleton.HIPS] = left * OUTWARD
    toes = bones[:, TOES]
    bones[:, HEELS] = np.cos(HEEL_TO_TOE) * toes + np.sin(HEEL_TO_TOE) * square_to(bones[:, HEELS], toes)
    knees, elbows = bending_directions(bones)
    for upper, lower, natural in ((THIGHS, SHANKS, knees), (UPPER_ARMS, FOREARMS, elbows)):
        bones[:, lower] = _not_backwards(bones[:, upper], bones[:, lower], natural)
    return np.asarray(skeleton.from_bones(bones * lengths[:, None]))


def _not_backwards(upper: Array, lower: Array, natural: Array) -> Array:
    """Straighten a joint as far as its bend points into the 120 degrees opposite the `natural` direction."""
    along = dot(lower, upper)
    bend = lower - along * upper
    size = length(bend)[..., None] + 1e-6
    wrong = ((-dot(bend, natural) / size - 0.5) / 0.3).clip(0, 1) * (along > 0)  # eased in, so that nothing jumps
    return np.asarray(unit(lower - bend * wrong * (1 - 0.05 / size).clip(0)))
