"""One person since their last detection, carried from frame to frame by optical flow."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kinelift.arrays import Array, floats
from kinelift.body import skeleton
from kinelift.models.picture import Picture
from kinelift.worker.detect import flow
from kinelift.worker.detect.detection import Detection
from kinelift.worker.detect.flow import Patch


@dataclass(frozen=True)
class Step:
    time: float
    picture: Picture
    patch: Patch
    person: Detection  # as carried there
    velocity: Array  # (23, 2) pixels a second, on the way there


class Trail:
    """It can also run backwards in time."""

    def __init__(self, time: float, picture: Picture, start: Detection, velocity: Array) -> None:
        """`velocity` is of the whole body, or of each keypoint."""
        each = floats(np.broadcast_to(velocity, start.keypoints.xy.shape))
        self.steps = [Step(time, picture, Patch.around(start, picture), start, each)]

    @property
    def person(self) -> Detection:
        return self.steps[-1].person

    @property
    def time(self) -> float:
        return self.steps[-1].time

    @property
    def seconds(self) -> float:
        return abs(self.steps[-1].time - self.steps[0].time)

    def advance(self, time: float, picture: Picture) -> None:
        """The new patch is cut where they should be by now, so that the flow has little left to find."""
        last = self.steps[-1]
        if time == last.time:
            return
        elapsed, keypoints = time - last.time, last.person.keypoints
        guess = floats(last.velocity * elapsed)
        patch = Patch.around(last.person, picture, guess[skeleton.SPINE], last.patch.scale)
        by = flow.moves(keypoints, last.person.size, last.patch, patch, guess)
        self.steps.append(Step(time, picture, patch, flow.moved(last.person, by), by / elapsed))

    def restarted(self, person: Detection, step: int = -1) -> "Trail":
        """A new trail from a detection at one of the steps, carried on through those after it."""
        first, *later = self.steps[step:]
        trail = Trail(first.time, first.picture, person, first.velocity)
        for after in later:
            trail.advance(after.time, after.picture)
        return trail


def carried(person: Detection, steps: Sequence[Step]) -> Array:
    """(steps, 23, 2): how far each keypoint has moved from the first step, through patches that are already cut."""
    keypoints, (first, second, *_) = person.keypoints, steps
    totals = np.zeros((len(steps), *keypoints.xy.shape), np.float32)
    by = totals[0] + floats(second.person.centre - first.person.centre)
    for index, (before, after) in enumerate(itertools.pairwise(steps)):
        by = flow.moves(keypoints.at(keypoints.xy + totals[index]), person.size, before.patch, after.patch, by)
        totals[index + 1] = totals[index] + by
    return totals
