"""From keypoints to a lifter's input, and from its output to `Estimates`, in either convention."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from kinelift.arrays import Array, floats, unit
from kinelift.body import skeleton
from kinelift.body.keypoints import Keypoints
from kinelift.body.skeleton import JOINTS
from kinelift.models.lifters import conventions
from kinelift.models.lifters.checkpoints import Card
from kinelift.worker.camera import Camera
from kinelift.worker.lift.estimates import Estimates

DOWN = floats([0, 1, 0])
FOOT_REACH = {"heel": -0.05, "toe": 0.155}  # metres ahead of the ankle
ANKLE_HEIGHT = 0.05  # over the heel and toe
FILLED_IN = 2  # the logarithm of such a foot's likely error, over the usual one


@dataclass(frozen=True)
class Prepared:
    features: Array  # (frames, joints, channels)
    read: Callable[[Array, slice], Estimates]  # the lifter's output for those places in the window


def prepare(window: Keypoints, camera: Camera, card: Card, live_rate: float | None = None) -> Prepared:
    """With a `live_rate`, the samples are that many to the second, and each knows only those before it."""
    if card.convention == "image":
        features = conventions.image_features(window, camera.width, camera.height)
        return Prepared(features[:, : card.joints], lambda output, places: _bare(output, camera.rays(window[places])))
    features, framing = conventions.ray_features(camera.rays(window), live_rate or card.feature_rate, bool(live_rate))

    def read(output: Array, places: slice) -> Estimates:
        whole = output.mean(1)
        return Estimates.of(
            output[..., conventions.POSE],
            log_error=output[..., conventions.ERROR].clip(-4, 4),
            up=whole[:, conventions.UP],
            root=conventions.decode_root(whole[:, conventions.ROOT], framing.size[places]),
            contact=0.5 + 0.5 * np.tanh(whole[:, conventions.CONTACT] / 2),
            centre=framing.centre[places],
            **({"face": whole[:, conventions.FACE]} if whole.shape[1] >= conventions.FACE.stop else {}),
        )

    return Prepared(features, read)


def _bare(output: Array, rays: Keypoints) -> Estimates:
    """The papers' models give poses alone: the camera is taken as level, and feet that they lack are filled in."""
    count, known = output.shape[:2]
    pose, log_error = np.zeros((count, JOINTS, 3), np.float32), np.zeros((count, JOINTS), np.float32)
    pose[:, :known], log_error[:, known:] = output[..., conventions.POSE], FILLED_IN
    forward = unit(np.cross(DOWN, pose[:, skeleton.HIPS[0]] - pose[:, skeleton.HIPS[1]]))
    for joint in range(known, JOINTS):
        reach = FOOT_REACH[skeleton.JOINT_NAMES[joint].split("_")[1]]
        pose[:, joint] = pose[:, skeleton.PARENTS[joint]] + ANKLE_HEIGHT * DOWN + reach * forward
    root = conventions.locate(pose[:, :known], rays.xy[:, :known], rays.seen[:, :known])
    return Estimates.of(pose, log_error=log_error, up=-DOWN, root=root)
