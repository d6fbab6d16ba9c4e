"""The time that tracking and lifting go by. It stands still through a pause in the frames."""

import math

import numpy as np

from kinelift.arrays import Array

LONGEST_STEP = 0.25  # seconds from one frame to the next


class Clock:
    """So a pause loses nobody, and a time-lapse is fast motion."""

    def __init__(self) -> None:
        self._last, self._behind = math.inf, 0.0

    def tick(self, time: float) -> tuple[float, float]:
        """A frame's time on this clock, and the seconds that were skipped just before it."""
        skipped, self._last = max(time - self._last - LONGEST_STEP, 0), time
        self._behind += skipped
        return time - self._behind, skipped


def ticks(times: Array) -> Array:
    """Of a whole clip's frames."""
    clock = Clock()
    return np.array([clock.tick(time)[0] for time in times.tolist()])


def usual_rate(times: Array) -> float | None:
    """Frames a second, without the pauses."""
    if len(times) < 2:
        return None
    steps = np.diff(times)
    return round(1 / float(steps[steps <= max(LONGEST_STEP, 4 * np.quantile(steps, 0.5, method="lower"))].mean()), 3)
