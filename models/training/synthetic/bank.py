"""All training motion on one average body, and balanced random windows of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from kinelift.arrays import Array, length, unit
from kinelift.body import skeleton
from kinelift.models.training import rotations
from kinelift.models.training.data import motion
from kinelift.models.training.data.motion import Clip
from kinelift.models.training.synthetic import procedural, support

# Each kind's share of the training windows. All but the first two are made by `procedural`.
SHARES = {"recorded": 0.56, "fast": 0.12, "floor": 0.13, "seated": 0.05, "exercise": 0.07}
SHARES |= {"hanging": 0.03, "vault": 0.04}
FLEXIBLE = skeleton.indices("thorax neck *_shoulder")  # these bones stretch as the shoulders move
FAST = (1.2, 2.5)  # metres a second: the limbs' mean speeds between which a recorded frame becomes `fast`


@dataclass(frozen=True)
class MotionWindows:
    """A batch of windows. Samples from `count` on repeat the last real one."""

    bones: Tensor  # (batch, time, 24, 3)
    root: Tensor  # (batch, time, 3)
    support: Tensor  # (batch, time, 21): whether each joint is at rest on something
    count: Tensor  # (batch,)

    @property
    def points(self) -> Tensor:
        return skeleton.from_bones(self.bones, motion.PARENTS) + self.root[:, :, None]


class MotionBank:
    def __init__(self, recorded: Sequence[Clip], device: torch.device, seed: int = 0) -> None:
        """The made-up clips are about half as long in all as the `recorded` ones."""
        rng, self.recorded_frames = np.random.default_rng(seed), sum(len(clip.points) for clip in recorded)
        clips = [Clip("recorded", clip.points) for clip in recorded]
        for kind, share in list(SHARES.items())[2:]:
            clips += procedural.clips(
                kind, 4 + int(1.5 * share * self.recorded_frames / procedural.FRAMES), recorded, rng
            )
        sizes = np.array([len(clip.points) for clip in clips])
        ends = np.cumsum(sizes)
        self.bones, self.root, self.support = (
            torch.from_numpy(np.concatenate(column, dtype=np.float32)).to(device)
            for column in zip(*(_retarget(clip.points) for clip in clips), strict=True)
        )
        self._spans = torch.from_numpy(np.repeat(np.stack([ends - sizes, ends - 1], 1), sizes, 0)).to(device)
        kinds = np.repeat([list(SHARES).index(clip.action) for clip in clips], sizes)
        self._weights = {kind: torch.from_numpy(kinds == index).to(device) for index, kind in enumerate(SHARES)}
        self._weights["recorded"] = self._weights["recorded"].float()
        self._weights["recorded"][: self.recorded_frames] = _rarity(self.bones[: self.recorded_frames])
        pace = torch.from_numpy(np.concatenate([_pace(clip.points) for clip in clips])).to(device)
        self._weights["fast"] = self._weights["recorded"] * ((pace - FAST[0]) / (FAST[1] - FAST[0])).clamp(1e-6, 1)

    def odds(self, shares: Mapping[str, float]) -> Tensor:
        """The running total of each frame's probability, for `sample`."""
        weights = [self._weights[kind].double() * share / self._weights[kind].sum() for kind, share in shares.items()]
        return torch.stack(weights).sum(0).cumsum(0) / sum(shares.values())

    def sample(self, odds: Tensor, offsets: Tensor, most: Tensor) -> MotionWindows:
        """Windows whose samples lie at (batch, time) rising `offsets` in frames, of which `most` at most are real."""
        draw = torch.rand(len(offsets), dtype=torch.float64, device=offsets.device)
        middle = torch.searchsorted(odds, draw).clamp(max=len(odds) - 1)
        first, last = self._spans[middle].unbind(1)
        count = torch.minimum(most, (offsets <= (last - first)[:, None]).sum(1))
        span = offsets.gather(1, count[:, None] - 1)[:, 0]
        start = torch.minimum(middle - first - span * torch.rand_like(span), last - first - span).clamp(min=0)
        position = start[:, None] + torch.minimum(offsets, span[:, None])
        before = first[:, None] + position.long()
        after, share = torch.minimum(before + 1, last[:, None]), position.frac()[..., None]
        return MotionWindows(
            torch.lerp(self.bones[before], self.bones[after], share[..., None]),
            torch.lerp(self.root[before], self.root[after], share),
            torch.lerp(self.support[before], self.support[after], share),
            count,
        )


def _retarget(points: Array) -> tuple[Array, Array, Array]:
    """The bones on the average body, the root, and what is at rest."""
    bones = skeleton.to_bones(points, motion.PARENTS)
    lengths = length(bones)
    usual = np.median(lengths, 0) + 1e-9
    stretch = np.ones_like(lengths)
    stretch[:, FLEXIBLE] = lengths[:, FLEXIBLE] / usual[FLEXIBLE]
    legs = skeleton.indices("*_knee *_ankle")
    points = points * (motion.LENGTHS[legs].sum() / usual[legs].sum())
    return unit(bones) * (motion.LENGTHS * stretch)[..., None], points[:, 0], support.at_rest(points)


def _pace(points: Array) -> Array:
    limbs = points[:, skeleton.LIMBS]
    return np.asarray(length(np.diff(limbs, axis=0, prepend=limbs[:1])).mean(1) * motion.RATE)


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
