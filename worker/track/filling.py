"""The frames between two of a person's detections: from flow where it agrees with both, and otherwise detected."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kinelift.arrays import length
from kinelift.body import skeleton
from kinelift.body.keypoints import MIRROR, Keypoints
from kinelift.models.picture import Picture, Region
from kinelift.worker.detect.detection import Detection
from kinelift.worker.track import left_right
from kinelift.worker.track.trail import Step, carried

DISAGREED = 0.05  # body heights between flow and detector, at the second worst of the sure joints
SHORT = 0.11  # seconds of a span in which twice that is allowed
SURE = 0.5  # confidence
SWAPPED = 0.03  # body heights by which a group's other side fits better
SOMEBODY_ELSE = 0.3  # body heights between a detection and where it should be

Detect = Callable[[Picture, Region], Detection | None]
Samples = dict[float, Keypoints]


@dataclass
class Allowance:
    """Further detections that one person may get. It builds up while flow is enough, for a burst such as a jump."""

    per_second: float
    most: float
    left: float

    def earn(self, seconds: float) -> None:
        self.left = min(self.left + seconds * self.per_second, self.most)

    def spend(self) -> bool:
        if self.left < 1:
            return False
        self.left -= 1
        return True


def fill(
    steps: Sequence[Step], first: Detection | None, last: Detection | None, detect: Detect, allowance: Allowance
) -> Samples:
    """Keypoints for the steps between the first and the last. `None` stands where the detector found nobody."""
    samples: Samples = {}
    spans = [(steps, first, last)]
    for steps, first, last in spans:  # it grows, so the longest spans are split first
        if len(steps) < 3 or not (first or last):
            continue
        bridge = _Bridge(steps, first, last, both_ways=allowance.most > 0) if first and last else None
        limit = DISAGREED * (2 if abs(steps[-1].time - steps[0].time) < SHORT else 1)
        if (bridge is None or bridge.disagreement > limit) and allowance.spend():
            middle = len(steps) // 2
            found = _detect_at(steps, middle, first, last, detect)
            if found:
                samples[steps[middle].time] = found.opinions
            spans += [(steps[: middle + 1], first, found), (steps[middle:], found, last)]
        elif bridge and not bridge.swapped:
            samples |= bridge.samples()
    return samples


class _Bridge:
    """Each detection carried to the other, and bent to meet it. Where flow loses a point, that is a straight line."""

    def __init__(self, steps: Sequence[Step], first: Detection, last: Detection, both_ways: bool) -> None:
        self._times, self._first, self._last = np.array([step.time for step in steps]), first, last
        if steps[0].person is first:
            self._forwards = np.array([step.person.keypoints.xy for step in steps]) - first.keypoints.xy
        else:
            self._forwards = carried(first, steps)
        start, end = first.keypoints, last.keypoints
        self._whole, self._arrival = end.xy - start.xy, start.xy + self._forwards[-1]
        sure = np.minimum(start.confidence, end.confidence) > SURE
        misses = length(self._whole - self._forwards[-1]) * sure / last.size
        self._backwards = self._forwards - self._forwards[-1]
        if both_ways and np.sort(misses[skeleton.LIMBS])[-2] > DISAGREED / 2:  # or else the way back would be the same
            self._backwards = carried(last, steps[::-1])[::-1]
            misses = np.minimum(misses, length(self._whole + self._backwards[0]) / last.size)
        self.disagreement = float(np.sort(misses[skeleton.LIMBS])[-2])

    @property
    def swapped(self) -> bool:
        """Whether the detector changed sides. Blending would hide that from `left_right`."""
        if self.disagreement < SWAPPED:
            return False
        end, seen = self._last.keypoints, self._first.keypoints.seen & self._last.keypoints.seen
        gain = (length(end.xy - self._arrival) - length(end.xy[MIRROR] - self._arrival)) * (seen & seen[MIRROR])
        return any(gain[judged].mean() > SWAPPED * self._last.size for _, judged, _ in left_right.GROUPS)

    def samples(self) -> Samples:
        times, first, last = self._times, self._first.opinions, self._last.opinions
        share = ((times - times[0]) / (times[-1] - times[0])).astype(np.float32)[:, None, None]
        # How far each flow's path is from the straight line between its own ends.
        forwards = self._forwards - share * self._forwards[-1]
        backwards = self._backwards - (1 - share) * self._backwards[0]
        values = first.values + (last.values - first.values) * share[..., None]
        values[..., :2] += ((1 - share) * forwards + share * backwards)[:, None]
        between = Keypoints(values).only(first.seen & last.seen)
        return {time: between[index] for index, time in enumerate(times[1:-1].tolist(), 1)}


def _detect_at(
    steps: Sequence[Step], index: int, first: Detection | None, last: Detection | None, detect: Detect
) -> Detection | None:
    """The crop moves as the flow does, and is corrected by how far that was off at each end."""
    step, ends = steps[index], [(person, end) for person, end in ((first, steps[0]), (last, steps[-1])) if person]
    regions = [person.region for person, _ in ends if person.region]
    shift = np.mean([step.person.centre - end.person.centre for _, end in ends], 0)
    region = replace(
        regions[0],
        x=(regions[0].x + regions[-1].x) / 2 + shift[0],
        y=(regions[0].y + regions[-1].y) / 2 + shift[1],
        side=math.sqrt(regions[0].side * regions[-1].side),
        angle=regions[0].angle + regions[0].turn_to(regions[-1]) / 2,
    )
    found, expected = detect(step.picture, region), np.mean([person.centre for person, _ in ends], 0) + shift
    return found if found and length(found.centre - expected) < SOMEBODY_ELSE * found.size else None
