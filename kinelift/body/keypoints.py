"""A person's 2D keypoints, in the one layout that every detector's is converted to."""

from dataclasses import dataclass
from typing import Any

from kinelift.arrays import AnyArray, namespace
from kinelift.body import skeleton

# The skeleton's joints, then the ears. Detectors see neither the neck nor the crown, so the nose stands in the
# neck's place and the ears' midpoint in the head's.
NAMES = [*skeleton.JOINT_NAMES, "left_ear", "right_ear"]
POINTS = len(NAMES)
EARS = [NAMES.index("left_ear"), NAMES.index("right_ear")]
MIRROR = [*skeleton.MIRROR, *reversed(EARS)]
CHANNELS = 5
FEWEST_POINTS = 3  # that make a body


@dataclass(frozen=True)
class Keypoints:
    """Keypoints with any leading axes, on numpy or torch. The fields are views, and all 0 where a point is unseen."""

    values: AnyArray  # (..., 23, 5): the fields below, side by side, so that they are interpolated together

    def __post_init__(self) -> None:
        if self.values.shape[-2:] != (POINTS, CHANNELS):
            raise ValueError(f"Keypoints have the shape (..., {POINTS}, {CHANNELS}), not {tuple(self.values.shape)}.")

    @classmethod
    def of(cls, xy: AnyArray, confidence: AnyArray, depth: AnyArray, peak: AnyArray) -> "Keypoints":
        xp = namespace(xy)
        return cls(xp.concatenate([xy, xp.stack([confidence, depth, peak], -1)], -1)).only(confidence > 0)

    @property
    def xy(self) -> AnyArray:
        """(..., 23, 2) pixels from the picture's top left corner, or rays at depth 1."""
        return self.values[..., :2]

    @property
    def confidence(self) -> AnyArray:
        """From 0 to 1."""
        return self.values[..., 2]

    @property
    def depth(self) -> AnyArray:
        """Metres behind the hips, or 0 from a detector that has no depth."""
        return self.values[..., 3]

    @property
    def peak(self) -> AnyArray:
        """The height of the point's heatmap from 0 to 1, or 0 from a detector whose confidence is all it says."""
        return self.values[..., 4]

    @property
    def seen(self) -> AnyArray:
        return self.confidence > 0

    @property
    def is_a_body(self) -> AnyArray:
        """Whether enough is seen to lift."""
        return self.seen.sum(-1) >= FEWEST_POINTS

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: Any) -> "Keypoints":
        """Indexes the leading axes."""
        return Keypoints(self.values[index])

    def only(self, kept: AnyArray) -> "Keypoints":
        """A copy in which just the points flagged in (..., 23 or 1) are still seen."""
        return Keypoints(self.values * kept[..., None])

    def at(self, xy: AnyArray) -> "Keypoints":
        """A copy at other positions."""
        moved = Keypoints(self.values * 1)
        moved.xy[:] = xy * self.seen[..., None]
        return moved

    def swapped(self) -> "Keypoints":
        """A copy with the names left and right exchanged."""
        return Keypoints(self.values[..., MIRROR, :])
