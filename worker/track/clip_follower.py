"""Following people through a clip, where frames can wait and the past can be looked at again."""

import math
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from kinelift.models.picture import Picture, Region
from kinelift.worker.detect.detection import Detection
from kinelift.worker.detect.protocol import CropDetector
from kinelift.worker.track.filling import Allowance, Detect, Samples, fill
from kinelift.worker.track.following import RIVAL, SLACK, CropFollower, Pursuit
from kinelift.worker.track.rewinding import Past
from kinelift.worker.track.tracker import Track, Tracker
from kinelift.worker.track.trail import Step, Trail

STEP = 1 / 30  # seconds between the frames that are used. The lifter takes no more
SEARCH_LATENCY = 0.4  # seconds of the clip after which a search is taken over
BACKLOG = 3  # spans of one person that may wait to be filled in
LONGEST_SKIP = 0.25  # seconds without a detection that need no second try


@dataclass(frozen=True)
class Effort:
    interval: float  # seconds between looks at one person
    allowance: Allowance  # of further looks, as each person starts with it


STANDARD = Effort(1 / 5, Allowance(per_second=2, most=20, left=20))
BEST = Effort(STEP, Allowance(per_second=30, most=30, left=30))


class Filler:
    """Fills in one person's spans in their order, beside the following."""

    def __init__(self, track: Track, detect: Detect, allowance: Allowance) -> None:
        self._track, self._detect, self._allowance = track, detect, replace(allowance)
        self._thread, self._pending = ThreadPoolExecutor(1, "fill"), deque[Future[Samples]]()

    def add(self, steps: list[Step], first: Detection | None, last: Detection | None, reported: bool) -> None:
        """Somebody who is not being reported gets flow alone."""

        def work() -> Samples:
            self._allowance.earn(abs(steps[-1].time - steps[0].time))
            return fill(steps, first, last, self._detect, self._allowance if reported else Allowance(0, 0, 0))

        if len(steps) > 2:
            self._pending.append(self._thread.submit(work))
            self._collect(BACKLOG)

    def close(self) -> None:
        with self._thread:
            self._collect(0)

    def _collect(self, left: int) -> None:
        while len(self._pending) > left:
            self._track.samples |= self._pending.popleft().result()


class ClipFollower(CropFollower):
    """Searches and filling in run aside, and are taken over at fixed times. So the result does not depend on timing."""

    urgent, rival_seconds = False, 1

    def __init__(self, tracker: Tracker, detector: CropDetector, wanted: int, effort: Effort) -> None:
        super().__init__(tracker, detector, wanted)
        self._effort, self._stepped = effort, -math.inf
        self._past = Past(partial(self._detect, least_clarity=detector.thresholds.rewound))
        self._skipped: tuple[float, Picture] | None = None
        self._fillers: dict[Track, Filler] = {}

    def _interval(self, track: Track) -> float:
        return self._effort.interval

    def _see(self, time: float, picture: Picture) -> None:
        self._skipped = time, picture
        if time - self._stepped >= STEP - SLACK:
            self._stepped = time
            self._advance(time, picture)
            self._settle(time, picture, self._due(time), last=False)

    def _end_shot(self) -> None:
        """Look at everybody in the shot's very last frame."""
        if self._skipped:
            time, picture = self._skipped
            unlooked = [track for track in self._present() if self._pursuits[track].looked < time]
            self._advance(time, picture, everybody=True)
            self._settle(time, picture, unlooked, last=True)
        while self._fillers:
            self._fillers.popitem()[1].close()
        self._past.frames.clear()
        self._skipped, self._stepped = None, -math.inf
        super()._end_shot()

    def _settle(self, time: float, picture: Picture, due: list[Track], last: bool) -> None:
        looks, carried = [self._look(track, time, picture) for track in due], self._carried(due, time)
        detections = [person for look in looks if (person := look.result())]
        detections += self._newcomers(time, picture, detections, due, last)
        before = {track: (track.detected_at, track.detected) for track in self.tracker.current}
        found = self.tracker.update(time, detections, picture.width, carried)
        leaders = self._leaders()
        for track in due:
            if track not in found and (trail := self._pursuits[track].trail):
                self._filler(track).add(trail.steps, self._start_of(track), None, track in leaders)
                self._pursuits[track].trail = trail.restarted(trail.person)
            if track not in found:
                self._note_miss(track, time, picture)
        for track in found:
            trail = self._pursuits[track].trail if track in self._pursuits else None
            if trail:
                trail.advance(time, picture)
                self._filler(track).add(trail.steps, self._start_of(track), track.last, track in leaders)
            else:
                self._rewind(track, picture, *before.get(track, (-math.inf, None)), reported=track in leaders)
            trail = trail.restarted(track.last) if trail else Trail(time, picture, track.last, track.velocity)
            self._pursuits[track] = Pursuit(trail, looked=time)
        for track in self._fillers.keys() - self._pursuits.keys():
            self._fillers.pop(track).close()
        self._past.remember(time, picture)

    def _newcomers(
        self, time: float, picture: Picture, detections: list[Detection], due: list[Track], last: bool
    ) -> list[Detection]:
        """What a search has found by now. With nobody to follow meanwhile, there is no reason to put it off."""
        known = [*detections, *(track.last for track in self._present() if track not in due)]
        if not last:
            self._start_search(time, picture, known, urgent=False)
        can_wait = known and not last and not self._missing()
        if not self._searching or (can_wait and time - self._searched < SEARCH_LATENCY - SLACK):
            return []
        then, found = self._end_search()
        if then is picture:
            return found
        looks = []
        for person in found:
            trail = Trail(self._searched, then, person, np.zeros(2))
            for step in (*(old for old in self._past.frames if old[0] > self._searched), (time, picture)):
                trail.advance(*step)
            assert trail.person.region
            looks.append(self._detect(picture, trail.person.region, self._detector.thresholds.followed))
        return [seen for look in looks if (seen := look.result())]

    def _start_of(self, track: Track) -> Detection | None:
        pursuit = self._pursuits[track]
        return pursuit.trail.steps[0].person if pursuit.trail and pursuit.missed is None else None

    def _filler(self, track: Track) -> Filler:
        def detect(picture: Picture, region: Region) -> Detection | None:
            found = self._detector.detect(picture, region, self.urgent).result()
            return found if found and found.clarity > self._detector.thresholds.followed else None

        if track not in self._fillers:
            self._fillers[track] = Filler(track, detect, self._effort.allowance)
        return self._fillers[track]

    def _rewind(self, track: Track, picture: Picture, lost_at: float, lost: Detection | None, reported: bool) -> None:
        others, filler = [other for other in self.tracker.current if other is not track], self._filler(track)
        interval = self._effort.interval if reported else RIVAL
        earliest = self._past.rewind(track, picture, lost_at, interval, others, partial(filler.add, reported=reported))
        if reported and lost and earliest.time - lost_at > LONGEST_SKIP:
            self._past.somersault(track, lost_at, lost, earliest, others)
