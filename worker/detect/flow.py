"""Carrying a detection to a nearby frame by optical flow, at about a fifteenth of the cost of detecting again.

The flow is measured at the keypoints and along the bones, and a skeleton's move is fitted to it. So a hand that
passes over a hip is outvoted, and a wrist cannot slide up a plain sleeve.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from kinelift.arrays import Array, floats, length, unit
from kinelift.body.keypoints import NAMES, POINTS, Keypoints
from kinelift.body.skeleton import PELVIS, THORAX
from kinelift.models.picture import Picture
from kinelift.worker.detect.detection import Detection

SIDE = 208  # pixels across a patch
MARGIN = 0.2  # body heights around the keypoints, which the patch also shows
FINEST = 0.5  # of the picture's pixels, for one of a patch's
LUCAS_KANADE = {
    "winSize": (8, 8),
    "maxLevel": 2,
    "criteria": (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
    "flags": cv2.OPTFLOW_USE_INITIAL_FLOW,
}
OUTLIER = 0.012  # body heights between a measured move and the fitted one, at which it counts half
RIGID, TOGETHER, STEADY = 1.0, 0.02, 0.03  # against one measurement: a pair's distance, its common move, the guess
ROUNDS = 2
UPRIGHT_TRUNK = 0.15  # body heights: a trunk that looks shorter says nothing of how the body turns


def _pairs(text: str) -> Array:
    """`*` stands for one side and `!` for the other, each way round."""
    sides = (text.replace("*", own).replace("!", other) for own, other in (("left", "right"), ("right", "left")))
    return np.unique([sorted(map(NAMES.index, pair.split())) for both in sides for pair in both.split(",")], axis=0)


_LONG = _pairs("*_shoulder *_elbow, *_elbow *_wrist, *_hip *_knee, *_knee *_ankle, *_hip *_shoulder, *_hip !_shoulder")
_SHORT = _pairs(
    "*_ankle *_heel, *_ankle *_toe, *_hip !_hip, *_shoulder !_shoulder, *_ear !_ear, *_ear neck, *_ear head,"
    "*_hip pelvis, *_shoulder thorax, spine pelvis, spine thorax"
)
_PAIRS, _EYE = np.concatenate([_LONG, _SHORT]), np.eye(POINTS, dtype=np.float32)
# Each place where the flow is measured, and each pair's offset, as a sum of keypoints.
_PLACES = np.concatenate([_EYE, *(_EYE[_LONG].swapaxes(1, 2) @ floats([share, 1 - share]) for share in (1 / 3, 2 / 3))])
_OFFSETS = _EYE[_PAIRS[:, 0]] - _EYE[_PAIRS[:, 1]]
_PRIOR = TOGETHER * _OFFSETS.T @ _OFFSETS + STEADY * _EYE


@dataclass(frozen=True)
class Patch:
    """A small grey square around somebody."""

    image: Array
    corner: Array  # in the picture's pixels
    scale: float  # the picture's pixels for each of its own

    @classmethod
    def around(cls, person: Detection, picture: Picture, shift: Array | float = 0.0, scale: float = 0.0) -> "Patch":
        """Flow needs two patches of one `scale`. Without one, the person fills it."""
        keypoints = person.keypoints
        points = keypoints.xy[keypoints.seen]
        low, high = points.min(0), points.max(0)
        scale = scale or max((float((high - low).max()) + 2 * MARGIN * person.size) / SIDE, FINEST)
        left, top = corner = floats((low + high) / 2 + shift - scale * SIDE / 2)
        matrix = np.array([[scale, 0, left], [0, scale, top], [0, 0, 1]])
        return cls(picture.grey(matrix, SIDE, SIDE), corner, scale)


def moves(keypoints: Keypoints, size: float, before: Patch, after: Patch, guess: Array) -> Array:
    """How far each keypoint moves, in (23, 2) pixels. Those that are unseen go with their neighbours."""
    xy, seen, shift = keypoints.xy, keypoints.seen, after.corner - before.corner
    places = _PLACES[_PLACES @ ~seen == 0]
    start = (places @ xy - before.corner) / before.scale - 0.5
    expected = start + (places @ guess - shift) / before.scale
    end, found, _ = cv2.calcOpticalFlowPyrLK(before.image, after.image, start, expected, **LUCAS_KANADE)  # type: ignore[call-overload]
    measured = (end - start) * before.scale + shift

    directions = unit(_OFFSETS @ xy) * seen[_PAIRS].all(1)[:, None]
    stretching = (_OFFSETS[:, :, None] * directions[:, None]).reshape(len(_PAIRS), -1)
    rigid, fitted = RIGID * stretching.T @ stretching, guess
    for _ in range(ROUNDS):  # of reweighted least squares, over x and y of every keypoint at once
        weighted = places.T * (found[:, 0] / (1 + (length(measured - places @ fitted) / (OUTLIER * size)) ** 2))
        system, each_axis = rigid.copy(), weighted @ places + _PRIOR
        system[0::2, 0::2] += each_axis
        system[1::2, 1::2] += each_axis
        wanted = (weighted @ measured + STEADY * guess).reshape(-1, 1)
        fitted = cv2.solve(system, wanted, flags=cv2.DECOMP_CHOLESKY)[1].reshape(-1, 2)
    return fitted


def moved(person: Detection, by: Array) -> Detection:
    """Each keypoint moves by its own (23, 2) pixels. The centre and the crop go with the hips."""
    opinions, before = Keypoints(person.opinions.values.copy()), person.keypoints
    opinions.xy[:] += by * opinions.seen[..., None]
    shift, region = by[PELVIS if before.seen[PELVIS] else THORAX], person.region
    if region:
        dx, dy = shift.tolist()
        region = replace(region, x=region.x + dx, y=region.y + dy, angle=region.angle + _turn(before, by, person.size))
    return replace(person, opinions=opinions, centre=person.centre + shift, region=region)


def _turn(before: Keypoints, by: Array, size: float) -> float:
    """Of the trunk, in radians."""
    (x, y), (dx, dy) = (before.xy[THORAX] - before.xy[PELVIS]).tolist(), (by[THORAX] - by[PELVIS]).tolist()
    if not (before.seen[PELVIS] and before.seen[THORAX]) or math.hypot(x, y) < UPRIGHT_TRUNK * size:
        return 0.0
    return math.atan2(x * dy - y * dx, x * (x + dx) + y * (y + dy))
