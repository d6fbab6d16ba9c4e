"""The small interface between the pipeline and a 2D detector."""

from typing import Protocol

import numpy as np

from kinelift import layouts, skeleton
from kinelift.arrays import Array
from kinelift.models.picture import Picture
from kinelift.worker.people import People

HIDDEN = 0.25  # visibility under which, on both sides at once, something else is in front


class Detector(Protocol):
    """Follows everybody through one clip or stream, and files what it sees under `people`."""

    people: People

    def see(self, time: float, picture: Picture) -> None:
        """Take the next frame. On a stream, `people` is then up to date."""

    def close(self) -> None:
        """The clip has ended: bring `people` up to date."""


def to_slots(points: Array, picture: Picture) -> Array:
    """BlazePose's (33, 4) points as slots. Those that it only guesses, outside the picture or covered, are unseen."""
    size = np.array([picture.width, picture.height])
    outside = (np.abs(points[:, :2] / size - 0.5) > 0.51).any(1)
    slots = layouts.BLAZEPOSE.to_slots(points * ~outside[:, None])
    slots[np.maximum(slots[:, 2], slots[skeleton.MIRROR, 2]) < HIDDEN] = 0
    return slots
