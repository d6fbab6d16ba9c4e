"""Following somebody who was just found back through the frames before."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace

import numpy as np

from kinelift.arrays import Array, length
from kinelift.models.picture import Picture, Region
from kinelift.worker.detect.detection import Detection
from kinelift.worker.track.filling import Samples
from kinelift.worker.track.following import SLACK
from kinelift.worker.track.tracker import TILTED, fall
from kinelift.worker.track.trail import Step, Trail

SECONDS, STEP, MOST_BYTES = 1.6, 1 / 15, 150e6  # of the past that is kept
NEAR = 0.35  # body heights from where they are expected
FLIGHT = (0.25, 1.2)  # seconds that a somersault may go unseen

Look = Callable[[Picture, Region], Future[Detection | None]]


@dataclass(frozen=True)
class Moment:
    time: float
    picture: Picture
    people: list[Detection]  # who were being followed

    def admits(self, found: Detection, expected: Array) -> bool:
        near = length(found.centre - expected) < NEAR * found.size
        return bool(near) and not any(found.same_as(other.keypoints) for other in self.people)


class Past:
    def __init__(self) -> None:
        self._moments = deque[Moment]()

    def remember(self, moment: Moment) -> None:
        moments = self._moments
        if not moments or moment.time - moments[-1].time >= STEP - SLACK:
            moments.append(moment)
            room = MOST_BYTES / sum(plane.size for plane in moment.picture.planes)
            while moment.time - moments[0].time > SECONDS or len(moments) > max(room, 1):
                moments.popleft()

    def after(self, time: float) -> list[Moment]:
        return [moment for moment in self._moments if moment.time > time]


def rewind(trail: Trail, moments: list[Moment], interval: float, look: Look) -> Iterator[tuple[list[Step], Detection]]:
    """Each stretch back from the trail's start, with the detection that ends it."""
    earlier, stride = moments[::-1], max(round(interval / STEP - 0.1), 1)
    while passed := earlier[:stride]:
        for moment in passed:
            trail.advance(moment.time, moment.picture)
        region = trail.person.region
        assert region
        found = look(moment.picture, region).result()
        if not found and len(passed) == 1 and abs(region.angle) > TILTED:  # they may have bent over since
            found = look(moment.picture, replace(region, angle=0)).result()
        if found and moment.admits(found, trail.person.centre):
            yield trail.steps, found
            trail, earlier = trail.restarted(found), earlier[stride:]
        elif len(passed) > 1:
            trail.steps, stride = trail.steps[:1], 1
        else:
            return


def somersault(
    lost_at: float, lost: Detection, found_at: float, found: Detection, moments: list[Moment], look: Look
) -> Samples:
    """Somebody who was lost as they tipped over is looked for in mid-air, turning on that way until upright."""
    start, end, seconds = lost.region, found.region, found_at - lost_at
    if not (start and end and abs(start.angle) > TILTED and FLIGHT[0] < seconds < FLIGHT[1]):
        return {}
    turn, looks = end.angle + math.copysign(math.tau, start.angle) - start.angle, []
    for moment in moments:
        if 0 < (share := (moment.time - lost_at) / seconds) < 1:
            arc = np.array([0, fall(seconds) * lost.size * share * (1 - share)])
            x, y = place = lost.centre + share * (found.centre - lost.centre) - arc
            region = Region(x, y, start.side + share * (end.side - start.side), start.angle + share * turn)
            looks.append((moment, place, look(moment.picture, region)))
    answers = ((moment, place, answer.result()) for moment, place, answer in looks)
    return {
        moment.time: person.opinions for moment, place, person in answers if person and moment.admits(person, place)
    }
