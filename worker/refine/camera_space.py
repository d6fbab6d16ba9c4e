"""A lifter's estimates as the rows of a result, in camera space."""

import numpy as np

from kinelift.arrays import Array, floats, length, square_to, unit
from kinelift.body import skeleton
from kinelift.body.keypoints import Keypoints
from kinelift.body.skeleton import JOINTS
from kinelift.models.lifters import conventions
from kinelift.options import Options
from kinelift.poses import ROW
from kinelift.stages import stage
from kinelift.worker.camera import Camera
from kinelift.worker.lift.estimates import Estimates
from kinelift.worker.refine import body_fit

HALF_CONFIDENCE = 0.1  # metres: the likely error of a joint whose confidence is 0.5
UNSEEN = 0.3  # an unseen joint's confidence, over that of a seen one with the same likely error
SEEN = 0.02  # the detector's confidence from which a joint counts as wholly seen
_ANKLES = [skeleton.PARENTS[foot] for foot in skeleton.FEET]  # which stand in where a layout has no feet
_DETECTED = np.isin(np.arange(JOINTS), skeleton.LIMBS + skeleton.FEET)


@stage("post-processing")
def to_rows(
    estimates: Estimates,
    keypoints: Keypoints,
    proportions: body_fit.Proportions,
    camera: Camera,
    zoom: Array,
    options: Options,
) -> Array:
    lengths, scale = proportions.lengths(options.stature)
    rows, turn = np.zeros(len(estimates), ROW), to_camera(estimates, zoom)
    joints = body_fit.fit(estimates.pose * scale, lengths) @ turn
    stretch = scale * zoom[:, None] ** floats([0, 0, 1])
    root, face = (np.stack([estimates.root * stretch, estimates.face], 1) @ turn).swapaxes(0, 1)
    skull = unit(joints[:, skeleton.HEAD] - joints[:, skeleton.NECK])
    rows["joints"], rows["root"] = joints, root
    rows["head_direction"] = np.where(length(face)[:, None] > 0, square_to(face, skull), np.nan)

    detected, confidence = keypoints.xy[:, :JOINTS], keypoints.confidence[:, :JOINTS]
    rows["seen"] = seen = np.minimum(confidence / SEEN, 1)
    rows["contact"] = estimates.contact * np.maximum(seen[:, skeleton.FEET], seen[:, _ANKLES])
    rows["confidence"] = (UNSEEN + (1 - UNSEEN) * seen) / (1 + (estimates.error / HALF_CONFIDENCE) ** 2)
    # Keypoints are the detector's where it is sure, and the 3D joints as the camera sees them elsewhere.
    projected = camera.project(joints + root[:, None], zoom)
    rows["keypoints"] = projected + (detected - projected) * (confidence * _DETECTED)[..., None]
    if options.mirrored:
        rows["keypoints"][..., 0] = camera.width - rows["keypoints"][..., 0]
    return rows


def to_camera(estimates: Estimates, zoom: Array) -> Array:
    """(samples, 3, 3): row vectors of the estimates, times these, are in camera space."""
    return np.asarray(conventions.facing(estimates.centre / zoom[:, None]))
