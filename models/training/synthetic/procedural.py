"""Clips made from the key poses in `postures`, and recorded clips laid on the floor."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from kinelift.arrays import Array, floats, unit
from kinelift.body import skeleton
from kinelift.body.skeleton import indices
from kinelift.models.training import rotations
from kinelift.models.training.data import motion
from kinelift.models.training.data.motion import Clip
from kinelift.models.training.synthetic import postures, support
from kinelift.models.training.synthetic.postures import Activity

FRAMES = 270  # of each clip
# Each angle, and by about how many degrees people differ in it when they do the same thing.
SPREAD = {"pitch": 4, "roll": 2, "turn": 4, "spine": 7, "bend": 4, "twist": 6, "neck": 10, "tilt": 6, "look": 16}
SPREAD |= {"hip": 7, "hip_out": 5, "hip_turn": 9, "knee": 8, "ankle": 8}
SPREAD |= {"arm": 10, "arm_out": 9, "arm_turn": 18, "elbow": 12, "lift": 0}
X, Y, Z = range(3)
UP = floats([0, 1, 0])


def clips(kind: str, count: int, recorded: Sequence[Clip], rng: np.random.Generator) -> Iterator[Clip]:
    activities = [activity for activity in postures.ACTIVITIES if activity.kind == kind]
    shares = np.array([activity.share for activity in activities])
    for index in rng.choice(len(activities), count, p=shares / shares.sum()):
        if kind == "floor" and rng.random() < 0.12:
            yield Clip(kind, _laid_down(recorded[int(rng.integers(len(recorded)))].points, rng))
        else:
            yield Clip(kind, perform(activities[index], rng))


def perform(activity: Activity, rng: np.random.Generator) -> Array:
    """(frames, 24, 3) points of one person who does it their own way."""
    angles, supports = _angles(activity, rng), indices(activity.supports)
    points = _forward_kinematics(angles)
    match activity.stance:
        case "held":
            points -= points[:, supports].mean(1, keepdims=True)
            clearance = rng.uniform(0.1, 0.5) if activity.kind == "hanging" else 0
            return floats(points - UP * (np.median((points[..., Y] - support.FLESH).min(1)) - clearance))
        case "running":
            lift = angles["lift"][:, 0] / 100 * rng.uniform(0.6, 1.3)
            points[..., Y] += (lift - (points[..., Y] - support.FLESH).min(1))[:, None]
            points[..., Z] += np.arange(len(points))[:, None] * rng.uniform(0.8, 3.5) / motion.RATE
            return points
        case "standing":
            weights = _bearing(points[:, supports], supports, UP, softness=0.05)
            up = support.centre_of_mass(points) - (weights[..., None] * points[:, supports]).sum(1)
            points = _forward_kinematics(angles, _levelling(up), flat_feet=activity.supports == postures.FEET)
        case "lying":
            points = _settled(points, supports)
    return _on_the_floor(points, supports)


def _parse(pose: str) -> Array:
    """(angles, 2), for the left and the right. Of two values for one angle, the later counts."""
    given = dict(entry.split("=") for entry in pose.split())
    if unknown := given.keys() - SPREAD.keys():
        raise ValueError(f"A pose has no angle {', '.join(unknown)}.")
    return floats([(given.get(name, "0").split("/") * 2)[:2] for name in SPREAD])


def _angles(activity: Activity, rng: np.random.Generator) -> dict[str, Array]:
    """Each angle's (frames, 2) course through the poses, with pauses between them."""
    spread = floats(list(SPREAD.values()))[:, None]

    def noise(*count: int) -> Array:
        both, each = rng.normal(size=(*count, len(SPREAD), 1)), rng.normal(size=(*count, len(SPREAD), 2))
        return np.asarray(spread * (0.85 * both + 0.35 * each))

    poses = np.stack([_parse(f"{activity.base} {pose}") for pose in activity.poses.splitlines()])
    if not activity.ordered:
        poses = poses[rng.choice(len(poses), rng.integers(2, 5))]
    poses = poses + 0.6 * noise() + 0.7 * noise(len(poses))
    if activity.stance == "running":
        order = list(range(len(poses)))
    else:
        there_and_back = [*range(len(poses)), *range(len(poses) - 2, 0, -1)]
        order = np.roll(there_and_back * FRAMES, rng.integers(len(there_and_back)))[:32].tolist()
    keys = poses[order] + 0.3 * noise(len(order))

    pace = np.exp(rng.uniform(*np.log(activity.seconds))) * motion.RATE
    moves = pace * rng.uniform(0.75, 1.3, len(keys))
    pauses = rng.exponential(rng.choice([0.05, 0.3, 1.5]) * pace, len(keys)) * (activity.stance != "running")
    starts = np.cumsum(moves + pauses) - moves
    time = np.arange(min(FRAMES, int(starts[-2] + moves[-2])))[:, None, None]
    stagger = rng.normal(0, 0.05, (len(keys), len(SPREAD), 1))  # joints do not all start at once
    overlap = 1.7 if activity.stance == "running" else 1  # a fast movement does not stop at each pose
    course = keys[0] + 0.0 * time
    for change, start, move, early in zip(np.diff(keys, axis=0), starts, moves, stagger, strict=False):
        done = (((time - start) / move + early - 0.5) / overlap + 0.5).clip(0, 1)
        course = course + change * done**2 * (3 - 2 * done)
    sway = np.sin(time * rng.uniform(0.02, 0.12, keys[0].shape) + rng.uniform(0, 2 * np.pi, keys[0].shape))
    return dict(zip(SPREAD, floats(course + 0.12 * spread * sway).swapaxes(0, 1), strict=True))


