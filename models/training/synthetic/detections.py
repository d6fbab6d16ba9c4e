"""What the pipeline would report of a moving body: shifted, shaky, partly hidden, sparse and sometimes wrong."""

from dataclasses import dataclass

import torch
from torch import Tensor

from kinelift.arrays import length
from kinelift.body import keypoints, skeleton
from kinelift.body.keypoints import EARS, POINTS, Keypoints
from kinelift.body.skeleton import HIPS, SHOULDERS, indices
from kinelift.models.detectors.blazepose import HIDDEN
from kinelift.models.lifters import conventions
from kinelift.models.training import rotations
from kinelift.models.training.data import motion
from kinelift.models.training.synthetic import detector_error
from kinelift.models.training.synthetic.detector_error import DetectorError, Errors, Views
from kinelift.models.training.synthetic.sampling import Sampler
from kinelift.models.training.synthetic.scenarios import Scenario

LEGS, ARMS = indices("*_knee *_ankle *_heel *_toe"), indices("*_elbow *_wrist")
# What a detector gets wrong as one: the joint that it hangs from, and its points.
PARTS = [
    (indices(f"{side}_{start}")[0], indices(" ".join(f"{side}_{name}" for name in rest)))
    for side in ("left", "right")
    for start, *rest in map(
        str.split, ("shoulder elbow wrist", "elbow wrist", "hip knee ankle heel toe", "knee ankle heel toe")
    )
] + [(skeleton.THORAX, list(range(POINTS)))]


@dataclass(frozen=True)
class Conditions:
    """(batch, 1, 1) flags."""

    hard: Tensor
    foreign: Tensor
    live: Tensor


def detect(
    points: Tensor, edges: Tensor, live: Tensor, scenario: Scenario, model: DetectorError, sampler: Sampler
) -> Keypoints:
    """Keypoints as rays at depth 1, of (batch, time, 24, 3) points before a camera whose picture ends at `edges`."""
    conditions = Conditions(
        sampler.flag(scenario.hard, 1, 1), sampler.flag(scenario.foreign, 1, 1), live[:, None, None]
    )
    aimed = detector_error.targets(points)
    crowned = conditions.foreign & sampler.flag(0.2, 1, 1)  # Human3.6M has the crown where others have the ears
    aimed[:, :, skeleton.HEAD] = torch.where(crowned, points[:, :, skeleton.HEAD], aimed[:, :, skeleton.HEAD])
    true = _rays(aimed)
    turn = conventions.facing(true[:, :, skeleton.SPINE].clamp(-2, 2))
    faced = aimed @ turn.mT
    covered = _covered(true, faced[:, :, :1, 2:].mean(1, keepdim=True), conditions, sampler)
    outside = (true.abs() > edges[:, None, None]).any(-1)
    views = Views(faced - faced[:, :, :1], (covered | outside).float(), _blur(aimed, conditions, sampler))

    errors = _with_wrong_parts(_errors(views, conditions, model, sampler), views, conditions, sampler)
    rays = _rays((faced + torch.nn.functional.pad(errors.shift, (0, 1))) @ turn)
    found = _swapped_sides(_reported(rays, errors, views, conditions, sampler), sampler)
    found = _sparse(found, true, faced[..., 2], conditions, sampler)

    unseen = (found.xy.abs() > edges[:, None, None]).any(-1) | (aimed[..., 2] < 0.15) | _dropped(views, sampler)
    unseen |= sampler.flag(0.8, 1, 1) & (torch.maximum(found.confidence, found.swapped().confidence) < HIDDEN)
    unseen[:, :, skeleton.FEET] |= conditions.foreign & sampler.flag(0.55, 1, 1)
    unseen[:, :, EARS] |= crowned
    unseen[:, :, [skeleton.HEAD, *EARS]] |= conditions.foreign & sampler.flag(0.15, 1, 1)
    return found.only(~unseen)


def _rays(points: Tensor) -> Tensor:
    return points[..., :2] / points[..., 2:].clamp(min=0.15)


