"""The height of what people stand on. It changes only where somebody steps up or down."""

import math
from dataclasses import dataclass

import numpy as np

from kinelift.arrays import Array, runs

# A tread is on a known level if it is within this many metres of it, as seen from the treads before: at once, for
# each second since the last, for each metre from it, and at the most.
NEAR, NEAR_PER_SECOND, NEAR_PER_METRE = 0.085, 0.15, 0.06
FARTHEST, FARTHEST_PER_HEIGHT = 0.16, 0.1  # the second is of the camera's height, since people's own is unknown
ON_THE_FLOOR = 0.07  # metres from the floor as the camera sees it, within which no chain of steps is believed
LOWEST_STEP = 0.13  # metres: a level that is nearer the floor is a foot in the wrong place
BRIEF = 0.15  # seconds of a tread, under which it must be twice as far off to be on another level
TRUST = 0.5  # of each tread, in what the picture's heights are off by
LONGEST_TREAD = 1.0  # seconds, after which it counts as another
JUST_UNDER, LITTLE_USED = 0.25, 0.2  # metres, and the share of the other's time
STAYED = 0.3  # seconds on a level that make it the floor, if it is the lowest


@dataclass
class Tread:
    """One point of a body bearing weight for a while."""

    point: int
    frames: slice
    time: float  # of its start
    seconds: float
    place: Array  # (3,)
    level: float = 0.0


def treads(times: Array, places: Array, support: Array) -> list[Tread]:
    """In their order, from (frames, points, 3) places."""
    found = []
    for point, bears in enumerate(support.T > 0.5):
        for run in runs(bears):
            for part in np.array_split(run, min(math.ceil(np.ptp(times[run]) / LONGEST_TREAD + 1e-6), len(run))):
                span, (first, last) = slice(part[0], part[-1] + 1), times[part[[0, -1]]]
                found.append(Tread(point, span, first, last - first + 1 / 30, places[span, point].mean(0)))
    return sorted(found, key=lambda tread: tread.time)


def usual_height(everybodys: list[Tread]) -> float:
    heights, seconds = np.array([(tread.place[1], tread.seconds) for tread in everybodys]).T
    order = np.argsort(heights)
    return float(heights[order[np.searchsorted(seconds[order].cumsum(), seconds.sum() / 2)]])


def lowest_level(everybodys: list[Tread]) -> float:
    """That anybody stays on. One that is little used, just under a busy one, is a foot in the wrong place."""
    levels, which = np.unique([tread.level for tread in everybodys], return_inverse=True)
    seconds = np.bincount(which, [tread.seconds for tread in everybodys])
    for level, stay in zip(levels.tolist(), seconds, strict=True):
        just_above = (levels > level) & (levels < level + JUST_UNDER)
        if stay >= STAYED and stay > LITTLE_USED * seconds[just_above].sum():
            return float(level)
    return float(levels[seconds.argmax()])


class Levels:
    """One person's, a tread at a time. Heights in the picture drift, so each is judged by those just before."""

    def __init__(self) -> None:
        self._known, self.error = [0.0], 0.0  # the latest levels; and what the picture's heights are too high by
        self._last: Tread | None = None

    def settle(self, tread: Tread, floor: float) -> None:
        """Sets its `level`, above a floor that has that height from the camera."""
        height, near = float(tread.place[1]) - floor, FARTHEST + FARTHEST_PER_HEIGHT * abs(floor)
        if last := self._last:
            gap = max(tread.time - last.time - last.seconds, 0)
            apart = math.dist(tread.place[::2], last.place[::2])
            near = min(NEAR + NEAR_PER_SECOND * gap + NEAR_PER_METRE * apart, near)
        level = min((0.0, *self._known), key=lambda known: abs(height - self.error - known))
        if abs(height - self.error - level) > near * (2 if tread.seconds < BRIEF else 1):
            raised = abs(height) > ON_THE_FLOOR and abs(height - self.error) > LOWEST_STEP
            level = height - self.error if raised else 0.0
        self.error += (height - level - self.error) * (TRUST if last else 1)
        tread.level, self._last, self._known = level, tread, [*self._known[-7:], level]

    def lower_floor(self, drop: float) -> None:
        """The floor is now at what was that level."""
        self._known = [known - drop for known in (0.0, *self._known)]
