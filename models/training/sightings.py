"""What a 2D detector would report of a moving body: shifted, shaky, partly hidden and sometimes wrong."""

import torch
from torch import Tensor

from kinelift import skeleton
from kinelift.models import conventions
from kinelift.models.training import detector_error, rotations
from kinelift.models.training.chance import Chance
from kinelift.models.training.precision import mixed_precision
from kinelift.skeleton import JOINTS, indices

SIDED = (indices("*_knee *_ankle *_heel *_toe"), indices("*_elbow *_wrist"))


def sight(
    points: Tensor, frames: Tensor, close: Tensor, errors: detector_error.DetectorError, chance: Chance
) -> Tensor:
    """(batch, time, 21, 4) slots, as rays at depth 1, of (batch, time, 23, 3) points in the camera."""
    turn = conventions.facing(points[:, :, 0, :2] / points[:, :, 0, 2:].clamp(min=0.3))[:, :, None]
    pose = rotations.apply(turn, points)
    blazepose, crowned = chance.flag(0.8, 1, 1), chance.flag(0.2, 1)
    pose[:, :, -1] = torch.where(~blazepose & crowned[..., None], pose[:, :, skeleton.HEAD], pose[:, :, -1])
    ideal = detector_error.ideal_sighting(pose)  # Human3.6M's layout has the crown where others have the ears
    shift, confidence, depth = _mistakes(ideal, blazepose, errors, chance)
    flat = torch.cat([ideal[..., :2] + shift, pose[:, :, :1, 2:].expand(-1, -1, JOINTS, -1)], -1)
    rays = rotations.apply(turn.mT, flat)
    slots = torch.cat([rays[..., :2] / rays[..., 2:].clamp(min=0.3), confidence[..., None], depth[..., None]], -1)
    slots = _at_low_rate(_swap_sides(slots, chance), frames, chance)
    return slots * _seen(ideal, blazepose, close, chance)[..., None]


def _mistakes(
    ideal: Tensor, blazepose: Tensor, errors: detector_error.DetectorError, chance: Chance
) -> tuple[Tensor, Tensor, Tensor]:
    """Shifts in metres, confidence and depth: BlazePose's as learned, with more on top so that none is trusted."""
    shares = torch.stack([chance.uniform(*bounds) for bounds in ((0.4, 1), (0.4, 0.8), (0.15, 0.45), (0.05, 0.2))])
    steady, slow, quick, shaky = (shares / shares.square().sum(0).sqrt())[..., None, None]
    size = detector_error.NOISE
    noise = steady * chance.normal(1, size) + slow * chance.drift(25, size) + quick * chance.drift(5, size)
    with mixed_precision(chance.device):
        learned = errors(ideal, noise + shaky * chance.normal(chance.time, size))
    learned = learned * ideal.new_tensor(detector_error.UNITS)
    # The detector is about twice as far off on drawn figures as on real people.
    shift = learned[..., :2] * (chance.uniform(0.15, 0.85, 1, 1, 1) * torch.where(blazepose, 1, 0.5)[..., None])

    # Labellers and clothes put a joint off its centre, by an amount that is fixed in the body.
    offsets = chance.normal(1, JOINTS, 3) * 0.007
    offsets = offsets + offsets[:, :, skeleton.MIRROR] * ideal.new_tensor([-1, 1, 1])
    offsets[:, :, skeleton.HIPS] *= 1.5
    offsets[:, :, skeleton.HIPS, 1] += 0.012 * chance.normal(1, 1)
    across, up = (ideal[:, :, a] - ideal[:, :, b] for a, b in (skeleton.SHOULDERS, indices("thorax pelvis")))
    shift = shift + rotations.apply(rotations.frame(across, up)[:, :, None], offsets)[..., :2]
    shift = shift + chance.log_uniform(0.003, 0.012, 1, 1, 1) * chance.drift(20, JOINTS, 2)
    shift = shift + chance.log_uniform(0.0005, 0.007, 1, 1, 1) * chance.normal(chance.time, JOINTS, 2)
    bursts = chance.spells(chance.log_uniform(0.001, 0.04, 1, 1), 6, JOINTS)
    shift = shift + bursts[..., None] * 0.07 * chance.drift(4, JOINTS, 2)

    doubt = chance.normal(1, 1) * 0.7 + chance.drift(40, JOINTS) * 0.7 - bursts * chance.uniform(0, 2, 1, 1)
    scored = chance.either(0.35, torch.ones_like(doubt), (learned[..., 2] * 0.25 + doubt + 0.5).sigmoid())
    confidence = torch.where(blazepose, (learned[..., 2] + doubt).sigmoid(), scored).clamp(min=0.02)

    depth = (ideal[..., 2] + learned[..., 3]) * chance.log_uniform(0.85, 1.15, 1, 1)
    tilt = chance.normal(1, 1, 2) * 0.07 + chance.drift(40, 1, 2) * 0.04
    depth = (
        depth + (ideal[..., :2] * tilt).sum(-1) + 0.015 * chance.normal(1, JOINTS) + 0.015 * chance.drift(15, JOINTS)
    )
    depth = depth - depth[:, :, skeleton.HIPS].mean(-1, keepdim=True)
    return shift, confidence, depth * (blazepose & chance.flag(0.88, 1, 1))


