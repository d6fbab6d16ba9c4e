"""How 2D joints are shown to a lifter, and what its outputs mean. This code runs on numpy and on torch.

Slots are (..., frames, 21, 4): x, y, confidence (0 when unseen) and the detector's depth (0 when it has none).

`image` is the papers' convention: x and y from the picture's centre, over half its width.

`rays` is ours. Each frame is turned as if the camera faced the person, and divided by their slowly changing
size, so that neither their place in the picture nor their distance matters.
"""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from kinelift import skeleton
from kinelift.arrays import AnyArray, Array, beside, floats, namespace, unit

Name = Literal["image", "rays"]

USUAL_FOCAL = 0.8  # over the picture's longer side: 64 degrees, as on phones and webcams
IMAGE_FOCAL = 2.29  # over half the picture's width: Human3.6M's cameras

# Inputs per joint: x, y, confidence, depth. Then, the same for every joint: the direction to the person (2),
# its rate of change (2), their size, its change within the window, and whether the frame is a repeat.
INPUTS, SIZE = 11, 8
# Outputs per joint: the position in metres, and the logarithm of its likely error. The rest describe the whole
# frame, as a mean over the joints.
POSE, ERROR, UP, ROOT, CONTACT, ZOOM, OUTPUTS = slice(0, 3), 3, slice(4, 7), slice(7, 10), slice(10, 14), 14, 15

BODY_RADIUS = 0.5  # metres: about how far joints are from the trunk's middle
USUAL_ERROR = 0.05
_TORSO = skeleton.HIPS + skeleton.SHOULDERS


@dataclass(frozen=True)
class View:
    """What `rays` takes out of each frame."""

    centre: AnyArray  # (..., frames, 2): the ray to the trunk's middle, at depth 1
    size: AnyArray  # (..., frames): the body's radius in radians


def image_features(slots: AnyArray, width: AnyArray, height: AnyArray) -> AnyArray:
    """From slots in pixels."""
    x, y, confidence = (2 * slots[..., 0] - width) / width, (2 * slots[..., 1] - height) / width, slots[..., 2]
    return namespace(slots).stack([x, y, confidence], -1) * (confidence > 0)[..., None]


def ray_features(slots: AnyArray) -> tuple[AnyArray, View]:
    """From slots whose x and y are rays at depth 1."""
    xp = namespace(slots)
    trunk, centre_weights, smoothing = (beside(a, slots) for a in _constants(slots.shape[-3]))
    seen = 1 - xp.sign((1 - xp.sign(slots[..., 2])) @ trunk)
    x, y, confidence, depth = (slots[..., channel] @ trunk * seen for channel in range(4))

    weight = seen * centre_weights
    sums = xp.stack([(x * weight).sum(-1), (y * weight).sum(-1), weight.sum(-1) + 1e-12], -1)
    sums = sums + 1e-3 * (smoothing @ sums)  # frames with nobody borrow their neighbours' centre
    centre = sums[..., :2] / sums[..., 2:]
    turn = facing(centre)
    x, y, z = (turn[..., i, :1] * x + turn[..., i, 1:2] * y + turn[..., i, 2:] for i in range(3))
    scale = seen / z.clip(0.2)
    x, y = x * scale, y * scale

    spread = smoothing @ xp.stack([(x * x + y * y).sum(-1), seen.sum(-1) + 1e-12], -1)
    size = (spread[..., 0] / spread[..., 1]).clip(1e-7) ** 0.5
    step = xp.concatenate([centre[..., :1, :] * 0, centre[..., 1:, :] - centre[..., :-1, :]], -2)
    log_size = xp.log(size)
    whole = [
        *(centre[..., i] * 2 for i in range(2)),
        *((step[..., i] / size * 8).clip(-4, 4) for i in range(2)),
        log_size + 2,
        (log_size - log_size.mean(-1)[..., None]) * 3,
        (xp.abs(step).sum(-1) == 0) * xp.ones_like(size),
    ]
    features = xp.empty_like(xp.broadcast_to(x[..., None], (*x.shape, INPUTS)))
    for channel, values in enumerate([x / size[..., None], y / size[..., None], confidence, depth * 3]):
        features[..., channel] = values.clip(-6, 6)
    features[..., 4:] = xp.stack(whole, -1)[..., None, :]
    return features, View(centre, size)


