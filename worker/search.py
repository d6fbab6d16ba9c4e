"""Finding people who are not being followed yet.

The person detector looks for faces in 224 pixels, so alone it misses people who are small, turned away or upside
down. It gets tiles, turned views and close-ups of whatever moves, and the landmark network checks each find.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from kinelift.arrays import Array
from kinelift.models.blazepose import Pose, Region
from kinelift.models.picture import Picture
from kinelift.worker.detector import to_slots
from kinelift.worker.engine import Engine
from kinelift.worker.people import Sighting

SMALLEST = 80  # pixels: the height of the smallest person looked for
REACH = 3.5  # the detector finds people down to a tile's side over this
TILES_PER_SEARCH = 4
MANY_TILES = 40  # live, or once somebody is found, a level with more is left to the searches that take tiles in turn
MOST_CHECKS = 16  # of candidates, in one go
THUMBNAIL = 192
PLAIN = 0.85  # the clarity that needs no second opinion
AGREED = 1.38  # clarity and the person detector's score, together


class Search:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._turn = engine, 0
        self._before: Array | None = None

    def find(self, picture: Picture, known: list[Sighting], wanted: int, thorough: bool, urgent: bool) -> list[Pose]:
        """People beyond the `known`. Once there are `wanted`, only rivals of about their size are looked for.

        A `thorough` search goes through every tile, from large to small. Others take the next few in turn.
        """
        found: list[Pose] = []
        everybody = list(known)

        def least() -> float:
            sizes = sorted((sighting.size for sighting in everybody), reverse=True)
            return 0.7 * sizes[wanted - 1] if len(sizes) >= wanted else 0

        def look(tiles: list[Region], guesses: list[Region]) -> None:
            for pose in self._examine(picture, tiles, guesses, everybody, least(), urgent):
                sighting = Sighting.of(to_slots(pose.points, picture), pose.clarity, region=pose.region)
                if not any(sighting.repeats(other) for other in everybody):
                    found.append(pose)
                    everybody.append(sighting)

        moving = [region for region in self._moving(picture, known) if region.side > 1.4 * least()]
        look([picture.whole, *moving], moving)
        if thorough:
            for level in _levels(picture):
                worthwhile = level[0].side > 1.5 * least() and (len(level) <= MANY_TILES or not (everybody or urgent))
                if worthwhile and (len(everybody) < wanted or not level[0].angle):
                    look(level, [])
        elif len(everybody) < wanted or least() * REACH < picture.whole.side:
            tiles = [tile for level in _levels(picture) for tile in level if tile.side > 1.5 * least()]
            count = min(TILES_PER_SEARCH if len(everybody) < wanted else 1, len(tiles))
            look([tiles[(self._turn + i) % len(tiles)] for i in range(count)], [])
            self._turn += count
        return found

    def _examine(
        self,
        picture: Picture,
        tiles: list[Region],
        guesses: list[Region],
        known: list[Sighting],
        least: float,
        urgent: bool,
    ) -> Iterator[Pose]:
        engine = self._engine
        looks = [engine.candidates(picture, tile, urgent) for tile in tiles]
        candidates = sorted(itertools.chain(*(look.result() for look in looks)), key=lambda found: -found.score)
        taken, regions = [sighting.region for sighting in known if sighting.region], []
        for region in [candidate.region for candidate in candidates] + guesses:
            if region.side > max(least, SMALLEST / 2) and not any(_alike(region, other, 0.12) for other in taken):
                taken.append(region)
                regions.append(region)
        regions, settled = regions[:MOST_CHECKS], []
        for last in (False, False, True):  # crop as the network asks, until it asks for the same crop again
            poses = [pose.result() for pose in [engine.pose(picture, region, urgent) for region in regions]]
            again = []
            for region, pose in zip(regions, poses, strict=True):
                if pose.score > 0.5 and pose.clarity > 0.4 and pose.region.side > SMALLEST / 2:
                    if last or pose.clarity > PLAIN or _alike(region, pose.region, 0.05):
                        settled.append(pose)
                    else:
                        again.append(pose.region)
            regions = again
        for pose in sorted(settled, key=lambda pose: -pose.clarity):
            if pose.clarity > PLAIN or (pose.clarity > 0.5 and self._seconded(picture, pose, urgent)):
                yield pose

    def _seconded(self, picture: Picture, pose: Pose, urgent: bool) -> bool:
        """Whether the person detector, given the same upright close-up, sees the same person."""
        candidates = self._engine.candidates(picture, pose.region, urgent).result()
        return any(c.score + pose.clarity > AGREED and _alike(c.region, pose.region, 0.15) for c in candidates)

    def _moving(self, picture: Picture, known: list[Sighting]) -> list[Region]:
        """Squares around the few largest patches that changed since the last search, away from known people."""
        scale = THUMBNAIL / picture.whole.side
        before, now = self._before, cv2.blur(cv2.cvtColor(picture.rgb(scale), cv2.COLOR_RGB2GRAY), (2, 2))
        self._before = now
        if before is None or before.shape != now.shape:
            return []
        changed = (cv2.absdiff(before, now) > 14).astype(np.uint8)
        if changed.mean() > 0.3:  # the camera moved
            return []
        _, _, patches, _ = cv2.connectedComponentsWithStats(cv2.dilate(changed, np.ones((5, 3), np.uint8)))
        regions = []
        for left, top, width, height, _ in sorted((patches[1:] / scale).tolist(), key=lambda patch: -patch[4]):
            x, y = left + width / 2, top + height / 2
            clear = all(abs(x - s.centre[0]) > 0.45 * s.size or abs(y - s.centre[1]) > 0.6 * s.size for s in known)
            if clear and max(width, height) > max(SMALLEST * 0.6, 8 / scale):
                regions.append(Region(x, y, 1.45 * max(width, height)))
        return regions[:2]


def _levels(picture: Picture) -> Iterator[list[Region]]:
    """Overlapping tiles, each level half the size of the last. The picture on its side and upside down is one too."""
    side, turned = picture.whole.side, [replace(picture.whole, angle=math.pi * turns / 2) for turns in (2, 1, 3)]
    while side > SMALLEST * REACH:
        side = (
            min(side / 1.9, min(picture.width, picture.height))
            if side > 2 * min(picture.width, picture.height)
            else side / 1.8
        )
        across, down = (
            np.linspace(side / 2, extent - side / 2, math.ceil((extent - side) / (0.6 * side)) + 1)
            if extent > side
            else [extent / 2]
            for extent in (picture.width, picture.height)
        )
        yield [Region(float(x), float(y), side) for y in down for x in across]
        if turned:
            yield turned
            turned = []
    if turned:
        yield turned


def _alike(a: Region, b: Region, tolerance: float) -> bool:
    turn = abs(math.remainder(a.angle - b.angle, math.tau))
    return (
        math.hypot(a.x - b.x, a.y - b.y) < tolerance * b.side
        and abs(math.log(a.side / (b.side + 1e-6))) + turn / 2 < 5 * tolerance
    )
