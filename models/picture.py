"""A decoded frame as the decoder left it, and crops of it. Only the crop is ever turned or converted to RGB."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from kinelift.arrays import Array

MARGIN = 1.25  # a crop's side over the diameter of the circle around the body
GRID, GRID_SAMPLES = 12, 8  # patches across a thumbnail, and samples across each
MIRROR = np.array([[-1.0, 0, 1], [0, 1, 0], [0, 0, 1]])  # as `Picture.to_planes`
# Positions count from a picture's corner, but OpenCV counts from the centre of its first pixel.
_TO_CORNER = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
_TO_CENTRE = np.linalg.inv(_TO_CORNER)


@dataclass(frozen=True)
class CropShape:
    width: int
    height: int
    black: bool = False  # beyond the picture; otherwise its edge is repeated


@dataclass(frozen=True)
class Region:
    """A square of the picture, turned clockwise by `angle` radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0

    @classmethod
    def around(cls, hips: Array, above_head: Array) -> "Region":
        """The upright crop of a body, from the two alignment points that both networks give."""
        dx, dy = (above_head - hips).tolist()
        return cls(float(hips[0]), float(hips[1]), 2 * MARGIN * math.hypot(dx, dy), math.atan2(dx, -dy))

    def matrix(self, shape: CropShape) -> Array:
        """The 3x3 map from a crop to the picture. The crop is as tall as the square, and shares its centre."""
        scale = self.side / shape.height
        cos, sin = scale * math.cos(self.angle), scale * math.sin(self.angle)
        left = self.x - (cos * shape.width - sin * shape.height) / 2
        top = self.y - (sin * shape.width + cos * shape.height) / 2
        return np.array([[cos, -sin, left], [sin, cos, top], [0, 0, 1]])

    def place(self, points: Array, shape: CropShape) -> Array:
        """(..., 2) points of a crop, in the picture."""
        matrix = self.matrix(shape)
        return np.asarray(points @ matrix[:2, :2].T + matrix[:2, 2])

    def turn_to(self, other: "Region") -> float:
        return math.remainder(other.angle - self.angle, math.tau)


@dataclass(frozen=True)
class Picture:
    planes: tuple[Array, ...]  # one (height, width, 3) plane, or Y, U and V planes of any subsampling
    width: int  # upright, in square pixels
    height: int
    to_planes: Array = field(default_factory=lambda: np.eye(3))  # upright to stored, both in shares of the size
    to_rgb: Array | None = None  # (3, 4), unless the levels are RGB already
    tones: Array | None = None  # 256 levels that map high dynamic range to an ordinary picture

    @classmethod
    def from_rgb(cls, rgb: Array) -> "Picture":
        return cls((rgb,), rgb.shape[1], rgb.shape[0])

    @property
    def whole(self) -> Region:
        return Region(self.width / 2, self.height / 2, max(self.width, self.height))

    @cached_property
    def thumbnail(self) -> Array:
        """The mean levels of a grid of patches, as they are stored."""
        levels = cv2.resize(self.planes[0], (GRID * GRID_SAMPLES,) * 2, interpolation=cv2.INTER_NEAREST)
        return np.asarray(cv2.resize(levels, (GRID, GRID), interpolation=cv2.INTER_AREA).reshape(GRID**2, -1).mean(1))

    def resized(self, width: int, height: int) -> "Picture":
        """The same planes under another size, for recordings whose resolution changes part way."""
        return self if (width, height) == (self.width, self.height) else replace(self, width=width, height=height)

    def shares(self, matrix: Array) -> Array:
        """A 3x3 map into the upright picture, continued into shares of the stored planes' size."""
        return np.asarray(self.to_planes @ (matrix / [[self.width], [self.height], [1]]))

    def crop(self, region: Region, shape: CropShape) -> Array:
        """(height, width, 3) RGB bytes."""
        return self.sample(region.matrix(shape), shape.width, shape.height, shape.black)

    def rgb(self, scale: float = 1.0) -> Array:
        """The whole upright picture."""
        width, height = (max(round(side * scale), 1) for side in (self.width, self.height))
        return self.sample(np.diag([self.width / width, self.height / height, 1]), width, height)

    def sample(self, matrix: Array, width: int, height: int, black: bool = False) -> Array:
        """An RGB image whose positions `matrix` maps into the upright picture."""
        shares = self.shares(matrix) @ _TO_CORNER
        parts = [
            _warped(plane, shares, (width, height), level if black else None)
            for plane, level in zip(self.planes, (0, 128, 128), strict=False)
        ]
        rgb = parts[0] if self.to_rgb is None else cv2.transform(cv2.merge(parts), self.to_rgb)
        return rgb if self.tones is None else cv2.LUT(rgb, self.tones)

    def grey(self, matrix: Array, width: int, height: int) -> Array:
        """The same in luma, or in green."""
        plane, shares = self.planes[0], self.shares(matrix) @ _TO_CORNER
        if plane.ndim == 3:
            plane, shares = _green_part(plane, shares, width, height)
        return _warped(plane, shares, (width, height), None)


def _green_part(plane: Array, shares: Array, width: int, height: int) -> tuple[Array, Array]:
    """What a sample needs of the middle channel, and the map into that. Warping all three takes thrice as long."""
    (a, b, c), (d, e, f) = shares[:2].tolist()
    spans = []
    for across, down, start, extent in ((a, b, c, plane.shape[1]), (d, e, f, plane.shape[0])):
        low, high = (start + ends(across * width, 0) + ends(down * height, 0) for ends in (min, max))
        first = min(max(int(low * extent) - 2, 0), extent - 1)
        spans.append((first, min(max(int(high * extent) + 2, first + 1), extent), extent))
    (left, right, _), (top, bottom, _) = spans
    rows = [(shares[i] * extent - [0, 0, first]) / (end - first) for i, (first, end, extent) in enumerate(spans)]
    return cv2.extractChannel(plane[top:bottom, left:right], 1), np.array([*rows, shares[2]])


def _warped(plane: Array, shares: Array, size: tuple[int, int], outside: int | None) -> Array:
    """Beyond the plane is the level `outside`, or else its edge."""
    matrix = (_TO_CENTRE @ (shares * [[plane.shape[1]], [plane.shape[0]], [1]]))[:2]
    border = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(plane, matrix, size, flags=flags, borderMode=border, borderValue=outside or 0)


Crop = tuple[Picture, Region]
