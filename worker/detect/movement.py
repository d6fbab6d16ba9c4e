"""Where the picture changes, which is where somebody new may be."""

import cv2
import numpy as np

from kinelift.arrays import Array
from kinelift.models.picture import Picture, Region
from kinelift.worker.detect.detection import Detection

THUMBNAIL = 192  # pixels along the longer side
CHANGED = 14  # grey levels
CAMERA_MOVED = 0.3  # the share of changed pixels
OWN_SPACE = (0.45, 0.6)  # body heights across and down, within which a change is a known person's
LEAST_SHARE, LEAST_PIXELS = 0.6, 8  # a patch's size: of the smallest person, and in the thumbnail
MARGIN = 1.45
MOST_REGIONS = 2


class Movement:
    def __init__(self, smallest: float) -> None:
        self._smallest = smallest
        self._before: Array | None = None
        self._known: list[Detection] = []  # at the last call
        self.changed = True  # whether at the last call anything had, apart from known people

    def regions(self, picture: Picture, known: list[Detection]) -> list[Region]:
        """Squares around the largest patches that changed since the last call, away from known people."""
        scale = THUMBNAIL / picture.whole.side
        width, height = (max(round(side * scale), 1) for side in (picture.width, picture.height))
        now = cv2.blur(picture.grey(np.diag([1 / scale, 1 / scale, 1]), width, height), (2, 2))
        before, self._before, self.changed = self._before, now, True
        known, self._known = known + self._known, known
        if before is None or before.shape != now.shape:
            return []
        changed = (cv2.absdiff(before, now) > CHANGED).astype(np.uint8)
        if changed.mean() > CAMERA_MOVED:
            return []
        _, _, patches, _ = cv2.connectedComponentsWithStats(cv2.dilate(changed, np.ones((5, 3), np.uint8)))
        regions = []
        for left, top, across, down, _ in sorted((patches[1:] / scale).tolist(), key=lambda patch: -patch[-1]):
            centre, extent = np.array([left + across / 2, top + down / 2]), max(across, down)
            clear = all((np.abs(centre - one.centre) > np.multiply(OWN_SPACE, one.size)).any() for one in known)
            if clear and extent > max(LEAST_SHARE * self._smallest, LEAST_PIXELS / scale):
                regions.append(Region(centre[0], centre[1], MARGIN * extent))
        self.changed = bool(regions)
        return regions[:MOST_REGIONS]
