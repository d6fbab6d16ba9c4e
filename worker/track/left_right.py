"""Mending the frames in which a detector took left for right."""

import numpy as np

from kinelift.arrays import Array, length
from kinelift.body.keypoints import EARS, MIRROR, Keypoints
from kinelift.body.skeleton import indices

TORSO = indices("*_shoulder *_hip")
LEGS, ARMS = indices("*_knee *_ankle *_heel *_toe"), indices("*_elbow *_wrist")
# The whole body first, then the parts that also change sides alone: the points that swap, and those that tell.
GROUPS = [(TORSO + ARMS + LEGS + EARS, TORSO), (LEGS, LEGS), (ARMS, ARMS)]
# Costs in body sizes
DOUBT = 0.05  # of calling the detector wrong for a second
NOISE = 0.012  # of changing sides at all
CROSSING = 0.25  # for each second between two samples, in which limbs can really cross
LONGEST_CROSSING, LONGEST_DOUBT = 0.3, 0.5  # seconds of one step that count for each
COLLAPSED, SUDDEN = 0.4, 0.75  # of the torso's width around a sample: in it, and right beside it
COLLAPSE_SECONDS = 0.14


def repair(times: Array, opinions: Keypoints, size: float) -> Keypoints:
    """(samples, detectors) keypoints with each group on the side that moves least, over the whole sequence."""
    repaired = [_repair(times, opinions[:, detector], size).values for detector in range(opinions.values.shape[1])]
    return Keypoints(np.stack(repaired, 1))


def _repair(times: Array, keypoints: Keypoints, size: float) -> Keypoints:
    sound, swapped = ~_collapsed(times, keypoints), np.zeros(len(times), bool)
    keypoints = keypoints.only(sound[:, None])
    for group, judged in GROUPS:
        swapped[sound] = _swapped(times[sound], *_across(keypoints[sound], judged), size)
        if swapped.any():
            rows = np.flatnonzero(swapped)[:, None]
            keypoints.values[rows, group] = keypoints.values[rows, [MIRROR[point] for point in group]]
            if judged is TORSO:
                keypoints.depth[swapped] *= -1  # the detector saw the body from its other side
    return keypoints


def _across(keypoints: Keypoints, points: list[int]) -> tuple[Array, Array]:
    """From each right point to the left one, and whether both are seen. `points` alternates left and right."""
    left, right, xy, seen = points[::2], points[1::2], keypoints.xy, keypoints.seen
    return xy[:, left] - xy[:, right], seen[:, left] & seen[:, right]


def _collapsed(times: Array, keypoints: Keypoints) -> Array:
    """Samples in which a wavering detector put both sides in the middle, faster than anybody turns."""
    across, seen = _across(keypoints, TORSO)
    widths, collapsed = (length(across) * seen).sum(1), np.zeros(len(times), bool)
    own, before, after = widths[2:-2], widths[1:-3], widths[3:-1]
    around = np.minimum(np.maximum(widths[:-4], before), np.maximum(after, widths[4:]))
    sudden = (np.maximum(before, after) > SUDDEN * around) & (times[3:-1] - times[1:-3] < COLLAPSE_SECONDS)
    collapsed[2:-2] = (own > 0) & (own < COLLAPSED * around) & sudden
    return collapsed


def _swapped(times: Array, across: Array, seen: Array, size: float) -> Array:
    """The cheapest path through two states, by Viterbi's rule."""
    both, steps = seen[1:] & seen[:-1], np.diff(times)
    extra = (length(across[1:] + across[:-1]) - length(across[1:] - across[:-1])) * both
    # What a change of state costs at each step, beyond staying.
    changes = extra.sum(1) / both.sum(1).clip(1) / size / 2 + NOISE + CROSSING * steps.clip(max=LONGEST_CROSSING)
    swapped = np.zeros(len(times), bool)
    if not (changes < 0).any():
        return swapped
    plain, crossed, choices = 0.0, NOISE, []
    for change, step in zip(changes.tolist(), steps.clip(max=LONGEST_DOUBT).tolist(), strict=True):
        choices.append((crossed + change < plain, plain + change >= crossed))
        plain, crossed = min(plain, crossed + change), min(crossed, plain + change) + DOUBT * step
    swapped[-1] = state = crossed < plain
    for index in range(len(choices) - 1, -1, -1):
        swapped[index] = state = choices[index][state]
    return swapped
