"""What every detector gives: one person in one picture."""

from dataclasses import dataclass

import numpy as np

from kinelift.arrays import Array, length
from kinelift.body import skeleton
from kinelift.body.keypoints import Keypoints
from kinelift.models.picture import Picture, Region

CORE = skeleton.indices("*_hip *_shoulder *_knee neck head")
VAGUE = 0.75  # the clarity under which a detection may be a misreading
CLEARER = 0.1  # a difference in clarity that counts
# Distances in body heights: between two detections of one person, from a person to a misreading of some part of
# them, and what is assumed when two detections share no point.
SAME, WITHIN, UNKNOWN_GAP = 0.09, 0.35, 0.4
EDGE = 0.01  # of the picture's size: how far outside it a point still counts as seen


@dataclass(frozen=True)
class Detection:
    opinions: Keypoints  # (detectors,), in pixels. The first is that of the detector that follows the person
    centre: Array  # pixels
    size: float  # about the person's height in pixels, however they are posed
    clarity: float = 1.0  # from 0 to 1. A person in plain view has about 0.9; cars and chairs rarely reach 0.6
    colours: Array | None = None  # (3, 3): of the chest, the belly and the top of the legs
    region: Region | None = None  # where to look for them next

    @classmethod
    def of(cls, keypoints: Keypoints) -> "Detection":
        """From keypoints alone, of which at least one is seen."""
        points = keypoints.xy[: skeleton.JOINTS][keypoints.seen[: skeleton.JOINTS]]
        centre = points.mean(0)
        return cls(keypoints[None], centre, max(4 * float(length(points - centre).mean()), 1))

    @property
    def keypoints(self) -> Keypoints:
        return self.opinions[0]

    def gap(self, other: Keypoints, shift: Array | float = 0.0) -> float:
        """The mean distance to another's trunk, head and knees, in body heights."""
        ours = self.keypoints
        both = (ours.seen & other.seen)[CORE]
        if not both.any():
            return UNKNOWN_GAP
        return float(length((ours.xy - other.xy - shift)[CORE][both]).mean()) / self.size

    def same_as(self, other: Keypoints) -> bool:
        return min(self.gap(other), self.gap(other.swapped())) < SAME

    def repeats(self, other: "Detection") -> bool:
        """Whether this is the other's person again, or a vague misreading of some part of them."""
        if self.clarity > other.clarity + CLEARER:
            return False
        within = float(length(self.centre - other.centre)) < WITHIN * max(self.size, other.size)
        return self.same_as(other.keypoints) or (within and self.clarity < min(VAGUE, other.clarity - CLEARER))


def inside(pixels: Array, picture: Picture) -> Array:
    """Which of (points, 2) pixels are in the picture. Detectors only guess the others."""
    return np.asarray((np.abs(pixels / [picture.width, picture.height] - 0.5) <= 0.5 + EDGE).all(-1))


def clothing(shoulders: Array, hips: Array, picture: Picture) -> Array:
    """`Detection.colours`, from the midpoints of the shoulders and of the hips."""
    (dx, dy), (x, y) = ((hips - shoulders) / 9).tolist(), shoulders.tolist()
    strip = picture.sample(np.array([[dy / 2, dx, x - dy], [-dx / 2, dy, y + dx], [0, 0, 1]]), 4, 12)
    return np.asarray(strip.reshape(3, 16, 3).mean(1))
