"""The default detector: BlazePose's networks, with each person's next crop taken from their last landmarks."""

import math
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from kinelift.arrays import Array
from kinelift.models.blazepose import Pose, Region
from kinelift.models.picture import Picture
from kinelift.options import MOST_PEOPLE, Options
from kinelift.worker.cuts import CutDetector
from kinelift.worker.detector import to_slots
from kinelift.worker.engine import Engine
from kinelift.worker.people import People, Sighting, Track
from kinelift.worker.search import Search

FOLLOWED, REGAINED = 0.42, 0.7  # the clarity from which a person is still there, and is back after being lost
# Seconds between looks at one person. The lifter is trained to fill in between.
BRISK, CALM, BYSTANDER = 1 / 30, 1 / 15, 1 / 5
BRISK_FROM = 0.9  # body heights a second
FAR_OFF = 0.14  # a crop's error, in sides, from which it is worth a second look
LOST = 0.3  # seconds without a sighting
PROBE_FOR = 1.5  # seconds for which a lost person's likely place is watched
REWIND, REWIND_BYTES = 1.2, 150e6  # how far back a newly found person is followed, in a clip
IN_FLIGHT = 1  # frames of a clip, beyond the one being finished. With more, stale crops cost accuracy
SLACK = 0.006  # so that uneven timestamps do not put off a look by a whole frame


@dataclass(frozen=True)
class Step:
    time: float
    picture: Picture
    looks: list[tuple[Track, Region, Future[Pose]]]


