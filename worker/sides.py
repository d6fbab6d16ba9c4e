"""Mending the frames in which a detector took left for right."""

import numpy as np

from kinelift import skeleton
from kinelift.arrays import Array, length
from kinelift.skeleton import indices

# The whole body first, then the parts that also change sides alone; each with the lead that a swap needs.
GROUPS = [
    (indices("*_shoulder *_hip *_elbow *_wrist *_knee *_ankle *_heel *_toe"), 4),
    (indices("*_knee *_ankle *_heel *_toe"), 8),
    (indices("*_elbow *_wrist"), 4),
]
DOUBT = 0.05  # the cost, in body sizes, of calling the detector wrong for a second
NOISE = 0.012  # the cost of changing sides at all


def repair(times: Array, slots: Array, size: float) -> Array:
    """(samples, 21, 4) slots with each group on the side that moves least, over the whole sequence."""
    sound, swapped = ~_collapsed(times, slots[:, GROUPS[0][0][:4]]), np.zeros(len(times), bool)
    slots = slots * sound[:, None, None]
    for whole, (group, judged) in enumerate(GROUPS):
        swapped[sound] = _swapped(times[sound], slots[:, group[:judged]][sound], size)
        if swapped.any():
            other = [skeleton.MIRROR[joint] for joint in group]
            slots[:, group] = np.where(swapped[:, None, None], slots[:, other], slots[:, group])
            if whole == 0:
                slots[swapped, :, 3] *= -1  # the detector saw the body from its other side, so depth is reversed too
    return slots


def _collapsed(times: Array, pairs: Array) -> Array:
    """Samples in which a wavering detector put both sides in the middle, faster than anybody turns."""
    widths = (length(pairs[:, ::2, :2] - pairs[:, 1::2, :2]) * (pairs[:, ::2, 2] * pairs[:, 1::2, 2] > 0)).sum(1)
    collapsed = np.zeros(len(times), bool)
    around = np.minimum(np.maximum(widths[:-4], widths[1:-3]), np.maximum(widths[3:-1], widths[4:]))
    sudden = np.maximum(widths[1:-3], widths[3:-1]) > 0.75 * around
    collapsed[2:-2] = (widths[2:-2] < 0.4 * around) & (widths[2:-2] > 0) & sudden & (times[3:-1] - times[1:-3] < 0.14)
    return collapsed


def _swapped(times: Array, pairs: Array, size: float) -> Array:
    """The cheapest path through two states, by Viterbi's rule. `pairs` alternates left and right."""
    across = pairs[:, ::2, :2] - pairs[:, 1::2, :2]
    seen = pairs[:, ::2, 2] * pairs[:, 1::2, 2] > 0
    both, steps = seen[1:] & seen[:-1], np.diff(times)
    extra = (length(across[1:] + across[:-1]) - length(across[1:] - across[:-1])) * both
    # What a change of state costs at each step, beyond staying. Over a longer step, limbs can really cross.
    changes = extra.sum(1) / both.sum(1).clip(1) / size / 2 + NOISE + 0.25 * steps.clip(max=0.3)
    swapped = np.zeros(len(times), bool)
    if not (changes < 0).any():
        return swapped
    plain, crossed, choices = 0.0, NOISE, []
    for change, step in zip(changes.tolist(), steps.clip(max=0.5).tolist(), strict=True):
        choices.append((crossed + change < plain, plain + change >= crossed))
        plain, crossed = min(plain, crossed + change), min(crossed, plain + change) + DOUBT * step
    swapped[-1] = state = crossed < plain
    for index in range(len(choices) - 1, -1, -1):
        swapped[index] = state = choices[index][state]
    return swapped