def _forward_kinematics(degrees: dict[str, Array], level: Array | None = None, flat_feet: bool = False) -> Array:
    """(frames, 24, 3) points from the pelvis, turned as a whole by `level`."""
    angle = {name: torch.from_numpy(np.radians(values)) for name, values in degrees.items()}
    bone = dict(zip(motion.NAMES, motion.LENGTHS.tolist(), strict=True))

    def swing_and_twist(forward: Tensor, sideways: Tensor, twist: Tensor) -> Tensor:
        swing = rotations.from_vectors(torch.stack([forward, torch.zeros_like(forward), sideways], -1))
        return swing @ rotations.about(Y, twist)

    def part(*names: str, share: float = 1) -> Tensor:
        return swing_and_twist(*(angle[name][:, 0] * share for name in names))

    pelvis = part("pitch", "roll", "turn")
    if level is not None:
        pelvis = torch.from_numpy(level) @ pelvis
    waist, chest = (pelvis @ part("spine", "bend", "twist", share=share) for share in (0.35, 1))
    neck, head = (chest @ part("neck", "tilt", "look", share=share) for share in (0.5, 1))
    at = {"spine": waist[..., Y] * bone["spine"]}
    thorax = at["spine"] + chest[..., Y] * bone["thorax"]
    at["neck"] = thorax + unit(neck[..., Y] + 0.12 * neck[..., Z]) * bone["neck"]
    at["head"] = at["neck"] + head[..., Y] * bone["head"]
    feet = []
    for column, (side, out) in enumerate([("left", 1), ("right", -1)]):
        own = {name: values[:, column] for name, values in angle.items()}
        thigh = pelvis @ swing_and_twist(-own["hip"], out * own["hip_out"], out * own["hip_turn"])
        shank = thigh @ rotations.about(X, own["knee"].clamp(0, 2.75))
        ankle = torch.atan2(-shank[:, Y, Z], shank[:, Y, Y]).clamp(-0.3, 0.65) if flat_feet else own["ankle"]
        feet.append((shank @ rotations.about(X, -ankle)).numpy())
        arm = chest @ swing_and_twist(-own["arm"], out * own["arm_out"], out * own["arm_turn"])
        forearm = arm @ rotations.about(X, -own["elbow"].clamp(0, 2.6))
        raised = (1 - (arm[..., Y] * chest[..., Y]).sum(-1, keepdim=True)) / 2  # a raised arm takes its shoulder along
        at[f"{side}_hip"] = pelvis[..., X] * out * bone["left_hip"]
        at[f"{side}_shoulder"] = thorax + chest[..., X] * out * bone["left_shoulder"] * (1 - 0.15 * raised)
        at[f"{side}_shoulder"] += chest[..., Y] * 0.05 * raised**2
        for start, end, turn in ("hip", "knee", thigh), ("knee", "ankle", shank):
            at[f"{side}_{end}"] = at[f"{side}_{start}"] - turn[..., Y] * bone[f"left_{end}"]
        for start, end, turn in ("shoulder", "elbow", arm), ("elbow", "wrist", forearm):
            at[f"{side}_{end}"] = at[f"{side}_{start}"] - turn[..., Y] * bone[f"left_{end}"]
    return motion.assemble({name: point.numpy() for name, point in at.items()}, head.numpy(), *feet)


