"""Motion capture for training: clips of one average body at 30 Hz, and balanced windows of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from kinelift import skeleton
from kinelift.arrays import Array, dot, floats, length, unit
from kinelift.models.training import rotations

RATE = 30

# Training bodies have two points beyond the skeleton, where detectors look for the head.
NOSE, EARS = skeleton.JOINTS, skeleton.JOINTS + 1
PARENTS = [*skeleton.PARENTS, skeleton.NECK, skeleton.NECK]
MIRROR = [*skeleton.MIRROR, NOSE, EARS]
LENGTHS = np.array([*skeleton.BONE_LENGTHS, 0.117, 0.035], np.float32)
# Metres from the skull's pivot or the ankle, as (left, up, forward).
OFFSETS = {"nose": (0, 0.02, 0.115), "ears": (0, 0.035, 0), "heel": (0, -0.05, -0.05), "toe": (0, -0.055, 0.155)}
STRAIGHT = 0.05  # radians
FLEXIBLE = skeleton.indices("thorax neck *_shoulder")  # these bones stretch as the shoulders move


@dataclass(frozen=True)
class Clip:
    action: str
    points: Array  # (frames, 23, 3): the joints, nose and ears, in metres, with y up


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
        **{part: at["neck"] + head @ floats(OFFSETS[part]) for part in ("nose", "ears")},
        **{
            f"{side}_{part}": at[f"{side}_ankle"] + turn @ floats(OFFSETS[part])
            for side, turn in (("left", left_foot), ("right", right_foot))
            for part in ("heel", "toe")
        },
    }
    return np.stack([at[name] for name in (*skeleton.JOINT_NAMES, "nose", "ears")], 1).astype(np.float32)


@dataclass(frozen=True)
class Window:
    """A batch of motion. Frames from `frames` on repeat the clip's end."""

    bones: Tensor  # (batch, time, 23, 3)
    root: Tensor  # (batch, time, 3)
    contact: Tensor  # (batch, time, 4): whether each heel and toe is planted
    frames: Tensor  # (batch,)


class MotionBank:
    """Every clip, retargeted to the average body and held on one device."""

    def __init__(self, clips: Sequence[Clip], device: torch.device, balanced: bool) -> None:
        sizes = np.array([len(clip.points) for clip in clips])
        ends = np.cumsum(sizes)
        self.table = torch.from_numpy(np.concatenate([_retarget(clip.points) for clip in clips])).to(device)
        facts = np.stack([ends - sizes, ends - 1], 1)
        self.facts = torch.from_numpy(np.repeat(facts, sizes, 0)).to(device)
        weights = _rarity(_unpack(self.table)[0]) if balanced else torch.ones(len(self.table), device=device)
        self.cumulative = (weights.double() / weights.sum()).cumsum(0)

    def sample(self, frames: Tensor, speed: Tensor, time: int) -> Window:
        """Windows of `time` samples. Each has `frames` real ones at most, played at `speed`."""
        draw = torch.rand(len(frames), dtype=torch.float64, device=frames.device)
        middle = torch.searchsorted(self.cumulative, draw).clamp(max=len(self.table) - 1)
        first, last = self.facts[middle].unbind(1)
        frames = torch.minimum(frames, ((last - first) / speed).long() + 1)
        span = (frames - 1) * speed
        start = torch.minimum(middle - first - span * torch.rand_like(span), last - first - span).clamp(min=0)
        steps = torch.minimum(torch.arange(time, device=frames.device), frames[:, None] - 1)
        position = start[:, None] + steps * speed[:, None]
        before = first[:, None] + position.long()
        after = torch.minimum(before + 1, last[:, None])
        rows = torch.lerp(self.table[before], self.table[after], position.frac()[..., None])
        return Window(*_unpack(rows), frames)


def _unpack(rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    return rows[..., :-7].unflatten(-1, (-1, 3)), rows[..., -7:-4], rows[..., -4:]


def _retarget(points: Array) -> Array:
    """One row per frame: the bones on the average body, the root, and the feet's contact."""
    bones = skeleton.to_bones(points, PARENTS)
    lengths = length(bones)
    usual = np.median(lengths, 0) + 1e-9
    stretch = np.ones_like(lengths)
    stretch[:, FLEXIBLE] = lengths[:, FLEXIBLE] / usual[FLEXIBLE]
    legs = skeleton.indices("*_knee *_ankle")
    scale = LENGTHS[legs].sum() / usual[legs].sum()
    feet = points[:, skeleton.FEET] * scale
    speed = length(np.gradient(feet, axis=0)) * RATE if len(feet) > 1 else np.zeros(feet.shape[:2])
    height = feet[..., 1] - np.percentile(feet[..., 1].min(1), 50)
    contact = np.clip((0.45 - speed) / 0.3, 0, 1) * np.clip((0.11 - height) / 0.06, 0, 1)
    bones = unit(bones) * (LENGTHS * stretch)[..., None]
    return np.concatenate([bones.reshape(len(bones), -1), points[:, 0] * scale, contact], 1, dtype=np.float32)


def _rarity(bones: Tensor, anchors: int = 2048) -> Tensor:
    """A sampling weight per frame that is higher for unusual poses, so that walking does not swamp the rest."""
    across = bones[:, skeleton.HIPS[0]]
    heading = rotations.about(1, torch.atan2(across[:, 2], across[:, 0]))
    limbs = skeleton.indices("*_knee *_ankle *_elbow *_wrist spine thorax")
    poses = rotations.apply(heading[:, None], bones[:, limbs]).flatten(1)
    sample = poses[torch.linspace(0, len(poses) - 1, anchors).long()]
    gaps = (torch.cdist(part, sample).square_().div_(0.08).clamp_(max=30) for part in poses.split(512))
    density = [gap.neg_().exp_().mean(1) for gap in gaps]
    return (torch.cat(density) + 2e-3) ** -0.6
