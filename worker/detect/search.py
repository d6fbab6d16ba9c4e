"""Finding people who are not being followed yet.

The person detector looks for faces in 224 pixels, so alone it misses people who are small, turned away or upside
down. It gets tiles, turned views and close-ups of whatever moves, and the landmark network checks each find.
"""

import itertools
import math
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import Protocol

import numpy as np

from kinelift.models.detectors.blazepose import Candidate
from kinelift.models.picture import Picture, Region
from kinelift.worker.detect.detection import WITHIN, Detection
from kinelift.worker.detect.movement import Movement
from kinelift.worker.detect.protocol import Query, Thresholds

SIDE_PER_HEIGHT = 1.4  # of a person's crop
TILE_PER_HEIGHT = 1.5  # a tile that is smaller cannot hold the person
TILES_PER_SEARCH = 4
# A thorough search leaves a level with more tiles to the searches that take them in turn: once it has enough people;
# once it has somebody, or on a stream; and otherwise.
FEW_TILES, MANY_TILES, MOST_TILES = 6, 16, 48
MOST_CHECKS, RIVAL_CHECKS = 16, 2  # of candidates in one go, and once there are enough people
RECROPS = 2
FINE_ENOUGH = 1.2  # of the finest tile's side
TILE_SHRINK, TILE_STEP = 1.8, 0.6  # from one level to the next, and between neighbours, in sides


class Finder(Protocol):
    thresholds: Thresholds

    def candidates(self, picture: Picture, region: Region, urgent: bool) -> Future[list[Candidate]]: ...

    def detect(self, picture: Picture, region: Region, urgent: bool) -> Future[Detection | None]: ...


class Search:
    def __init__(self, finder: Finder) -> None:
        self._finder, self._limits = finder, finder.thresholds
        self._movement, self._turn = Movement(self._limits.smallest), 0
        self._stale = 0  # tiles looked at since anything moved

    def find(self, query: Query) -> list[Detection]:
        picture, everybody = query.picture, list(query.known)

        def least() -> float:
            sizes = sorted((detection.size for detection in everybody), reverse=True)
            return self._limits.rival * sizes[query.wanted - 1] if len(sizes) >= query.wanted else 0

        def look(tiles: list[Region], guesses: list[Region]) -> None:
            regions = self._candidates(query, tiles, guesses, everybody, least())
            for detection in self._confirmed(query, regions):
                if not any(detection.repeats(other) for other in everybody):
                    everybody.append(detection)

        moving = [
            area for area in self._movement.regions(picture, query.known) if area.side > SIDE_PER_HEIGHT * least()
        ]
        levels = list(_levels(picture, self._limits))
        self._stale = 0 if self._movement.changed else self._stale
        if self._stale > sum(map(len, levels)) and not query.thorough:
            return []  # every tile has been seen since anything moved
        look([picture.whole, *moving] if query.thorough or self._movement.changed else [], moving)
        if query.thorough:
            for level in levels:
                enough = len(everybody) >= query.wanted
                most = FEW_TILES if enough else MANY_TILES if everybody or query.urgent else MOST_TILES
                if level[0].side > TILE_PER_HEIGHT * least() and len(level) <= most and not (enough and level[0].angle):
                    look(level, [])
        else:
            tiles = [tile for level in levels for tile in level if tile.side > TILE_PER_HEIGHT * least()]
            count = min(TILES_PER_SEARCH, len(tiles)) if len(everybody) < query.wanted else 0
            look([tiles[(self._turn + i) % len(tiles)] for i in range(count)], [])
            self._turn += count
            self._stale += count or 1
        return everybody[len(query.known) :]

    def _candidates(
        self, query: Query, tiles: list[Region], guesses: list[Region], known: list[Detection], least: float
    ) -> list[Region]:
        """Where somebody new may be, the likeliest first."""
        looks = [self._finder.candidates(query.picture, tile, query.urgent) for tile in tiles]
        candidates = sorted(itertools.chain(*(look.result() for look in looks)), key=lambda found: -found.score)
        taken, regions = [detection.region for detection in known if detection.region], list[Region]()
        for region in [candidate.region for candidate in candidates] + guesses:
            new = not any(_alike(region, other, self._limits.taken) for other in taken + regions)
            if len(known) >= query.wanted:  # a rival who is partly behind somebody can wait
                new = new and all(math.dist(one.centre, (region.x, region.y)) > WITHIN * one.size for one in known)
            if new and region.side > max(least, self._limits.smallest / 2):
                regions.append(region)
        return regions[: RIVAL_CHECKS if len(known) >= query.wanted and not query.thorough else MOST_CHECKS]

    def _confirmed(self, query: Query, regions: list[Region]) -> Iterator[Detection]:
        """Crops as the network asks, until it asks for the same crop again."""
        limits, settled = self._limits, list[tuple[Detection, Region]]()
        for attempts_left in range(RECROPS, -1, -1):
            looks = [(region, self._finder.detect(query.picture, region, query.urgent)) for region in regions]
            regions = []
            for region, look in looks:
                found = look.result()
                if not (found and found.region and found.region.side > limits.smallest / 2):
                    continue
                if found.clarity <= limits.candidate:
                    continue
                if not attempts_left or found.clarity > limits.plain or _alike(region, found.region, limits.settled):
                    settled.append((found, found.region))
                else:
                    regions.append(found.region)
        for found, region in sorted(settled, key=lambda pair: -pair[0].clarity):
            if found.clarity > limits.plain or (
                found.clarity > limits.doubtful and self._seconded(query, found, region)
            ):
                yield found

    def _seconded(self, query: Query, found: Detection, region: Region) -> bool:
        """Whether the person detector, given the same upright close-up, sees the same person."""
        return any(
            other.score + found.clarity > self._limits.agreed and _alike(other.region, region, self._limits.seconded)
            for other in self._finder.candidates(query.picture, region, query.urgent).result()
        )


def _levels(picture: Picture, limits: Thresholds) -> Iterator[list[Region]]:
    """Overlapping tiles, each level about half the size of the last. The picture's other three turns are one too."""
    side, shorter = picture.whole.side, min(picture.width, picture.height)
    turned = [replace(picture.whole, angle=math.pi * turns / 2) for turns in (2, 1, 3)]
    finest = limits.smallest * limits.reach
    while side > FINE_ENOUGH * finest and shorter > limits.smallest / 2:
        side = max(shorter if side > 2 * shorter else side / TILE_SHRINK, finest)
        across, down = (_tile_centres(extent, side) for extent in (picture.width, picture.height))
        yield [Region(x, y, side) for y in down for x in across]
        if turned:
            yield turned
            turned = []
    if turned:
        yield turned


def _tile_centres(extent: float, side: float) -> list[float]:
    if extent <= side:
        return [extent / 2]
    count = math.ceil((extent - side) / (TILE_STEP * side)) + 1
    return list(np.linspace(side / 2, extent - side / 2, count).tolist())


def _alike(a: Region, b: Region, tolerance: float) -> bool:
    """A crop's size and turn may differ five times as much as its place."""
    shape = abs(math.log(a.side / (b.side + 1e-6))) + abs(a.turn_to(b)) / 2
    return math.hypot(a.x - b.x, a.y - b.y) < tolerance * b.side and shape < 5 * tolerance
