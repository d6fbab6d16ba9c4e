"""Following people on a stream, where each frame must be answered at once."""

import math
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from kinelift.arrays import length
from kinelift.body import skeleton
from kinelift.models.picture import Picture
from kinelift.worker.detect.detection import Detection
from kinelift.worker.detect.protocol import CropDetector
from kinelift.worker.track.following import SLACK, CropFollower, Pursuit
from kinelift.worker.track.tracker import Track, Tracker
from kinelift.worker.track.trail import Trail

CALM, BRISK = 1 / 8, 1 / 15  # seconds between looks at one person
BRISK_FROM = 0.05  # body heights that their second fastest joint has moved since the last look
LATENCY = 1 / 10  # seconds of the stream after which a look's answer is waited for


@dataclass(frozen=True)
class Look:
    time: float
    picture: Picture
    answer: Future[Detection | None]


class StreamFollower(CropFollower):
    """Each frame is answered from flow. Looks and searches run aside, and what they find is carried to the present."""

    urgent, rival_seconds = True, 3

    def __init__(self, tracker: Tracker, detector: CropDetector, wanted: int, dense: bool) -> None:
        super().__init__(tracker, detector, wanted)
        self._dense = dense
        self._looks: dict[Track, Look] = {}
        self._time = -math.inf
        self._answered: tuple[Picture, bool] | None = None  # the last frame, and whether it was looked at at once

    def _interval(self, track: Track) -> float:
        trail = self._pursuits[track].trail
        if self._dense or not trail:
            return 0
        moves = length(trail.person.keypoints.xy - trail.steps[0].person.keypoints.xy)[skeleton.LIMBS]
        return BRISK if np.sort(moves)[-2] > BRISK_FROM * track.size else CALM

    def _see(self, time: float, picture: Picture) -> None:
        self.look_ahead()
        self._advance(time, picture)
        self._looks = {track: look for track, look in self._looks.items() if track in self._pursuits}
        at_once, self._time = self._dense or time - self._time > CALM - SLACK, time  # few frames leave time to wait
        if at_once:
            self._start_looks(time, picture)
        answered = [
            track
            for track, look in self._looks.items()
            if at_once or look.answer.done() or time - look.time > LATENCY - SLACK
        ]
        trails = [trail for track in answered if (trail := self._caught_up(track, time, picture))]
        carried = self._carried(answered, time)
        known = [*(trail.person for trail in trails), *(person or track.last for track, person in carried.items())]
        if wait := not known and (at_once or self._searched == -math.inf):
            self._start_search(time, picture, known, urgent=True)
        trails += self._newcomers(time, picture, wait)

        found = self.tracker.update(time, [trail.person for trail in trails], picture.width, carried)
        for track, person in carried.items():
            if person:
                track.samples[time] = person.opinions
        for track in answered:
            if track not in found:
                self._note_miss(track, time, picture)
        for track in found:
            trail = next(trail for trail in trails if trail.person is track.last)
            self._pursuits[track] = Pursuit(trail, self._pursuits[track].looked if track in answered else -math.inf)
        self._answered = picture, at_once

    def look_ahead(self) -> None:
        if self._answered:
            (picture, at_once), self._answered = self._answered, None
            if not at_once:
                self._start_looks(self._time, picture)
            known = [track.last for track in self._present() if self._pursuits[track].missed is None]
            if known or not at_once:
                self._start_search(self._time, picture, known, urgent=not known)

    def _start_looks(self, time: float, picture: Picture) -> None:
        for track in self._due(time):
            if track not in self._looks:
                self._looks[track] = Look(time, picture, self._look(track, time, picture))

    def _caught_up(self, track: Track, time: float, picture: Picture) -> Trail | None:
        """From what the look found, through the frames since."""
        look, trail = self._looks.pop(track), self._pursuits[track].trail
        if not (found := look.answer.result()):
            return None
        if trail and look.time in (times := [step.time for step in trail.steps]):
            trail = trail.restarted(found, times.index(look.time))
        else:
            trail = Trail(look.time, look.picture, found, track.velocity)
        trail.advance(time, picture)
        return trail

    def _newcomers(self, time: float, picture: Picture, wait: bool) -> list[Trail]:
        if not (self._searching and (wait or self._searching[1].done())):
            return []
        then, found = self._end_search()
        trails = [Trail(self._searched, then, person, np.zeros(2)) for person in found]
        for trail in trails:
            trail.advance(time, picture)
        return trails

    def _break_off(self) -> None:
        self._looks, self._answered = {}, None
