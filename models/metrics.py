"""The field's error measures, between (frames, joints, 3) poses in metres. Distances come back in millimetres."""

from dataclasses import astuple, dataclass

import numpy as np

from kinelift.arrays import Array, length

PCK_MM = 150


@dataclass(frozen=True)
class Scores:
    frames: int
    mpjpe: float
    p_mpjpe: float  # after the best shift, turn and scale for each frame
    velocity: float  # per frame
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


def score(clips: list[tuple[Array, Array]]) -> Scores:
    """Over (pose, truth) pairs. Velocity is never taken across two clips."""
    pose, truth = (np.concatenate(side).astype(np.float64) for side in zip(*clips, strict=True))
    errors = length(pose - truth) * 1000
    steps = np.concatenate([length(np.diff(ours - true, axis=0)) for ours, true in clips]) * 1000
    within = [100 * float((errors < limit).mean()) for limit in range(0, PCK_MM + 1, 5)]
    aligned = float(length(align(pose, truth) - truth).mean() * 1000)
    velocity = float(steps.mean()) if steps.size else 0.0
    return Scores(len(pose), float(errors.mean()), aligned, velocity, within[-1], float(np.mean(within)))


def mean(scores: list[Scores]) -> Scores:
    frames, *figures = np.array([astuple(row) for row in scores]).T
    return Scores(int(frames.sum()), *(float(column.mean()) for column in figures))