def mirror_features(features: AnyArray) -> AnyArray:
    """Either convention's features as a mirror would show them."""
    return _mirrored(features, negated=(0, 4, 6))


def mirror_output(output: AnyArray) -> AnyArray:
    """A lifter's output, or a bare pose, as a mirror would show it."""
    mirrored = _mirrored(output, negated=(0, UP.start, ROOT.start))
    if output.shape[-1] == OUTPUTS:
        mirrored[..., CONTACT] = mirrored[..., [12, 13, 10, 11]]
    return mirrored


def _mirrored(values: AnyArray, negated: tuple[int, ...]) -> AnyArray:
    signs = floats([-1 if channel in negated else 1 for channel in range(values.shape[-1])])
    return values[..., skeleton.MIRROR[: values.shape[-2]], :] * beside(signs, values)


def rays_of(features: AnyArray, convention: Name) -> AnyArray:
    """The (..., joints, 2) rays behind either convention's features."""
    if convention == "image":
        return features[..., :2] / IMAGE_FOCAL
    return features[..., :2] * namespace(features).exp(features[..., SIZE : SIZE + 1] - 2)


def facing(centre: AnyArray) -> AnyArray:
    """The (..., 3, 3) shortest turns that bring (..., 2) rays onto the z axis."""
    xp = namespace(centre)
    ray = unit(xp.concatenate([centre, xp.ones_like(centre[..., :1])], -1))
    x, y, z = ray[..., 0], ray[..., 1], ray[..., 2]
    skew = -x * y / (1 + z)
    entries = [1 - x * x / (1 + z), skew, -x, skew, 1 - y * y / (1 + z), -y, x, y, z]
    return xp.stack(entries, -1).reshape(*x.shape, 3, 3)


def encode_root(root: AnyArray, size: AnyArray) -> AnyArray:
    """The pelvis's (..., 3) position in the turned frame, as the lifter gives it."""
    xp = namespace(root)
    return xp.concatenate([root[..., :2], xp.log(root[..., 2:] * size[..., None] / BODY_RADIUS)], -1)


def decode_root(output: Array, size: Array) -> Array:
    return np.concatenate([output[..., :2], np.exp(output[..., 2:]) * BODY_RADIUS / size[..., None]], -1)


def locate(pose: AnyArray, rays: AnyArray, seen: AnyArray) -> AnyArray:
    """The (..., 3) shift that best puts a (..., joints, 3) pose on its rays, by least squares."""
    weight = (seen + 1e-6)[..., None] * namespace(pose).ones_like(rays)
    weight = weight / weight.sum(-2)[..., None, :]
    gaps = pose[..., :2] - rays * pose[..., 2:]
    mean_ray, mean_gap = (rays * weight).sum(-2), (gaps * weight).sum(-2)
    spread = rays - mean_ray[..., None, :]
    depth = ((weight * spread * gaps).sum((-1, -2)) / ((weight * spread * spread).sum((-1, -2)) + 1e-9))[..., None]
    depth = depth.clip(0.3, 100)
    return namespace(pose).concatenate([mean_ray * depth - mean_gap, depth], -1)


@cache
def _constants(frames: int) -> tuple[Array, Array, Array]:
    trunk = np.eye(skeleton.JOINTS, dtype=np.float32)  # the trunk's slots always come from the hips and shoulders
    for slot, sources in (
        (skeleton.PELVIS, skeleton.HIPS),
        (skeleton.SPINE, _TORSO),
        (skeleton.THORAX, skeleton.SHOULDERS),
    ):
        trunk[:, slot] = 0
        trunk[sources, slot] = 1 / len(sources)
    centre_weights = np.full(skeleton.JOINTS, 0.02, np.float32)
    centre_weights[_TORSO] = 1
    smoothing = np.exp(-np.abs(np.subtract.outer(*[np.arange(frames, dtype=np.float32)] * 2)) / 20)
    return trunk, centre_weights, smoothing / smoothing.sum(1, keepdims=True)
