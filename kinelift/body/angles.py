"""Joint angles in degrees. All are 0 for somebody who stands straight with their arms down."""

from functools import cache

import numpy as np

from kinelift.arrays import Array, cross, floats, unit
from kinelift.body import rotations, skeleton
from kinelift.body.anatomy import OUTWARD
from kinelift.body.rotations import FORWARD, LEFT, UP, relative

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
ANGLE_NAMES += [f"{part}_{name}" for part in ("trunk", "neck") for name in ("flexion", "side_bend", "rotation")]
_MEASURED_ON = {  # `*` is the angle's own side, and `!` the other
    "hip": "*_knee *_hip !_hip thorax",
    "knee": "*_hip *_knee *_ankle",
    "ankle": "*_knee *_ankle *_heel *_toe",
    "shoulder": "*_elbow *_shoulder !_shoulder",
    "elbow": "*_shoulder *_elbow *_wrist",
    "trunk": "*_hip !_hip *_shoulder !_shoulder",
    "neck": "neck head *_shoulder !_shoulder",
}
SKY = floats([0, 1, 0])


def joint_angles(joints: Array, head_direction: Array) -> Array:
    """(frames, 21, 3) joints, with y against gravity, to (frames, angles) in the order of `ANGLE_NAMES`.

    The neck's are NaN where `head_direction` is.
    """
    body = rotations.solve(joints, head_direction)
    ahead = unit(cross(body.pelvis[..., LEFT], SKY))
    upright = np.stack([cross(SKY, ahead), np.broadcast_to(SKY, ahead.shape), ahead], -1)
    shoulders = relative(body.girdle, body.trunk)[..., LEFT]
    head = relative(body.head, body.girdle) + 0 * head_direction[:, None, None]
    columns = [
        *_limb_swing(relative(body.thigh, body.pelvis)),
        _from_rest(relative(body.shank, body.thigh)[..., UP]),
        np.pi / 2 - _from_rest(relative(body.foot, body.shank)[..., FORWARD]),
        *_limb_swing(relative(body.upper_arm, body.girdle)),
        _from_rest(relative(body.forearm, body.upper_arm)[..., UP]),
        *_lean(relative(body.trunk, upright)),
        np.arctan2(-shoulders[..., FORWARD], shoulders[..., LEFT]),
        *_lean(head),
        _twist(head),
    ]
    return np.asarray(np.degrees(np.concatenate(columns, 1)))


def angle_confidence(confidence: Array, seen: Array) -> Array:
    """(frames, angles) from the joints' own: that of the least sure joint that the angle is measured on.

    A seen joint counts as surer than its place is, since its neighbours share most of its error.
    """
    sureness = confidence ** (1 - seen / 2)
    return np.stack([sureness[:, _joints_of(name)].min(1) for name in ANGLE_NAMES], 1)


@cache
def _joints_of(angle: str) -> list[int]:
    own, other = ("right", "left") if angle.startswith("right") else ("left", "right")
    part = angle.removeprefix(f"{own}_").split("_")[0]
    return skeleton.indices(_MEASURED_ON[part].replace("*", own).replace("!", other))


def _from_rest(axis: Array) -> Array:
    """The angle between an axis and its parent's upward one."""
    return np.asarray(np.arctan2(np.hypot(axis[..., LEFT], axis[..., FORWARD]), axis[..., UP]))


def _lean(rotation: Array) -> tuple[Array, Array]:
    """The swing from rest, shared between forwards and to the right. Unlike Euler angles, it does not jump at 90."""
    axis = rotation[..., UP]
    scale = _from_rest(axis) / (np.hypot(axis[..., LEFT], axis[..., FORWARD]) + 1e-9)
    return axis[..., FORWARD] * scale, -axis[..., LEFT] * scale


def _limb_swing(rotation: Array) -> tuple[Array, Array]:
    """Forwards and outwards. A limb hangs, so it goes the other way from its upward axis."""
    forwards, rightwards = _lean(rotation)
    return -forwards, rightwards * OUTWARD[:, 0]


def _twist(rotation: Array) -> Array:
    """About the part's own upward axis, to the left, once the swing is taken out."""
    sine = rotation[..., LEFT, FORWARD] - rotation[..., FORWARD, LEFT]
    return np.asarray(np.arctan2(sine, rotation[..., LEFT, LEFT] + rotation[..., FORWARD, FORWARD]))
