"""Joint angles in degrees. All are 0 for somebody who stands straight with their arms down."""

import numpy as np

from kinelift import skeleton
from kinelift.anatomy import FOREARMS, HEELS, OUTWARD, SHANKS, THIGHS, TOES, UPPER_ARMS
from kinelift.arrays import Array, cross, dot, floats, length, unit
from kinelift.skeleton import HIPS, SHOULDERS, SPINE, THORAX

_SIDED = (
    "hip_flexion",
    "hip_abduction",
    "knee_flexion",
    "ankle_dorsiflexion",
    "shoulder_flexion",
    "shoulder_abduction",
    "elbow_flexion",
)
ANGLE_NAMES = [f"{side}_{name}" for name in _SIDED for side in ("left", "right")]
ANGLE_NAMES += ["trunk_flexion", "trunk_side_bend", "trunk_rotation"]


def joint_angles(joints: Array) -> Array:
    """(frames, 21, 3) joints, with y against gravity, to (frames, 17) angles in the order of `ANGLE_NAMES`."""
    bones, sky = skeleton.to_bones(joints), floats([0, 1, 0])
    hips, shoulders = (unit(joints[:, pair[:1]] - joints[:, pair[1:]]) for pair in (HIPS, SHOULDERS))
    low, high = (unit(cross(across, bones[:, [spine]])) for across, spine in ((hips, SPINE), (shoulders, THORAX)))
    trunk = unit(joints[:, [THORAX]] - joints[:, :1])
    ahead = unit(cross(hips, sky))
    columns = [
        *_swing(bones[:, THIGHS], cross(hips, low), low, hips * OUTWARD),
        _between(bones[:, THIGHS], bones[:, SHANKS]),
        np.pi / 2 - _between(-bones[:, SHANKS], bones[:, TOES] - bones[:, HEELS]),
        *_swing(bones[:, UPPER_ARMS], cross(shoulders, high), high, shoulders * OUTWARD),
        _between(bones[:, UPPER_ARMS], bones[:, FOREARMS]),
        *_swing(trunk, sky, ahead, cross(ahead, sky)),
        np.arctan2(dot(cross(hips, shoulders), trunk), dot(cross(hips, trunk), cross(shoulders, trunk)))[..., 0],
    ]
    return np.asarray(np.degrees(np.concatenate(columns, 1)))


def _between(a: Array, b: Array) -> Array:
    return np.asarray(np.arctan2(length(cross(a, b)), dot(a, b)[..., 0]))


def _swing(limb: Array, rest: Array, forward: Array, sideways: Array) -> tuple[Array, Array]:
    """The angle from `rest`, shared between two directions. Unlike Euler angles, it does not jump at 90 degrees."""
    ahead, aside = dot(limb, forward)[..., 0], dot(limb, sideways)[..., 0]
    scale = _between(limb, rest) / (np.hypot(ahead, aside) + 1e-9)
    return ahead * scale, aside * scale