def _covered(rays: Tensor, distance: Tensor, conditions: Conditions, sampler: Sampler) -> Tensor:
    """Whether a bar, a box or a desk is in front of each point. They stand still in the picture."""
    metres = (rays - rays[:, sampler.time // 2, None, skeleton.SPINE, None]) * distance
    angles = sampler.flag(0.5, 1, 3) * (torch.pi / 2) + 0.25 * sampler.normal(1, 3)
    across = metres @ torch.stack([angles.cos(), angles.sin()], -2) - 0.5 * sampler.normal(1, 1, 3)
    bars = (across.abs() < sampler.uniform(0.015, 0.06, 1, 1, 3)).any(-1)
    box = ((metres - 0.45 * sampler.normal(1, 1, 2)).abs() < sampler.uniform(0.1, 0.4, 1, 1, 2)).all(-1)
    chin = metres[:, :, SHOULDERS, 1].amax(-1).mean(1)[:, None, None]
    desk = metres[..., 1] > chin + sampler.uniform(0.12, 1.2, 1, 1)
    things = (bars & sampler.flag(0.4, 1, 1)) | (box & sampler.flag(0.3, 1, 1))
    return (conditions.hard & things) | (desk & sampler.flag(0.2, 1, 1) & conditions.hard)


def _blur(points: Tensor, conditions: Conditions, sampler: Sampler) -> Tensor:
    speed = length(points.diff(dim=1, prepend=points[:, :1])).mean(-1) * motion.RATE / sampler.tempo
    blur = sampler.uniform(0, 0.35, 1) * speed + sampler.uniform(-0.3, 0.4, 1)
    return (blur * torch.where(conditions.hard[:, 0], 1, 0.25)).clamp(0, 1)


def _errors(views: Views, conditions: Conditions, model: DetectorError, sampler: Sampler) -> Errors:
    """BlazePose's errors as learned, with more on top so that none is trusted."""
    shares = torch.stack([sampler.uniform(*bounds) for bounds in ((0.4, 1), (0.4, 0.8), (0.15, 0.5), (0.05, 0.2))])
    steady, slow, quick, shaky = (shares / shares.square().sum(0).sqrt())[..., None, None]
    size = detector_error.NOISE
    noise = steady * sampler.normal(1, size) + slow * sampler.drift(25, size) + quick * sampler.drift(5, size)
    learned = model.sample(views, noise + shaky * sampler.normal(sampler.time, size))
    # The detector is about twice as far off on rendered figures as on real people, and less sure of them.
    scale = torch.where(conditions.hard, sampler.uniform(0.4, 1, 1, 1), sampler.uniform(0.12, 0.7, 1, 1))
    scale = torch.maximum(scale * torch.where(conditions.foreign, 0.7, 1), views.covered * 0.7)
    shift = learned.shift * scale[..., None] + _labelling(views.pose, conditions, sampler)
    shift = shift + sampler.log_uniform(0.003, 0.012, 1, 1, 1) * sampler.drift(20, POINTS, 2) * _wobble(shift)
    shift = shift + sampler.log_uniform(0.0005, 0.006, 1, 1, 1) * sampler.normal(sampler.time, POINTS, 2)
    visibility = learned.visibility + 0.7 * sampler.normal(1, 1) + 0.7 * sampler.drift(40, POINTS)
    peak = learned.peak + 0.8 * (1 - scale) + 0.5 * sampler.normal(1, 1) + 0.4 * sampler.drift(30, POINTS)

    pose = views.pose
    depth = (pose[..., 2] + learned.depth) * sampler.log_uniform(0.85, 1.15, 1, 1)
    tilt = 0.07 * sampler.normal(1, 1, 2) + 0.04 * sampler.drift(40, 1, 2)
    depth = depth + (pose[..., :2] * tilt).sum(-1) + 0.015 * (sampler.normal(1, POINTS) + sampler.drift(15, POINTS))
    return Errors(shift, visibility, depth - depth[:, :, HIPS].mean(-1, keepdim=True) - pose[..., 2], peak)


def _wobble(like: Tensor) -> Tensor:
    """Points on the face are easier to place than joints."""
    face = [skeleton.NECK, skeleton.HEAD, *EARS]
    return like.new_tensor([[0.5 if point in face else 1] for point in range(POINTS)])


def _labelling(pose: Tensor, conditions: Conditions, sampler: Sampler) -> Tensor:
    """Labellers and clothes put a joint off its centre, by an amount that is fixed in the body.

    COCO's labels, and so RTMPose's, have the hips and shoulders nearer the body's outline than the joints are.
    """
    offsets = 0.007 * sampler.normal(POINTS, 3) * _wobble(pose)
    offsets = offsets + offsets[:, keypoints.MIRROR] * pose.new_tensor([-1, 1, 1])
    offsets[:, HIPS] *= 1.5
    foreign, outward = conditions.foreign[:, 0], pose.new_tensor([1, -1])
    offsets[:, HIPS, 0] += foreign * outward * sampler.uniform(-0.005, 0.04, 1)
    offsets[:, HIPS, 1] += torch.where(foreign, 0.022, 0.012) * sampler.normal(1)
    offsets[:, SHOULDERS, 0] += foreign * outward * sampler.uniform(-0.015, 0.015, 1)
    offsets[:, SHOULDERS, 1] += foreign * sampler.uniform(-0.01, 0.03, 1)
    axes = rotations.frame(pose[:, :, SHOULDERS[0]] - pose[:, :, SHOULDERS[1]], pose[:, :, skeleton.THORAX])
    return offsets[:, None] @ axes[..., :2, :].mT


def _with_wrong_parts(errors: Errors, views: Views, conditions: Conditions, sampler: Sampler) -> Errors:
    """For up to about half a second, a limb or the whole body is somewhere else, or on the other side's limb."""
    usual = sampler.either(0.3, sampler.log_uniform(0.001, 0.01, 1, 1), 0.0)
    share = torch.where(conditions.hard, sampler.log_uniform(0.004, 0.05, 1, 1), usual) * (
        0.6 + 2 * views.blur[..., None]
    )
    wrong = sampler.spells(share, 9, len(PARTS))
    distortions = 0.65 * sampler.drift(10, len(PARTS), 2, 2)
    merges, doubts = sampler.drift(40, len(PARTS)) > 0.5, (1.6 + 1.3 * sampler.drift(15, len(PARTS))).clamp(min=0)
    shift, peak, depth = errors.shift.clone(), errors.peak.clone(), errors.depth.clone()
    flat = views.pose[..., :2] + errors.shift
    for part, (start, members) in enumerate(PARTS):
        rows, times = wrong[..., part].nonzero(as_tuple=True)
        at, seen = (rows[:, None], times[:, None], members), flat[rows, times]
        moved = (seen[:, members] - seen[:, start, None]) @ distortions[rows, times, part]
        merged = seen[:, [keypoints.MIRROR[point] for point in members]] - seen[:, members]
        if len(members) == POINTS:
            moved, merged = moved / 2, merged / 2
        shift[at] += torch.where(merges[rows, times, part, None, None], merged, moved)
        depth[at] += moved.sum(-1) / 2
        peak[at] -= doubts[rows, times, part, None]
    return Errors(shift, errors.visibility + 0.3 * (peak - errors.peak), depth, peak)


def _reported(rays: Tensor, errors: Errors, views: Views, conditions: Conditions, sampler: Sampler) -> Keypoints:
    """Other detectors have no depth, and their confidence is their heatmap's peak, or is missing."""
    peak, blazepose = errors.peak.sigmoid().clamp(min=0.01), ~conditions.foreign
    scored = sampler.either(0.3, torch.ones_like(peak), (0.6 * errors.peak + 0.3 * sampler.normal(1, 1)).sigmoid())
    confidence = torch.where(blazepose, errors.visibility.sigmoid(), scored).clamp(min=0.02)
    own = blazepose & sampler.flag(0.88, 1, 1)  # or else the keypoints come from a client, without the rest
    depth = (views.pose[..., 2] + errors.depth) * (own | (blazepose & sampler.flag(0.4, 1, 1)))
    return Keypoints.of(rays, confidence, depth, peak * own)


def _swapped_sides(found: Keypoints, sampler: Sampler) -> Keypoints:
    """Now and then, the legs, the arms or the whole body change sides for a few frames."""
    legs, arms, swapped = sampler.spells(sampler.either(0.15, sampler.uniform(0, 0.05, 1, 1), 0.0), 7, 3).split(1, -1)
    swapped = swapped.repeat(1, 1, POINTS)
    swapped[..., LEGS] |= legs
    swapped[..., ARMS] |= arms
    return Keypoints(torch.where(swapped[..., None], found.swapped().values, found.values))


def _sparse(found: Keypoints, true: Tensor, distance: Tensor, conditions: Conditions, sampler: Sampler) -> Keypoints:
    """Only some samples are detected. Optical flow carries the points between, unless they move too far for it.

    A stream has only the detection before. A clip with few frames has straight lines, and no flow.
    """
    few_frames = sampler.flag(0.08, 1) & ~conditions.live[:, 0]
    frames = sampler.either(0.15, sampler.uniform(8, 30, 1), sampler.uniform(3, 8, 1))
    frames = torch.where(few_frames, frames, sampler.either(0.65, sampler.uniform(2, 8, 1), 1.0))
    gap = (frames / sampler.tempo).round().long().clamp(min=1)
    time, rows = torch.arange(sampler.time, device=sampler.device), sampler.rows
    before = time - time % gap
    after = torch.where(conditions.live[:, 0], before, (before + gap).clamp(max=sampler.time - 1))
    share = ((time - before) / (after - before).clamp(min=1))[..., None, None]
    joined = Keypoints(torch.lerp(found.values[rows, before], found.values[rows, after], share))
    missed = true - torch.lerp(true[rows, before], true[rows, after], share)
    reach = sampler.log_uniform(0.15, 0.8, 1, 1) * (0.6 * sampler.drift(8, POINTS)).exp()  # metres
    carried = 1 / (1 + (length(missed) * distance / reach) ** 2) * ~few_frames[..., None]
    joined.xy[:] += missed * carried[..., None]
    return joined


def _dropped(views: Views, sampler: Sampler) -> Tensor:
    """Points past a nearby edge of the picture, points that drop out for a while, and lost frames."""
    angle = sampler.uniform(0, 2 * torch.pi, 1, 1)
    edge = (sampler.uniform(0.3, 1, 1, 1) + 0.25 * sampler.drift(50, 1)).clamp(min=0.1)
    cut = sampler.flag(0.12, 1, 1) & (views.pose[..., 0] * angle.cos() + views.pose[..., 1] * angle.sin() > edge)
    points = sampler.spells(sampler.either(0.15, sampler.uniform(0, 0.1, 1, 1), 0.0), 12, POINTS)
    return cut | points | sampler.spells(sampler.either(0.12, sampler.uniform(0, 0.12, 1, 1), 0.0), 14, 1)
