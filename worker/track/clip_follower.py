"""Following people through a clip, where frames can wait and the past can be looked at again."""

import math
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from kinelift.models.picture import Picture, Region
from kinelift.options import MOST_PEOPLE
from kinelift.worker.detect.detection import Detection
from kinelift.worker.detect.protocol import CropDetector
from kinelift.worker.track.filling import Allowance, Samples, fill
from kinelift.worker.track.following import SLACK, CropFollower, Pursuit
from kinelift.worker.track.tracker import Track, Tracker
from kinelift.worker.track.trail import Step, Trail

STEP = 1 / 30  # seconds between the frames that are used. The lifter takes no more
REWIND, REWIND_STEP, REWIND_BYTES = 1.2, 1 / 15, 150e6  # how far back a newly found person is followed
REWIND_GAP = 0.25  # body heights


@dataclass(frozen=True)
class Effort:
    interval: float  # seconds between looks at one person
    allowance: Allowance  # of further looks, as each person starts with it


STANDARD = Effort(1 / 6, Allowance(per_second=3, most=20, left=20))
BEST = Effort(STEP, Allowance(per_second=30, most=30, left=30))


class ClipFollower(CropFollower):
    """The frames between looks are filled in beside the following. The result does not depend on timing."""

    urgent, rival_seconds = False, 1

    def __init__(self, tracker: Tracker, detector: CropDetector, wanted: int, effort: Effort) -> None:
        super().__init__(tracker, detector, wanted)
        self._effort, self._stepped = effort, -math.inf
        self._recent: deque[tuple[float, Picture]] = deque()
        self._skipped: tuple[float, Picture] | None = None
        self._aside = ThreadPoolExecutor(MOST_PEOPLE, "fill")
        self._filling: dict[Track, Future[Samples]] = {}
        self._allowances: dict[Track, Allowance] = {}

    def close(self) -> None:
        with self._aside:
            super().close()

    def _interval(self, track: Track) -> float:
        return self._effort.interval

    def _see(self, time: float, picture: Picture) -> None:
        self._skipped = time, picture
        if time - self._stepped >= STEP - SLACK:
            self._stepped = time
            self._advance(time, picture)
            self._settle(time, picture, self._due(time), search=self._search_due(time))

    def _end_shot(self) -> None:
        """Look at everybody in the shot's very last frame."""
        if self._skipped:
            time, picture = self._skipped
            if time > self._stepped:
                self._advance(time, picture)
            unlooked = [track for track in self._present() if self._pursuits[track].looked < time]
            self._settle(time, picture, unlooked, search=False)
        for track in list(self._filling):
            self._await_filling(track)
        self._recent.clear()
        self._skipped, self._stepped, self._allowances = None, -math.inf, {}
        super()._end_shot()

    def _settle(self, time: float, picture: Picture, due: list[Track], search: bool) -> None:
        looks, carried = [self._look(track, time, picture) for track in due], self._carried(due)
        detections = [found for look in looks if (found := look.result())]
        if search:
            detections += self._search(self._query(time, picture, [*detections, *carried.values()], urgent=False))
        before = {track: track.detected_at for track in self.tracker.current}
        found = self.tracker.update(time, detections, picture.width, carried)
        leaders = self._leaders() if due else []
        for track in due:
            if track not in found and (trail := self._pursuits[track].trail):
                self._fill(track, trail.steps, self._start_of(track), None, track in leaders)
                self._pursuits[track].trail = trail.restarted(trail.person)
                self._note_miss(track, time)
        for track in found:
            trail = self._pursuits[track].trail if track in self._pursuits else None
            if trail:
                self._fill(track, trail.steps, self._start_of(track), track.last, track in leaders)
            else:
                self._rewind(track, time, picture, before.get(track, -math.inf))
            trail = trail.restarted(track.last) if trail else Trail(time, picture, track.last, track.velocity)
            self._pursuits[track] = Pursuit(trail, looked=time)
        self._remember(time, picture)

    def _start_of(self, track: Track) -> Detection | None:
        pursuit = self._pursuits[track]
        return pursuit.trail.steps[0].person if pursuit.trail and pursuit.missed is None else None

    def _fill(
        self, track: Track, steps: list[Step], first: Detection | None, last: Detection | None, leads: bool
    ) -> None:
        def detect(picture: Picture, region: Region) -> Detection | None:
            return self._detect(picture, region, self._detector.thresholds.followed).result()

        if len(steps) > 2:
            self._await_filling(track)
            allowance = self._allowances.setdefault(track, replace(self._effort.allowance))
            allowance.earn(abs(steps[-1].time - steps[0].time))
            allowed = allowance if leads else Allowance(0, 0, 0)
            self._filling[track] = self._aside.submit(fill, steps, first, last, detect, allowed)

    def _await_filling(self, track: Track) -> None:
        if track in self._filling:
            track.samples |= self._filling.pop(track).result()

    def _remember(self, time: float, picture: Picture) -> None:
        if not self._recent or time - self._recent[-1][0] >= REWIND_STEP - SLACK:
            self._recent.append((time, picture))
            room = REWIND_BYTES / sum(plane.size for plane in picture.planes)
            while time - self._recent[0][0] > REWIND or len(self._recent) > max(room, 1):
                self._recent.popleft()

    def _rewind(self, track: Track, time: float, picture: Picture, until: float) -> None:
        """Follow somebody who was just found back through the frames before."""
        earlier = [(then, old) for then, old in reversed(self._recent) if until < then < time]
        trail = Trail(time, picture, track.last, 0 * track.velocity)
        for then, old in earlier:
            trail.advance(then, old)
            if trail.seconds < self._effort.interval - REWIND_STEP / 2 - SLACK and then > earlier[-1][0]:
                continue
            assert trail.person.region
            found = self._detector.detect(old, trail.person.region, False).result()
            if found and not self._is_theirs(found, trail.person, track, then):
                found = None
            self._fill(track, trail.steps, trail.steps[0].person, found, leads=True)
            if not found:
                return
            track.samples[then], trail = found.opinions, trail.restarted(found)

    def _is_theirs(self, found: Detection, expected: Detection, track: Track, time: float) -> bool:
        if found.clarity <= self._detector.thresholds.rewound or found.gap(expected.keypoints) > REWIND_GAP:
            return False
        others = (other.sample_near(time) for other in self.tracker.current if other is not track)
        return not any(sample is not None and found.same_as(sample) for sample in others)
