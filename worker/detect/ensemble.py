"""Two detectors' opinions of each person, which are lifted apart and then averaged."""

from concurrent.futures import Future
from dataclasses import replace

import numpy as np

from kinelift.body.keypoints import Keypoints
from kinelift.models.picture import Picture, Region
from kinelift.models.runtimes.pool import then
from kinelift.worker.detect.detection import Detection
from kinelift.worker.detect.protocol import CropDetector, Query, Searcher
from kinelift.worker.detect.rtmpose import RTMPoseDetector

SOMEBODY_ELSE = 0.3  # body heights between the two opinions


class Ensemble:
    """The first detector finds and follows people, and RTMPose looks where it found them."""

    def __init__(self, first: CropDetector, second: RTMPoseDetector) -> None:
        self._first, self._second, self.thresholds = first, second, first.thresholds

    def detect(self, picture: Picture, region: Region, urgent: bool) -> Future[Detection | None]:
        first = self._first.detect(picture, region, urgent)
        return then(first, lambda found: self._seconded(picture, found, urgent) if found else None)

    def searcher(self) -> Searcher:
        search = self._first.searcher()

        def find(query: Query) -> list[Detection]:
            looks = [self._seconded(query.picture, found, query.urgent) for found in search(query)]
            return [both for look in looks if (both := look.result())]

        return find

    def _seconded(self, picture: Picture, found: Detection, urgent: bool) -> Future[Detection | None]:
        def joined(second: Detection | None) -> Detection | None:
            same = second is not None and found.gap(second.keypoints) < SOMEBODY_ELSE
            opinion = second.keypoints.values if second and same else np.zeros_like(found.keypoints.values)
            return replace(found, opinions=Keypoints(np.stack([found.keypoints.values, opinion])))

        return then(self._second.detect_again(picture, found, urgent), joined)
