"""A lifter's estimates as the rows of a result, in camera space."""

import numpy as np

from kinelift import skeleton
from kinelift.arrays import Array, floats, unit
from kinelift.models import conventions
from kinelift.options import Options
from kinelift.result import ROW
from kinelift.stages import stage
from kinelift.worker import body
from kinelift.worker.lifting import Camera, Estimates

HALF_CONFIDENCE = 0.1  # metres: the likely error of a joint whose confidence is 0.5
UNSEEN = 0.3  # an unseen joint's confidence, over that of a seen one with the same likely error
_DETECTED = np.isin(np.arange(skeleton.JOINTS), skeleton.LIMBS + skeleton.FEET)


@stage("post-processing")
def to_rows(
    estimates: Estimates, slots: Array, proportions: body.Proportions, camera: Camera, zoom: float, options: Options
) -> tuple[Array, Array]:
    """Rows, and the upward direction in each. `zoom` corrects the assumed focal length."""
    lengths, scale = proportions.lengths(options.stature)
    rows, turn = np.zeros(len(slots), ROW), conventions.facing(estimates.centre / zoom)
    rows["joints"] = joints = body.fit(estimates.pose * scale, lengths) @ turn
    root, up = (np.stack([estimates.root * floats([scale, scale, scale * zoom]), estimates.up], 1) @ turn).swapaxes(
        0, 1
    )
    rows["root"], rows["contact"] = root, estimates.contact
    seen = np.minimum(slots[..., 2] * 50, 1)
    rows["confidence"] = (UNSEEN + (1 - UNSEEN) * seen) / (1 + (estimates.error / HALF_CONFIDENCE) ** 2)
    # Keypoints are the detector's where it is sure, and the 3D joints as the camera sees them elsewhere.
    points = joints + root[:, None]
    projected = points[..., :2] / points[..., 2:].clip(0.1) * (camera.focal * zoom) + camera.middle
    rows["keypoints"] = projected + (slots[..., :2] - projected) * (slots[..., 2] * _DETECTED)[..., None]
    if options.mirrored:
        rows["keypoints"][..., 0] = camera.width - rows["keypoints"][..., 0]
    return rows, unit(up)
