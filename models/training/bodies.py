"""New people doing new things, made from the motion bank: other proportions, borrowed arms, bent limbs."""

from dataclasses import replace

import torch
from torch import Tensor

from kinelift import skeleton
from kinelift.models.training import motion, rotations
from kinelift.models.training.chance import Chance
from kinelift.models.training.motion import MotionBank, Window
from kinelift.skeleton import indices

ARMS = indices("*_elbow *_wrist")
SKULL = [skeleton.HEAD, motion.NOSE, motion.EARS]
UPPER_BODY = [*indices("thorax neck *_shoulder"), *ARMS, *SKULL]
LEGS = [indices(f"{side}_knee {side}_ankle {side}_heel {side}_toe") for side in ("left", "right")]

# Bones that grow together, and the spread of their length between adults of one stature.
PROPORTIONS = [
    (indices("*_hip"), 0.10),
    (indices("*_shoulder"), 0.07),
    (indices("spine thorax"), 0.045),
    (indices("neck"), 0.12),
    (SKULL, 0.06),
    (indices("*_knee *_ankle"), 0.025),
    (indices("*_knee"), 0.035),
    (indices("*_ankle"), 0.03),
    (ARMS, 0.03),
    (indices("*_elbow"), 0.045),
    (indices("*_wrist"), 0.04),
    (skeleton.FEET, 0.07),
]
# Bones that turn together, in what share of windows, and by about how many radians.
TURNS = [
    ([skeleton.SPINE, *UPPER_BODY], 0.2, 0.2),
    (UPPER_BODY, 0.25, 0.12),
    (SKULL, 0.6, 0.2),
    *((indices(f"{side}_elbow {side}_wrist"), 0.4, 0.35) for side in ("left", "right")),
    *((indices(f"{side}_wrist"), 0.3, 0.2) for side in ("left", "right")),
    *((leg, 0.15, 0.12) for leg in LEGS),
    *((leg[2:], 0.6, 0.12) for leg in LEGS),
]


def draw(bank: MotionBank, chance: Chance, frames: Tensor, varied: bool) -> Window:
    """Windows of random people. Unless `varied`, they move just as recorded."""
    if not varied:
        return _reshape(bank.sample(frames, torch.full_like(frames, chance.tempo).float(), chance.time), chance)
    window = _mirror(bank.sample(frames, chance.log_uniform(0.55, 1.4) * chance.tempo, chance.time), chance)
    other = _mirror(bank.sample(frames, chance.log_uniform(0.4, 1.3) * chance.tempo, chance.time), chance)
    bones = window.bones
    into_this_chest = (_chest(bones)[..., None, :] * _chest(other.bones)[..., None, :, :]).sum(-1)
    borrowed = rotations.apply(into_this_chest[:, :, None], other.bones[:, :, ARMS])
    bones[:, :, ARMS] = chance.either(0.25, borrowed, bones[:, :, ARMS])
    wander = chance.drift(50, len(TURNS), 3) * 0.8 + chance.normal(1, len(TURNS), 3) * 0.6
    angles = torch.tensor([(share, radians) for _, share, radians in TURNS], device=chance.device)
    sizes = (chance.uniform(0, 1, 1, len(TURNS)) < angles[:, 0]) * angles[:, 1]
    for (group, _, _), turn in zip(TURNS, rotations.from_vectors(wander * sizes[..., None]).unbind(2), strict=True):
        bones[:, :, group] = rotations.apply(turn[:, :, None], bones[:, :, group])
    return _reshape(window, chance)


def _chest(bones: Tensor) -> Tensor:
    return rotations.frame(bones[:, :, skeleton.SHOULDERS[0]], bones[:, :, skeleton.THORAX])


def _mirror(window: Window, chance: Chance) -> Window:
    flip = chance.flag(0.5, 1, 1)
    signs = torch.where(flip & (torch.arange(3, device=chance.device) == 0), -1, 1)
    return replace(
        window,
        bones=torch.where(flip[..., None], window.bones[:, :, motion.MIRROR], window.bones) * signs[:, None],
        root=window.root * signs,
        contact=torch.where(flip, window.contact.roll(2, -1), window.contact),
    )


def _reshape(window: Window, chance: Chance) -> Window:
    """Other proportions at the same stature. One camera cannot see absolute size, so it is not varied."""
    spread = torch.zeros(len(PROPORTIONS), len(motion.PARENTS))
    for row, (group, deviation) in zip(spread, PROPORTIONS, strict=True):
        row[group] = deviation
    scale = (chance.normal(len(spread)) @ spread.to(chance.device)).exp()
    column = indices("left_ankle left_knee spine thorax neck head")
    share = torch.from_numpy(motion.LENGTHS[column] / motion.LENGTHS[column].sum()).to(chance.device)
    scale = scale / (scale[:, column] * share).sum(1, keepdim=True)
    stride = scale[:, column[:2]].mean(1)
    return replace(window, bones=window.bones * scale[:, None, :, None], root=window.root * stride[:, None, None])
