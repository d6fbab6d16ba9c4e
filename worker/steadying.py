"""Taking the shake out of a live pose, which cannot be smoothed with later frames."""

import math

import numpy as np

from kinelift.arrays import Array, length

SECONDS = 0.05  # over which small surprises are averaged
REAL = 0.15  # metres: a surprise of this size is believed at once
STALE = 0.25  # seconds after which the past says nothing


class Steadier:
    """An alpha-beta filter for (points, 3) positions. It follows steady motion without lag."""

    def __init__(self) -> None:
        self._time, self._points, self._velocity = -math.inf, np.zeros(3), np.zeros(3)

    def follow(self, time: float, points: Array) -> Array:
        elapsed, self._time = time - self._time, time
        if elapsed > STALE:
            self._points, self._velocity = points, points * 0
            return points
        surprise = points - self._points - self._velocity * elapsed
        trust = (length(surprise)[:, None] / REAL).clip(1 - math.exp(-elapsed / SECONDS), 1)
        self._points = points - (1 - trust) * surprise
        self._velocity = self._velocity + trust**2 / (2 - trust) * surprise / max(elapsed, 1 / 60)
        return np.asarray(self._points)
