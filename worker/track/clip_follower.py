"""Following people through a clip, where frames can wait and the past can be looked at again."""

import math
from collections import deque
from dataclasses import dataclass

from kinelift.models.picture import Picture
from kinelift.worker.detect.protocol import CropDetector
from kinelift.worker.track.following import LOST, SLACK, CropFollower, Look
from kinelift.worker.track.tracker import Track, Tracker

BRISK, CALM = 1 / 30, 1 / 15  # seconds between looks at one person. The lifter is trained to fill in between
BRISK_FROM = 0.9  # body heights a second
REWIND, REWIND_BYTES = 1.2, 150e6  # how far back a newly found person is followed
REWIND_GAP = 0.25  # body heights
IN_FLIGHT = 1  # frames, beyond the one being finished. With more, stale crops cost accuracy


@dataclass(frozen=True)
class Step:
    time: float
    picture: Picture
    looks: list[Look]


class ClipFollower(CropFollower):
    """Two frames are in flight at once, so one clip fills two cores, and the result does not depend on timing."""

    urgent, rival_seconds = False, 1

    def __init__(self, tracker: Tracker, detector: CropDetector, wanted: int, dense: bool) -> None:
        super().__init__(tracker, detector, wanted)
        self._dense, self._stepped = dense, -math.inf
        self._flight: deque[Step] = deque()
        self._recent: deque[tuple[float, Picture]] = deque()
        self._skipped: tuple[float, Picture] | None = None

    def _interval(self, track: Track) -> float:
        return BRISK if self._dense or track.briskness > BRISK_FROM else CALM

    def _see(self, time: float, picture: Picture) -> None:
        if time - self._stepped < BRISK - SLACK:
            self._skipped = time, picture
            return
        self._begin(time, picture, everybody=False)
        while len(self._flight) > (IN_FLIGHT if self.tracker.current else 0):
            self._finish(self._flight.popleft())

    def _end_shot(self) -> None:
        """Finish what is in flight, and look at everybody in the shot's very last frame."""
        if self._skipped:
            self._begin(*self._skipped, everybody=True)
        while self._flight:
            self._finish(self._flight.popleft())
        self._recent.clear()
        super()._end_shot()

    def _begin(self, time: float, picture: Picture, everybody: bool) -> None:
        looks = self._look(time, picture, everybody)
        self._skipped = None if looks and len(looks) == len(self._looked) else (time, picture)
        if looks or self._search_due(time):
            self._flight.append(Step(time, picture, looks))
            self._stepped = time
        elif not self.tracker.current:
            self._remember(time, picture)

    def _finish(self, step: Step) -> None:
        time, picture = step.time, step.picture
        detections = self._collect(step.looks, time, picture)
        if self._search_due(time):
            detections += self._search(self._query(time, picture, detections, urgent=False))
        before = {track: track.time for track in self.tracker.current}
        for track in self.tracker.update(time, detections, picture.width):
            if time - before.get(track, -math.inf) > LOST:
                self._rewind(track, before.get(track, -math.inf))
        self._remember(time, picture)

    def _remember(self, time: float, picture: Picture) -> None:
        if not self._recent or time - self._recent[-1][0] >= CALM - SLACK:
            self._recent.append((time, picture))
            room = REWIND_BYTES / sum(plane.size for plane in picture.planes)
            while time - self._recent[0][0] > REWIND or len(self._recent) > max(room, 1):
                self._recent.popleft()

    def _rewind(self, track: Track, until: float) -> None:
        """Follow somebody who was just found back through the frames before."""
        later = track.last
        for time, picture in reversed(self._recent):
            if time <= until or later.region is None:
                return
            found = self._detector.detect(picture, later.region, False).result()
            if not found or found.clarity <= self._detector.thresholds.rewound:
                return
            others = (other.samples[time][0] for other in self.tracker.current if time in other.samples)
            if found.gap(later.keypoints) > REWIND_GAP or any(map(found.same_as, others)):
                return
            later, track.samples[time] = found, found.opinions