def _bearing(points: Array, joints: list[int], up: Array, softness: float) -> Array:
    """Each of (frames, joints, 3) points' share of the weight: the lowest bear most."""
    heights = (points @ up[..., None])[..., 0] - support.FLESH[joints]
    weights = np.exp((heights.min(1, keepdims=True) - heights) / softness)
    return np.asarray(weights / weights.sum(1, keepdims=True))


def _levelling(up: Array) -> Array:
    """The (frames, 3, 3) turns that make these directions vertical."""
    start = torch.from_numpy(floats(up))
    return rotations.between(start, torch.from_numpy(UP).expand_as(start)).numpy()


def _settled(points: Array, supports: list[int]) -> Array:
    """Tips each pose over, a little at a time, towards where its centre of mass is lowest.

    Somebody whose supports are all close under them is balancing, and is left alone.
    """
    arms = points[:, supports] - support.centre_of_mass(points)[:, None]
    step = 0.05 * ((np.hypot(arms[..., X], arms[..., Z]).max(1, keepdims=True) - 0.3) / 0.2).clip(0, 1)
    up = np.tile(UP, (len(points), 1))
    for _ in range(24):
        up = unit(up + step * (_bearing(arms, supports, up, softness=0.02)[..., None] * arms).sum(1))
    up = support.running_mean(support.running_mean(up, 7), 7)  # tipping over takes time
    return np.asarray(points @ _levelling(up).swapaxes(1, 2))


def _on_the_floor(points: Array, supports: list[int]) -> Array:
    """The lowest supports touch the floor and do not slide. Other points are kept out of it."""
    weights = _bearing(points[:, supports], supports, UP, softness=0.02)
    slides = (np.diff(points[:, supports], axis=0) * weights[1:, :, None]).sum(1)
    path = -np.cumsum(support.running_mean(np.concatenate([slides[:1] * 0, slides]), 3), 0)
    path[:, Y] = -(points[:, supports, Y] - support.FLESH[supports]).min(1)
    points = points + path[:, None]
    points[..., Y] = np.maximum(points[..., Y], support.FLESH - 0.015)
    return floats(points)


def _laid_down(points: Array, rng: np.random.Generator) -> Array:
    """Part of a recorded clip, with its trunk turned to lie on the back, the front or a side."""
    start = rng.integers(max(len(points) - FRAMES, 1))
    points = points[start : start + FRAMES] - points[start : start + FRAMES, :1]
    body = torch.from_numpy(points)
    trunk = rotations.frame(body[:, skeleton.HIPS[0]], body[:, skeleton.THORAX])
    about_spine = torch.tensor(rng.choice([0, 0, 0, 1, 2, 3]) * np.pi / 2 + rng.normal(0, 0.2), dtype=torch.float32)
    lying = rotations.about(X, torch.tensor(-np.pi / 2)) @ rotations.about(Y, about_spine)
    supports = indices(f"{postures.TRUNK} *_knee")
    return _on_the_floor(_settled((body @ trunk @ lying.T).numpy(), supports), supports)
