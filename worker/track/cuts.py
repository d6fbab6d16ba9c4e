"""Scene cuts."""

import cv2
import numpy as np

from kinelift.arrays import Array
from kinelift.models.picture import Picture

SIDE, SAMPLES = 12, 8  # patches across the picture, and samples across each


class CutDetector:
    """A cut changes most of the picture at once, and far more than the frames before it did."""

    def __init__(self) -> None:
        self._before: Array | None = None
        self._size, self._usual = (0, 0), 4.0

    def is_cut(self, picture: Picture) -> bool:
        levels = cv2.resize(picture.planes[0], (SIDE * SAMPLES,) * 2, interpolation=cv2.INTER_NEAREST)
        levels = cv2.resize(levels, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        now, size = levels.reshape(SIDE * SIDE, -1).mean(1), (picture.width, picture.height)
        before, resized, self._before, self._size = self._before, size != self._size, now, size
        if before is None or resized:
            return before is not None
        difference = now - before
        change = float(np.abs(difference - difference.mean()).mean())  # a change of exposure is no cut
        unrelated = difference.var() > 0.3 * (now.var() + before.var())  # as when their correlation is under 0.7
        cut, self._usual = change > 10 + 2.5 * self._usual, max(self._usual * 0.8, min(change, self._usual + 4))
        return bool(cut and unrelated)
