"""Following people from frame to frame: what clips and streams share."""

import math
from abc import ABC, abstractmethod
from concurrent.futures import Future
from dataclasses import dataclass, replace

from kinelift.models.picture import Picture, Region
from kinelift.options import MOST_PEOPLE
from kinelift.worker.detect.detection import Detection
from kinelift.worker.detect.protocol import CropDetector, FrameDetector, Query
from kinelift.worker.track.cuts import CutDetector
from kinelift.worker.track.selection import by_prominence
from kinelift.worker.track.tracker import Track, Tracker

# Seconds
BYSTANDER = 1 / 5  # between looks at somebody who will not be reported
LOST = 0.3  # without a detection
PROBE_FOR = 1.5  # for which a lost person's likely place is watched
SEARCH_EMPTY, SEARCH_SHORT = 0.3, 0.6  # between searches with nobody in view, and with too few
SLACK = 0.006  # so that uneven timestamps do not put off a look by a whole frame

NEARLY_AS_LARGE = 0.8
ELSEWHERE = 0.2  # body heights


class Follower(ABC):
    """Takes one clip's or stream's frames in order, and keeps its `tracker` up to date."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker, self._cuts = tracker, CutDetector()

    def see(self, time: float, picture: Picture) -> None:
        if self._cuts.is_cut(picture):
            self._end_shot()
            self.tracker.cut()
        self._see(time, picture)

    def close(self) -> None:
        """The frames have ended."""
        self._end_shot()

    @abstractmethod
    def _see(self, time: float, picture: Picture) -> None: ...

    @abstractmethod
    def _end_shot(self) -> None: ...


class FrameFollower(Follower):
    """For a detector that follows people by itself."""

    def __init__(self, tracker: Tracker, detector: FrameDetector) -> None:
        super().__init__(tracker)
        self._detector = detector

    def close(self) -> None:
        self._detector.close()

    def _see(self, time: float, picture: Picture) -> None:
        self.tracker.update(time, self._detector.everybody(picture), picture.width)

    def _end_shot(self) -> None:
        self._detector.restart()


@dataclass(frozen=True)
class Look:
    """A detection that has been asked for."""

    track: Track
    region: Region
    answer: Future[Detection | None]


class CropFollower(Follower):
    """Crops each person where they should be, and now and then searches for others."""

    urgent: bool
    rival_seconds: float  # between searches once there are enough people

    def __init__(self, tracker: Tracker, detector: CropDetector, wanted: int) -> None:
        super().__init__(tracker)
        self._detector, self._wanted, self._search = detector, wanted, detector.searcher()
        self._looked: dict[Track, float] = {}
        self._searched = -math.inf

    @abstractmethod
    def _interval(self, track: Track) -> float:
        """Seconds between looks at somebody who may be reported."""

    def _end_shot(self) -> None:
        self._search, self._searched = self._detector.searcher(), -math.inf

    def _look(self, time: float, picture: Picture, everybody: bool = False) -> list[Look]:
        """Ask for those who are due."""
        looks, leaders = [], self._leaders()
        self._looked = {track: self._looked.get(track, track.time) for track in self.tracker.current}
        for track, looked in self._looked.items():
            interval = 0 if everybody else self._interval(track) if track in leaders else BYSTANDER
            if time - looked >= interval - SLACK and looked < time < track.time + PROBE_FOR and track.last.region:
                region = _predicted(track, track.last.region, time)
                looks.append(Look(track, region, self._detector.detect(picture, region, self.urgent)))
                self._looked[track] = time
        return looks

    def _collect(self, looks: list[Look], time: float, picture: Picture) -> list[Detection]:
        """Wait for the answers. Where a crop turns out to be far off, look again."""
        limits, detections = self._detector.thresholds, []
        for look in looks:
            found = look.answer.result()
            better = found.region if found and found.clarity > limits.worth_recropping else None
            if better and _misfit(look.region, better) > limits.far_off:
                found = self._detector.detect(picture, better, self.urgent).result()
            if found and found.clarity > (limits.followed if time - look.track.time < LOST else limits.regained):
                detections.append(found)
        return detections

    def _leaders(self) -> list[Track]:
        """Those who may end up in the result: the most prominent so far, and anybody nearly as large."""
        ranked = by_prominence(self.tracker.current)
        least = NEARLY_AS_LARGE * min((track.size for track in ranked[: self._wanted]), default=0)
        return [track for track in ranked if track.size >= least][: MOST_PEOPLE + 2]

    def _present(self, time: float) -> list[Track]:
        return [track for track in self.tracker.current if time - track.time < LOST]

    def _search_due(self, time: float) -> bool:
        present = len(self._present(time))
        pause = self.rival_seconds if present >= self._wanted else SEARCH_SHORT if present else SEARCH_EMPTY
        return time - self._searched >= pause - SLACK

    def _query(self, time: float, picture: Picture, detections: list[Detection], urgent: bool) -> Query:
        """For a search that is about to start."""
        earlier = (track.last for track in self._present(time))
        unlooked = [old for old in earlier if all(old.gap(new.keypoints) > ELSEWHERE for new in detections)]
        thorough, self._searched = self._searched == -math.inf, time
        return Query(picture, detections + unlooked, self._wanted, thorough, urgent)


def _predicted(track: Track, region: Region, time: float) -> Region:
    """The last crop, moved and turned as the person has been moving."""
    (dx, dy), turn = track.shift(time).tolist(), track.spin * min(time - track.time, LOST)
    return replace(region, x=region.x + dx, y=region.y + dy, angle=region.angle + turn)


def _misfit(used: Region, better: Region) -> float:
    """In sides. A wrong size or turn harms less than a wrong place."""
    place = math.hypot(better.x - used.x, better.y - used.y) / used.side
    return place + abs(better.side / used.side - 1) / 3 + abs(used.turn_to(better)) / 6