def _swap_sides(slots: Tensor, chance: Chance) -> Tensor:
    """Now and then, the legs, the arms or the whole body change sides for a few frames."""
    swapped = chance.spells(chance.either(0.15, chance.uniform(0, 0.05, 1, 1), 0.0), 7, len(SIDED) + 1)
    member = torch.ones(len(SIDED) + 1, JOINTS)
    for row, group in zip(member, SIDED, strict=False):
        row.zero_()[group] = 1
    swapped = swapped.float() @ member.to(chance.device) > 0
    return torch.where(swapped[..., None], slots[:, :, skeleton.MIRROR], slots)


def _at_low_rate(slots: Tensor, frames: Tensor, chance: Chance) -> Tensor:
    """Some clips have fewer than 30 detections a second, and straight lines between. The last frame is detected."""
    gap = chance.either(0.1, chance.uniform(3, 7, 1), chance.either(0.35, chance.uniform(2, 3.3, 1), 1.0))
    gap = (gap / chance.tempo).long().clamp(min=1)
    time = torch.arange(chance.time, device=chance.device)
    past = (time - frames[:, None] + 1) % gap
    rows = torch.arange(chance.batch, device=chance.device)[:, None]
    before, after = (slots[rows, (time - past + step).clamp(0, chance.time - 1)] for step in (0, gap))
    return torch.lerp(before, after, (past / gap)[..., None, None])


def _seen(ideal: Tensor, blazepose: Tensor, close: Tensor, chance: Chance) -> Tensor:
    """Whether each joint is in the picture, in the detector's layout, and detected."""
    x, y = ideal[..., 0], ideal[..., 1]
    bottom = (
        y[:, :, skeleton.THORAX].mean(1)[:, None, None] + chance.uniform(0.15, 1.35, 1, 1) + 0.04 * chance.drift(40, 1)
    )
    unseen = close[:, None, None] & (y > bottom) & (y > y[:, :, skeleton.SHOULDERS].amax(-1, keepdim=True) + 0.05)
    angle = chance.uniform(0, 2 * torch.pi, 1, 1)
    edge = chance.uniform(0.3, 1, 1, 1) + 0.25 * chance.drift(50, 1)
    unseen |= chance.flag(0.15, 1, 1) & (x * angle.cos() + y * angle.sin() > edge.clamp(min=0.1))
    unseen |= chance.spells(chance.either(0.2, chance.uniform(0, 0.12, 1, 1), 0.0), 12, JOINTS)
    unseen[:, :, skeleton.FEET] |= ~blazepose & chance.flag(0.65, 1, 1)
    unseen[:, :, skeleton.HEAD] |= (~blazepose & chance.flag(0.2, 1, 1))[..., 0]
    return ~(unseen | chance.spells(chance.either(0.15, chance.uniform(0, 0.12, 1, 1), 0.0), 14, 1))
