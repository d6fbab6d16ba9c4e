"""New people doing new things, made from the motion bank: other proportions, borrowed arms, bent limbs."""

from dataclasses import replace

import torch
from torch import Tensor

from kinelift.body import keypoints, skeleton
from kinelift.body.skeleton import indices
from kinelift.models.training import rotations
from kinelift.models.training.data import motion
from kinelift.models.training.synthetic.bank import MotionBank, MotionWindows
from kinelift.models.training.synthetic.sampling import Sampler
from kinelift.models.training.synthetic.scenarios import Scenario

ARMS = indices("*_elbow *_wrist")
SKULL = [skeleton.HEAD, motion.NOSE, *keypoints.EARS]
UPPER_BODY = [*indices("thorax neck *_shoulder"), *ARMS, *SKULL]
LEGS = [indices(f"{side}_knee {side}_ankle {side}_heel {side}_toe") for side in ("left", "right")]
HEIGHT = indices("left_ankle left_knee spine thorax neck head")

# Bones that grow together. Then, as logarithms: the spread of their length between adults of one stature, and how
# much longer they are in a toddler who is scaled up to that stature.
PROPORTIONS = [
    (indices("*_hip"), 0.10, 0.1),
    (indices("*_shoulder"), 0.07, 0.05),
    (indices("spine thorax"), 0.045, 0.08),
    (indices("neck"), 0.12, 0.0),
    (SKULL, 0.06, 0.55),
    (indices("*_knee *_ankle"), 0.025, -0.2),
    (indices("*_knee"), 0.035, 0.0),
    (indices("*_ankle"), 0.03, 0.0),
    (ARMS, 0.03, -0.08),
    (indices("*_elbow"), 0.045, 0.0),
    (indices("*_wrist"), 0.04, 0.0),
    (skeleton.FEET, 0.07, 0.05),
]
# Bones that turn together, in what share of windows, and by about how many radians.
TURNS = [
    ([skeleton.SPINE, *UPPER_BODY], 0.2, 0.2),
    (UPPER_BODY, 0.25, 0.12),
    (SKULL, 0.6, 0.22),
    *((indices(f"{side}_elbow {side}_wrist"), 0.4, 0.35) for side in ("left", "right")),
    *((indices(f"{side}_wrist"), 0.3, 0.2) for side in ("left", "right")),
    *((leg, 0.15, 0.12) for leg in LEGS),
    *((leg[2:], 0.6, 0.12) for leg in LEGS),
]


def draw(bank: MotionBank, odds: Tensor, scenario: Scenario, sampler: Sampler) -> MotionWindows:
    """Windows of random people."""
    varied = sampler.flag(scenario.varied)
    few = sampler.either(0.3, torch.ones_like(varied), sampler.log_uniform(1, sampler.time))
    most = sampler.either(scenario.short, few, sampler.time).long()
    offsets = _offsets(scenario, varied, sampler)
    recorded = _mirror(bank.sample(odds, offsets, most), sampler)
    bones = recorded.bones.clone()

    resting = recorded.support.mean(1) > 0.1
    free_arms = varied & ~resting[:, ARMS].any(1)
    other = _mirror(bank.sample(odds, offsets * sampler.log_uniform(0.5, 1, 1), most), sampler)
    into_this_chest = _chest(bones) @ _chest(other.bones).mT
    borrowed = other.bones[:, :, ARMS] @ into_this_chest.mT
    seated = recorded.root[..., 1].amax(1) < 0.65
    borrows = free_arms & (sampler.uniform(0, 1) < torch.where(seated, 0.5, 0.22))
    bones[:, :, ARMS] = torch.where(borrows[:, None, None, None], borrowed, bones[:, :, ARMS])

    wander = sampler.drift(50, len(TURNS), 3) * 0.8 + sampler.normal(1, len(TURNS), 3) * 0.6
    for (group, share, radians), angles in zip(TURNS, wander.unbind(2), strict=True):
        bearing = resting[:, [joint for joint in group if joint not in SKULL + skeleton.FEET]].any(1)
        rows = (varied & ~bearing & sampler.flag(share)).nonzero()[:, 0]
        turned = bones[rows]
        turned[:, :, group] = turned[:, :, group] @ rotations.from_vectors(angles[rows] * radians).mT
        bones[rows] = turned
    return _reshaped(recorded, bones, scenario, sampler)


def _offsets(scenario: Scenario, varied: Tensor, sampler: Sampler) -> Tensor:
    """Where each sample lies in the recording, in frames. Some windows are slow, and some stop now and then."""
    speed = torch.where(varied, sampler.log_uniform(0.6, 1.45), 1)
    speed = sampler.either(scenario.slow, sampler.either(0.25, speed * 0.02, sampler.log_uniform(0.1, 0.6)), speed)
    pauses = (varied & sampler.flag(0.1))[:, None] * (3 * sampler.drift(45) - 1).sigmoid()
    steps = speed[:, None] * (1 - pauses) * sampler.tempo
    return steps.cumsum(1) - steps[:, :1]


def _chest(bones: Tensor) -> Tensor:
    return rotations.frame(bones[:, :, skeleton.SHOULDERS[0]], bones[:, :, skeleton.THORAX])


def _mirror(window: MotionWindows, sampler: Sampler) -> MotionWindows:
    flip = sampler.flag(0.5, 1, 1)
    signs = torch.where(flip & (torch.arange(3, device=sampler.device) == 0), -1, 1)
    return replace(
        window,
        bones=torch.where(flip[..., None], window.bones[:, :, motion.MIRROR], window.bones) * signs[:, None],
        root=window.root * signs,
        support=torch.where(flip, window.support[..., skeleton.MIRROR], window.support),
    )


def _reshaped(recorded: MotionWindows, bones: Tensor, scenario: Scenario, sampler: Sampler) -> MotionWindows:
    """The new bones in other proportions at the same stature, since one camera cannot see absolute size.

    The root moves so that whatever rests on something stays there.
    """
    spread, young = (torch.zeros(len(PROPORTIONS), len(motion.PARENTS), device=sampler.device) for _ in range(2))
    for row, (group, deviation, toddler) in enumerate(PROPORTIONS):
        spread[row, group], young[row, group] = deviation, toddler
    youth = sampler.either(scenario.child, sampler.uniform(0.15, 1, 1), 0.0)
    scale = (sampler.normal(len(spread)) @ spread + youth * young.sum(0)).exp()
    share = torch.from_numpy(motion.LENGTHS[HEIGHT] / motion.LENGTHS[HEIGHT].sum()).to(sampler.device)
    scale = scale / (scale[:, HEIGHT] * share).sum(1, keepdim=True)
    stride = scale[:, HEIGHT[:2]].mean(1)[:, None, None]
    bones = bones * scale[:, None, :, None]

    moved = skeleton.from_bones((bones - recorded.bones * stride[..., None])[:, :, : skeleton.JOINTS])
    weight = recorded.support[..., None]
    shift = (moved * weight).sum(2) / (weight.sum(2) + 0.3)
    return replace(recorded, bones=bones, root=recorded.root * stride - shift)