class Follower:
    """In a clip, two frames are in flight at once, on crops predicted from before them. So one clip fills two
    cores, and the result does not depend on timing. Live, each frame is finished at once and searches run aside."""

    def __init__(self, engine: Engine, options: Options, live: bool) -> None:
        self.people = People()
        self._engine, self._wanted, self._live = engine, options.max_people, live
        self._always_brisk = options.quality == "best"
        self._depth = 0 if live else IN_FLIGHT
        self._search, self._cuts = Search(engine), CutDetector()
        self._aside = ThreadPoolExecutor(1, "search")
        self._searching: Future[list[Pose]] | None = None
        self._flight: deque[Step] = deque()
        self._recent: deque[tuple[float, Picture]] = deque()
        self._looked: dict[Track, float] = {}
        self._skipped: tuple[float, Picture] | None = None
        self._stepped = self._searched = self._finished = -math.inf

    def see(self, time: float, picture: Picture) -> None:
        if self._cuts.is_cut(picture):
            self._drain()
            self.people.cut()
            self._recent.clear()
            self._search, self._searching, self._searched = Search(self._engine), None, -math.inf
        if not self._live and time - self._stepped < BRISK - SLACK:
            self._skipped = time, picture
            return
        self._begin(time, picture, everybody=False)
        while len(self._flight) > (self._depth if self.people.current else 0):
            self._finish(self._flight.popleft())

    def close(self) -> None:
        try:
            self._drain()
        finally:
            self._engine.followed.pop(self, None)
            self._aside.shutdown(wait=False)

    def _drain(self) -> None:
        """Finish what is in flight, and look at everybody in the shot's very last frame."""
        if self._skipped and not self._live:
            self._begin(*self._skipped, everybody=True)
        while self._flight:
            self._finish(self._flight.popleft())

    def _begin(self, time: float, picture: Picture, everybody: bool) -> None:
        looks, leaders = [], self._leaders()
        self._engine.followed[self] = len(leaders)
        self._looked = {track: self._looked.get(track, track.time) for track in self.people.current}
        for track in self.people.current:
            due = everybody or time - self._looked[track] >= self._interval(track, track in leaders) - SLACK
            if due and self._looked[track] < time < track.time + PROBE_FOR and track.last.region:
                region = _predicted(track, track.last.region, time)
                looks.append((track, region, self._engine.pose(picture, region, self._live)))
                self._looked[track] = time
        self._skipped = None if looks and len(looks) == len(self._looked) else (time, picture)
        if looks or self._search_due(time):
            self._flight.append(Step(time, picture, looks))
            self._stepped = time
        elif not self.people.current:
            self._remember(time, picture)

    def _leaders(self) -> list[Track]:
        """Those who may end up in the result: the most prominent so far, and anybody nearly as large."""
        ranked = sorted(self.people.current, key=lambda track: -track.prominence)
        least = 0.8 * min((track.size for track in ranked[: self._wanted]), default=0)
        return [track for track in ranked if track.size >= least][: MOST_PEOPLE + 2]

    def _interval(self, track: Track, leads: bool) -> float:
        if not leads:
            return BYSTANDER
        if self._live:
            return 0
        return BRISK if self._always_brisk or track.briskness > BRISK_FROM else CALM

    def _search_due(self, time: float) -> bool:
        present = sum(time - track.time < LOST for track in self.people.current)
        rivals = 3 if self._live else 1  # seconds between searches once there are enough people
        return time - self._searched >= (rivals if present >= self._wanted else 0.6 if present else 0.3) - SLACK

    def _finish(self, step: Step) -> None:
        time, picture = step.time, step.picture
        sightings = []
        for track, region, look in step.looks:
            pose = self._settled(picture, region, look.result())
            sightings += _sightings([pose], picture, FOLLOWED if time - track.time < LOST else REGAINED)
        nobody = not sightings and all(time - track.time >= LOST for track in self.people.current)
        if self._search_due(time):
            self._start_search(time, picture, sightings, urgent=self._live and nobody)
        if self._searching and (not self._live or nobody or self._searching.done()):
            sightings += _sightings(self._searching.result(), picture)
            self._searching = None
        before = {track: track.time for track in self.people.current}
        for track in self.people.update(time, sightings, picture.width):
            if not self._live and time - before.get(track, -math.inf) > LOST:
                self._rewind(track, before.get(track, -math.inf))
        self._remember(time, picture)

    def _settled(self, picture: Picture, region: Region, pose: Pose) -> Pose:
        """Look again if the predicted crop turned out to be far off."""
        better = pose.region
        off = math.hypot(better.x - region.x, better.y - region.y) / region.side
        off += abs(better.side / region.side - 1) / 3 + abs(math.remainder(better.angle - region.angle, math.tau)) / 6
        return (
            self._engine.pose(picture, better, self._live).result() if off > FAR_OFF and pose.clarity > 0.35 else pose
        )

    def _start_search(self, time: float, picture: Picture, sightings: list[Sighting], urgent: bool) -> None:
        if self._searching is None:
            unlooked = [track.last for track in self.people.current if time - track.time < LOST]
            known = sightings + [old for old in unlooked if all(old.gap(new.slots) > 0.2 for new in sightings)]
            thorough = self._searched == -math.inf
            self._searching = self._aside.submit(self._search.find, picture, known, self._wanted, thorough, urgent)
            self._searched = time

    def _remember(self, time: float, picture: Picture) -> None:
        if not self._live and (not self._recent or time - self._recent[-1][0] >= CALM - SLACK):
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
            found = _sightings([self._engine.pose(picture, later.region, False).result()], picture, 0.55)
            others = (other.samples[time] for other in self.people.current if time in other.samples)
            if not found or found[0].gap(later.slots) > 0.25 or any(map(found[0].same_as, others)):
                return
            later, track.samples[time] = found[0], found[0].slots


def _predicted(track: Track, region: Region, time: float) -> Region:
    """The last crop, moved and turned as the person has been moving."""
    (dx, dy), turn = track.shift(time).tolist(), track.spin * min(time - track.time, LOST)
    return replace(region, x=region.x + dx, y=region.y + dy, angle=region.angle + turn)


def _sightings(poses: list[Pose], picture: Picture, least: float = FOLLOWED) -> list[Sighting]:
    present = [
        (to_slots(pose.points, picture), pose)
        for pose in poses
        if pose.score > 0.5 and pose.clarity > least and pose.region.side > 8
    ]
    return [
        Sighting.of(slots, pose.clarity, _colours(pose.points, picture), pose.region)
        for slots, pose in present
        if np.count_nonzero(slots[:, 2]) >= 3
    ]


def _colours(points: Array, picture: Picture) -> Array:
    """The mean colours of the chest, the belly and the top of the legs."""
    shoulders, hips = points[11:13, :2].mean(0), points[23:25, :2].mean(0)
    (dx, dy), (x, y) = ((hips - shoulders) / 9).tolist(), shoulders.tolist()
    strip = picture.sample(np.array([[dy / 2, dx, x - dy], [-dx / 2, dy, y + dx], [0, 0, 1]]), 4, 12)
    return np.asarray(strip.reshape(3, 16, 3).mean(1))
