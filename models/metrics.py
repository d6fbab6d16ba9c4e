"""The field's error measures, between (frames, joints, 3) poses in metres. Distances come back in millimetres."""

import math
from dataclasses import astuple, dataclass

import numpy as np

from kinelift.arrays import Array, dot, length, unit
from kinelift.body import skeleton

PCK_MM = 150


@dataclass(frozen=True)
class Poses:
    pose: Array  # NaN in the frames in which the person was missed
    truth: Array
    joints: list[int]  # which of the skeleton's these are


@dataclass(frozen=True)
class Scores:
    frames: int
    missed: int  # frames, which the other figures leave out
    mpjpe: float
    p_mpjpe: float  # after the best shift, turn and scale for each frame
    shape: float  # from the joints' mean, after one scale for each clip
    velocity: float  # per frame
    acceleration: float  # per frame squared
    knee: float  # degrees
    pck: float  # the percentage of joints within 150 mm
    auc: float  # the mean of that percentage at 0, 5, ... 150 mm


def align(pose: Array, truth: Array) -> Array:
    """Procrustes: each pose shifted, turned and scaled onto the truth, never mirrored."""
    centre = truth.mean(1, keepdims=True)
    pose, truth = pose - pose.mean(1, keepdims=True), truth - centre
    u, values, vt = np.linalg.svd(pose.swapaxes(1, 2) @ truth)
    handedness = np.sign(np.linalg.det(u @ vt))
    u[..., -1] *= handedness[:, None]
    values[:, -1] *= handedness
    scale = values.sum(1) / ((pose**2).sum((1, 2)) + 1e-12)
    return np.asarray(scale[:, None, None] * pose @ u @ vt + centre)


def score(clips: list[Poses]) -> Scores:
    """Velocity and acceleration are never taken across two clips, or across a missed frame."""
    found = [np.isfinite(clip.pose).all((1, 2)) for clip in clips]
    pairs = [(clip.pose[kept], clip.truth[kept]) for clip, kept in zip(clips, found, strict=True)]
    pose, truth = (np.concatenate(side).astype(np.float64) for side in zip(*pairs, strict=True))
    errors, frames = length(pose - truth) * 1000, sum(len(clip.pose) for clip in clips)
    velocity, acceleration = (
        _mean(*(length(np.diff(clip.pose - clip.truth, order, axis=0)) * 1000 for clip in clips)) for order in (1, 2)
    )
    within = [100 * _mean(errors < limit) for limit in range(0, PCK_MM + 1, 5)]
    return Scores(
        frames=frames,
        missed=frames - len(pose),
        mpjpe=_mean(errors),
        p_mpjpe=_mean(length(align(pose, truth) - truth)) * 1000,
        shape=_mean(*(_shape_errors(*pair) for pair in pairs)) * 1000,
        velocity=velocity,
        acceleration=acceleration,
        knee=_mean(np.abs(_knees(pose, clips[0].joints) - _knees(truth, clips[0].joints))),
        pck=within[-1],
        auc=float(np.mean(within)),
    )


def mean(scores: list[Scores]) -> Scores:
    frames, missed, *figures = np.array([astuple(row) for row in scores]).T
    return Scores(int(frames.sum()), int(missed.sum()), *map(_mean, figures))


def _mean(*parts: Array) -> float:
    """Of the values that are numbers."""
    values = np.concatenate([part[np.isfinite(part)] for part in parts])
    return float(values.mean()) if values.size else math.nan


def _shape_errors(pose: Array, truth: Array) -> Array:
    pose, truth = pose - pose.mean(1, keepdims=True), truth - truth.mean(1, keepdims=True)
    return length(pose * (pose * truth).sum() / ((pose**2).sum() + 1e-12) - truth)


def _knees(pose: Array, joints: list[int]) -> Array:
    hips, knees, ankles = (
        pose[:, [joints.index(joint) for joint in skeleton.indices(f"*_{name}")]] for name in ("hip", "knee", "ankle")
    )
    return np.asarray(np.degrees(np.arccos(dot(unit(hips - knees), unit(ankles - knees)).clip(-1, 1))))
