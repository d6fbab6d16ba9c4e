"""Keypoints at other times than they were detected at."""

import numpy as np

from kinelift.arrays import Array
from kinelift.body.keypoints import Keypoints

LONGEST_STEP = 0.26  # seconds; within a longer gap, the lifter is shown nobody and fills in the motion itself
AT_A_SAMPLE = 0.02  # seconds


def resample(times: Array, keypoints: Keypoints, at: Array) -> Keypoints:
    """Along the first axis. A point is seen there if it is at the nearer sample, and the two are close in time."""
    after = np.searchsorted(times, at).clip(0, len(times) - 1)
    before = (after - 1).clip(0)
    step = times[after] - times[before]
    share = ((at - times[before]) / (step + 1e-12)).clip(0, 1)
    near = (step <= LONGEST_STEP) | (np.minimum(share, 1 - share) * step < AT_A_SAMPLE)
    a, b = keypoints[before], keypoints[after]
    share, near = (column.astype(np.float32).reshape(-1, *[1] * (a.seen.ndim - 1)) for column in (share, near))
    first, second = a.seen * (1 - share), b.seen * share
    total = first + second
    scale = (total >= 0.499) * near / (total + 1e-9)
    return Keypoints(a.values * (first * scale)[..., None] + b.values * (second * scale)[..., None])
