"""Scene cuts."""

import numpy as np

from kinelift.arrays import Array
from kinelift.models.picture import Picture


class CutDetector:
    """A cut changes most of the picture at once, and far more than the frames before it did."""

    def __init__(self) -> None:
        self._before: Array | None = None
        self._size, self._usual = (0, 0), 4.0

    def is_cut(self, picture: Picture) -> bool:
        now, size = picture.thumbnail, (picture.width, picture.height)
        before, resized, self._before, self._size = self._before, size != self._size, now, size
        if before is None or resized:
            return before is not None
        difference = now - before
        change = float(np.abs(difference - difference.mean()).mean())  # a change of exposure is no cut
        unrelated = difference.var() > 0.3 * (now.var() + before.var())  # as when their correlation is under 0.7
        cut, self._usual = change > 10 + 2.5 * self._usual, max(self._usual * 0.8, min(change, self._usual + 4))
        return bool(cut and unrelated)
