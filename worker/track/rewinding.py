"""Following somebody who was just found back through the frames before."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

import numpy as np

from kinelift.arrays import Array, length
from kinelift.models.picture import Picture, Region
from kinelift.worker.detect.detection import Detection
from kinelift.worker.track.following import SLACK
from kinelift.worker.track.tracker import TILTED, Track
from kinelift.worker.track.trail import Step, Trail

SECONDS, STEP, MOST_BYTES = 1.6, 1 / 15, 150e6  # of the past that is kept
NEAR = 0.35  # body heights from where they are expected
LONGEST_FLIGHT = 1.2  # seconds

Look = Callable[[Picture, Region], Future[Detection | None]]
Fill = Callable[[list[Step], Detection, Detection], None]


class Past:
    """The latest frames."""

    def __init__(self, look: Look) -> None:
        self._look, self.frames = look, deque[tuple[float, Picture]]()

    def remember(self, time: float, picture: Picture) -> None:
        if not self.frames or time - self.frames[-1][0] >= STEP - SLACK:
            self.frames.append((time, picture))
            room = MOST_BYTES / sum(plane.size for plane in picture.planes)
            while time - self.frames[0][0] > SECONDS or len(self.frames) > max(room, 1):
                self.frames.popleft()

    def rewind(
        self, track: Track, picture: Picture, until: float, interval: float, others: list[Track], fill: Fill
    ) -> Step:
        """From the track's last detection, which was in that picture. Returns the earliest step that it found."""
        earlier = [(time, old) for time, old in reversed(self.frames) if until < time < track.time]
        trail = Trail(track.time, picture, track.last, np.zeros(2))
        stride = max(round(interval / STEP - 0.1), 1)
        while passed := earlier[:stride]:
            for time, old in passed:
                trail.advance(time, old)
            assert trail.person.region
            region = trail.person.region
            found = self._look(old, region).result()
            if not found and len(passed) == 1 and abs(region.angle) > TILTED:  # they may have bent over since
                found = self._look(old, replace(region, angle=0)).result()
            if found and _is_theirs(found, trail.person.centre, track, others, time):
                fill(trail.steps, trail.steps[0].person, found)
                track.add_earlier(found, time, trail.seconds)
                trail, earlier = trail.restarted(found), earlier[stride:]
            elif len(passed) > 1:
                trail.steps, stride = trail.steps[:1], 1
            else:
                break
        return trail.steps[0]

    def somersault(self, track: Track, lost_at: float, lost: Detection, found: Step, others: list[Track]) -> None:
        """Somebody who was lost as they tipped over is looked for in mid-air, turning on that way until upright."""
        start, end, seconds = lost.region, found.person.region, found.time - lost_at
        if not (start and end and abs(start.angle) > TILTED and seconds < LONGEST_FLIGHT):
            return
        turn, looks = end.angle + math.copysign(math.tau, start.angle) - start.angle, []
        for time, picture in list(self.frames)[::2]:
            if 0 < (share := (time - lost_at) / seconds) < 1:
                x, y = (lost.centre + share * (found.person.centre - lost.centre)).tolist()
                y -= track.fall(seconds) * share * (1 - share)
                side = start.side + share * (end.side - start.side)
                region = replace(start, x=x, y=y, side=side, angle=start.angle + share * turn)
                looks.append((time, np.array([x, y]), self._look(picture, region)))
        for time, place, look in looks:
            if (person := look.result()) and _is_theirs(person, place, track, others, time):
                track.add_earlier(person, time, STEP)


def _is_theirs(found: Detection, expected: Array, track: Track, others: list[Track], time: float) -> bool:
    if length(found.centre - expected) > NEAR * track.size:
        return False
    samples = (other.sample_near(time) for other in others)
    return not any(sample is not None and found.same_as(sample) for sample in samples)
