"""Motion capture as clips of named points at 30 Hz, and the reader of motion packs."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from kinelift.arrays import Array, dot, floats, length, unit
from kinelift.body import keypoints, skeleton
from kinelift.models.training import rotations

RATE = 30

# Training bodies have three points beyond the skeleton, where detectors look for the head.
NAMES = [*keypoints.NAMES, "nose"]
NOSE = NAMES.index("nose")
PARENTS = [*skeleton.PARENTS, skeleton.NECK, skeleton.NECK, skeleton.NECK]
MIRROR = [*keypoints.MIRROR, NOSE]
# Metres from the skull's pivot or the ankle, as (left, up, forward).
FACE = {"left_ear": (0.072, 0.035, 0), "right_ear": (-0.072, 0.035, 0), "nose": (0, 0.02, 0.115)}
SOLE = {"heel": (0, -0.05, -0.05), "toe": (0, -0.055, 0.155)}
LENGTHS = floats([*skeleton.BONE_LENGTHS, *length(floats(list(FACE.values())))])
STRAIGHT = 0.05  # radians


@dataclass(frozen=True)
class Clip:
    action: str
    points: Array  # (frames, 24, 3): the points in `NAMES`, in metres, with y up


def read_packs(folder: Path, split: str) -> Iterator[Clip]:
    """The clips in `<source>_<split>_<nn>.npz` files. A clip's action is its source."""
    for file in sorted(folder.glob(f"*_{split}_*.npz")):
        with np.load(file, allow_pickle=False) as pack:
            world = ((pack["joints"] + pack["root"][:, None]) / 1000).astype(np.float32)
            at = dict(zip(pack["joint_names"].tolist(), world.transpose(1, 0, 2), strict=True))
            head, left, right = rotations.from_quaternions(torch.tensor(pack["quat"]).float()).numpy().swapaxes(0, 1)
            offsets, subjects = pack["offsets"], np.repeat(pack["subjects"], np.diff(pack["offsets"]))
        at = {name.replace("l_", "left_", 1) if name[:2] == "l_" else name: point for name, point in at.items()}
        at = {name.replace("r_", "right_", 1) if name[:2] == "r_" else name: point for name, point in at.items()}
        at["neck"], at["head"] = at["head"], at["head_top"]
        points = assemble(at, head, left, right)
        for subject in np.unique(subjects):
            points[subjects == subject] = _straightened(points[subjects == subject])
        for clip in np.split(points, offsets[1:-1]):
            yield Clip(file.name.split("_")[0], clip)


def _straightened(points: Array) -> Array:
    """One person's points, with each knee and elbow moved so that at its straightest it is nearly straight.

    Fitted skeletons often never straighten: in CMU's, a standing knee is bent by about 15 degrees.
    """
    for joint, end in zip(skeleton.indices("*_knee *_elbow"), skeleton.indices("*_ankle *_wrist"), strict=True):
        upper, lower = points[:, joint] - points[:, PARENTS[joint]], points[:, end] - points[:, joint]
        bend = np.arccos(dot(unit(upper), unit(lower)).clip(-1, 1)) + 1e-4
        excess = np.clip(np.percentile(bend, 3) - STRAIGHT, 0, 0.3)
        wanted = (bend - excess * (1 - (bend - excess) / 2).clip(0, 1)).clip(0)  # deep bends are left as they are
        aside = upper - dot(upper, line := unit(upper + lower)) * line
        points[:, joint] -= aside * (1 - np.tan(wanted / 2) / np.tan(bend / 2))
    return points


def assemble(at: dict[str, Array], head: Array, left_foot: Array, right_foot: Array) -> Array:
    """A clip's points from (frames, 3) named joints and the (frames, 3, 3) turns of the head and feet."""
    at = at | {
        "pelvis": (at["left_hip"] + at["right_hip"]) / 2,
        "thorax": (at["left_shoulder"] + at["right_shoulder"]) / 2,
        **{part: at["neck"] + head @ floats(offset) for part, offset in FACE.items()},
        **{
            f"{side}_{part}": at[f"{side}_ankle"] + turn @ floats(offset)
            for side, turn in (("left", left_foot), ("right", right_foot))
            for part, offset in SOLE.items()
        },
    }
    return np.stack([at[name] for name in NAMES], 1).astype(np.float32)
