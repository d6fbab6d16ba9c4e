"""A decoded frame as the decoder left it, and crops of it. Only the crop is ever turned or converted to RGB."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from kinelift.arrays import Array
from kinelift.models.blazepose import Region

# Positions count from a picture's corner, but OpenCV counts from the centre of its first pixel.
_TO_CORNER = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
_TO_CENTRE = np.linalg.inv(_TO_CORNER)


@dataclass(frozen=True)
class Picture:
    planes: tuple[Array, ...]  # one (height, width, 3) RGB plane, or Y, U and V planes of any subsampling
    width: int  # upright, in square pixels
    height: int
    to_planes: Array = field(default_factory=lambda: np.eye(3))  # upright to stored, both in shares of the size
    to_rgb: Array | None = None  # (3, 4), for Y, U and V
    tones: Array | None = None  # 256 levels that map high dynamic range to an ordinary picture

    @classmethod
    def from_rgb(cls, rgb: Array) -> "Picture":
        return cls((rgb,), rgb.shape[1], rgb.shape[0])

    @property
    def whole(self) -> Region:
        return Region(self.width / 2, self.height / 2, max(self.width, self.height))

    def resized(self, width: int, height: int) -> "Picture":
        """The same planes under another size, for recordings whose resolution changes part way."""
        return self if (width, height) == (self.width, self.height) else replace(self, width=width, height=height)

    def shares(self, matrix: Array) -> Array:
        """A 3x3 map into the upright picture, continued into shares of the stored planes' size."""
        return np.asarray(self.to_planes @ (matrix / [[self.width], [self.height], [1]]))

    def crop(self, region: Region, size: int, black: bool = False) -> Array:
        """(size, size, 3) RGB bytes. Beyond the picture they are `black`, or else repeat its edge."""
        return self.sample(region.matrix(size), size, size, black)

    def rgb(self, scale: float = 1.0) -> Array:
        """The whole upright picture."""
        width, height = (max(round(side * scale), 1) for side in (self.width, self.height))
        return self.sample(np.diag([self.width / width, self.height / height, 1]), width, height)

    def sample(self, matrix: Array, width: int, height: int, black: bool = False) -> Array:
        """An RGB image whose positions `matrix` maps into the upright picture."""
        shares = self.shares(matrix) @ _TO_CORNER
        parts = [
            cv2.warpAffine(
                plane,
                (_TO_CENTRE @ (shares * [[plane.shape[1]], [plane.shape[0]], [1]]))[:2],
                (width, height),
                flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                borderMode=cv2.BORDER_CONSTANT if black else cv2.BORDER_REPLICATE,
                borderValue=level,
            )
            for plane, level in zip(self.planes, (0, 128, 128), strict=False)
        ]
        rgb = parts[0] if self.to_rgb is None else cv2.transform(cv2.merge(parts), self.to_rgb)
        return rgb if self.tones is None else cv2.LUT(rgb, self.tones)


Crop = tuple[Picture, Region]
