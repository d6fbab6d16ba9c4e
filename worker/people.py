"""Who is who: 2D sightings joined over time into tracks, by place, size and the colours worn."""

import itertools
import math
from dataclasses import dataclass, field

import numpy as np

from kinelift import skeleton
from kinelift.arrays import Array, length
from kinelift.models.blazepose import Region

MEMORY = 2.5  # seconds for which a lost person keeps their id
NIMBLE = 0.2  # seconds over which a velocity is averaged
CORE = skeleton.indices("*_hip *_shoulder *_knee neck head")
VAGUE = 0.75  # clarity
NO_MATCH = 2.0  # the cost from which a sighting is somebody else


@dataclass(frozen=True)
class Sighting:
    slots: Array  # (21, 4): pixels, confidence and depth
    centre: Array
    size: float  # about the person's height in pixels, however they are posed
    clarity: float = 1.0
    colours: Array | None = None
    region: Region | None = None

    @classmethod
    def of(
        cls, slots: Array, clarity: float = 1.0, colours: Array | None = None, region: Region | None = None
    ) -> "Sighting":
        """At least one slot must be seen."""
        points = slots[slots[:, 2] > 0, :2]
        if region:
            return cls(slots, np.array([region.x, region.y]), region.side / 1.4, clarity, colours, region)
        return cls(slots, points.mean(0), max(float(length(points - points.mean(0)).mean()) * 4, 1), clarity)

    def gap(self, slots: Array, shift: Array | float = 0.0) -> float:
        """The mean distance to another sighting's trunk, head and knees, in body heights."""
        ours, theirs = self.slots[CORE], slots[CORE]
        both = ours[:, 2] * theirs[:, 2] > 0
        return float(length(ours[both, :2] - theirs[both, :2] - shift).mean()) / self.size if both.any() else 0.4

    def same_as(self, slots: Array) -> bool:
        return min(self.gap(slots), self.gap(slots[skeleton.MIRROR])) < 0.09

    def repeats(self, other: "Sighting") -> bool:
        """Whether this is the other's person again, or a vague misreading of some part of them."""
        if self.clarity > other.clarity + 0.1:
            return False
        within = float(length(self.centre - other.centre)) < 0.35 * max(self.size, other.size)
        return self.same_as(other.slots) or (within and self.clarity < min(VAGUE, other.clarity - 0.1))


@dataclass(eq=False)
class Track:
    id: int
    shot: int
    last: Sighting
    time: float  # of the last sighting
    size: float
    colours: Array | None
    velocity: Array = field(default_factory=lambda: np.zeros(2))
    spin: float = 0.0  # of their crop, in radians a second
    briskness: float = math.inf  # of the fastest joints, in body heights a second
    plain_at: float = -math.inf  # the time of the last sighting that was not vague
    prominence: float = 0.0  # size, summed over time
    samples: dict[float, Array] = field(default_factory=dict)

    def shift(self, time: float) -> Array:
        """How far they have probably moved since the last sighting."""
        return self.velocity * min(time - self.time, 1.5)

    def cost(self, sighting: Sighting, time: float) -> float:
        """Somebody who was lost while they were vague, as in a tumble, may be found further away."""
        elapsed, shift = time - self.time, self.shift(time)
        unsure = min(time - self.plain_at if elapsed > 0.15 else elapsed, 1.5)
        gap = self.last.gap(sighting.slots, -shift) * self.last.size
        gap = max(gap, 0.7 * float(length(sighting.centre - self.last.centre - shift))) / self.size
        cost = gap / (0.3 + 0.5 * unsure + min(float(length(shift)) / self.size, 1.5))
        cost += 1.2 * abs(math.log(sighting.size / self.size))
        if self.colours is not None and sighting.colours is not None:
            cost += float(np.abs(self.colours - sighting.colours).mean()) / (80 if elapsed < 0.15 else 50)
        return cost

    def add(self, sighting: Sighting, time: float, picture_width: float) -> None:
        elapsed, trust = time - self.time, 0.15
        if sighting.clarity > VAGUE:
            self.plain_at, trust = time, 1
        if elapsed > 0:
            self.velocity += ((sighting.centre - self.last.centre) / elapsed - self.velocity) * min(elapsed / NIMBLE, 1)
            if sighting.region and self.last.region:
                turn = math.remainder(sighting.region.angle - self.last.region.angle, math.tau)
                self.spin += (turn / elapsed - self.spin) * min(elapsed / NIMBLE, 1)
            self.size += (sighting.size - self.size) * min(elapsed / 0.3, 1) * trust
            moves = length(sighting.slots[:, :2] - self.last.slots[:, :2]) * (
                sighting.slots[:, 2] * self.last.slots[:, 2] > 0.25
            )
            self.briskness = float(np.sort(moves)[-2]) / self.size / elapsed
            if self.colours is not None and sighting.colours is not None:
                self.colours = self.colours + (sighting.colours - self.colours) * min(elapsed, 0.1) * trust
        off_centre = min(abs(sighting.centre[0] / picture_width - 0.5), 0.5)
        self.prominence += sighting.size * (1 - off_centre) * min(max(elapsed, 0.01), 0.25)
        self.last, self.time, self.samples[time] = sighting, time, sighting.slots


def lone_track(times: Array, slots: Array) -> Track:
    """The track of sightings that are known to be one person's."""
    sightings = [Sighting.of(sample) for sample in slots[:: len(slots) // 16 + 1]]
    size = float(np.median([sighting.size for sighting in sightings]))
    return Track(1, 0, sightings[-1], times[-1], size, None, samples=dict(zip(times.tolist(), slots, strict=True)))


class People:
    def __init__(self) -> None:
        self.current: list[Track] = []  # in view, or only just lost
        self.gone: list[Track] = []
        self.shot = 0
        self._ids = itertools.count(1)

    def cut(self) -> None:
        """A new shot: nobody carries over."""
        self.gone, self.current, self.shot = self.gone + self.current, [], self.shot + 1

    def update(self, time: float, sightings: list[Sighting], picture_width: float) -> list[Track]:
        """Give each distinct sighting of one frame to a track, old or new. Returns those tracks."""
        self.gone += [track for track in self.current if time - track.time > MEMORY]
        self.current = [track for track in self.current if time - track.time <= MEMORY]
        distinct: list[Sighting] = []
        for sighting in sorted(sightings, key=lambda sighting: -sighting.clarity):
            if not any(sighting.repeats(other) for other in distinct):
                distinct.append(sighting)
        owners = self._match(distinct, time)
        for index, sighting in enumerate(distinct):
            if index not in owners:
                owners[index] = Track(next(self._ids), self.shot, sighting, time, sighting.size, sighting.colours)
                self.current.append(owners[index])
            owners[index].add(sighting, time, picture_width)
        return list(owners.values())

    def _match(self, sightings: list[Sighting], time: float) -> dict[int, Track]:
        costs = [[min(track.cost(sighting, time), NO_MATCH) for track in self.current] for sighting in sightings]
        if not sightings or not self.current:
            return {}
        pairs = [(0, 0)]
        if len(sightings) + len(self.current) > 2:
            from scipy.optimize import linear_sum_assignment  # a third of a second to import

            pairs = list(zip(*linear_sum_assignment(costs), strict=True))
        return {int(row): self.current[column] for row, column in pairs if costs[row][column] < NO_MATCH}
