"""BlazePose's two networks, and the arithmetic around them: where to crop, and what their outputs mean.

The constants are those of MediaPipe's pose graph. Positions are pixels from the picture's top left corner.
"""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kinelift.arrays import AnyArray, Array, counting, namespace
from kinelift.models.picture import CropShape, Region
from kinelift.models.runtimes import Network, Outputs

if TYPE_CHECKING:
    from torch import nn

PERSON_CROP, LANDMARK_CROP = CropShape(224, 224, black=True), CropShape(256, 256)
HIDDEN = 0.25  # visibility under which, on both sides at once, something else is in front


@dataclass(frozen=True)
class Candidate:
    """What the person detector takes for somebody."""

    score: float
    region: Region


@dataclass(frozen=True)
class Landmarks:
    """One person in one picture."""

    score: float  # that the crop holds a person at all
    points: Array  # (33, 5): x and y in pixels, visibility from 0 to 1, metres behind the hips, and the heatmap's peak
    region: Region  # where to crop for this person next


def person_network(file: Path) -> Network:
    return Network("person", "person detector", file, partial(_build, "person", file), PERSON_CROP, bf16=True)


def landmark_network(file: Path) -> Network:
    build = partial(_build, "landmarks", file)
    return Network("landmarks", "landmarks", file, build, LANDMARK_CROP, bf16=True, reduce=_without_heatmaps)


def _build(kind: str, file: Path) -> "nn.Module":
    from kinelift.models.detectors import blazepose_modules

    return blazepose_modules.read(kind, file)


def _without_heatmaps(
    landmarks: AnyArray, score: AnyArray, heatmaps: AnyArray, world: AnyArray
) -> tuple[AnyArray, ...]:
    return refine(landmarks, heatmaps), score, world


def read_candidates(outputs: Outputs, region: Region) -> list[Candidate]:
    """The person detector's (2254, 12) boxes and their scores, with overlapping ones averaged, best first."""
    boxes, logits = outputs
    kept = np.flatnonzero(logits.ravel() > 0)
    kept = kept[np.argsort(-logits.ravel()[kept])]
    scores, rows = _sigmoid(logits.ravel()[kept]), boxes[kept].reshape(-1, 6, 2)
    faces, sizes, alignment = rows[:, 0] + _anchors()[kept], rows[:, 1], rows[:, 2:4] + _anchors()[kept, None]
    low, high, areas = faces - sizes / 2, faces + sizes / 2, sizes.prod(1)
    found, left = [], np.ones(len(kept), bool)
    for best in range(len(kept)):
        if left[best]:
            shared = (np.minimum(high, high[best]) - np.maximum(low, low[best])).clip(0).prod(1)
            same = left & (shared > 0.3 * (areas + areas[best] - shared))
            same[best] = True
            left &= ~same
            hips, above_head = region.place(np.average(alignment[same], 0, scores[same]), PERSON_CROP)
            found.append(Candidate(float(scores[best]), Region.around(hips, above_head)))
    return found


def read_landmarks(outputs: Outputs, region: Region) -> Landmarks:
    """The landmark network's (39, 6) refined landmarks, score and (39, 3) world landmarks."""
    landmarks, score, world = outputs
    pixels = region.place(landmarks[:35, :2], LANDMARK_CROP)
    points = np.column_stack([pixels[:33], _sigmoid(landmarks[:33, 3]), world[:33, 2], landmarks[:33, 5]]).astype(
        np.float32
    )
    return Landmarks(float(score.item()), points, Region.around(pixels[33], pixels[34]))


def refine(landmarks: AnyArray, heatmaps: AnyArray) -> AnyArray:
    """Move each of (batch, 39, 5) landmarks to the centre of the heat in the 7x7 cells around it, if any is hot.

    The peak of that heat is added as a sixth channel.
    """
    xp, (batch, side, _, count) = namespace(landmarks), heatmaps.shape
    rows, offsets, kinds = (counting(n, landmarks) for n in (batch, 7, count))
    near = xp.floor(landmarks[..., :2, None] * (side / LANDMARK_CROP.width)) + (offsets - 3)
    inside, cells = (near >= 0) & (near < side), xp.asarray(near.clip(0, side - 1), dtype=xp.int64)
    logits = heatmaps[rows[:, None, None, None], cells[:, :, 1, :, None], cells[:, :, 0, None], kinds[:, None, None]]
    heat = _sigmoid(xp.asarray(logits, dtype=xp.float32)) * (inside[:, :, 1, :, None] & inside[:, :, 0, None])
    centres = (xp.stack([heat.sum(2), heat.sum(3)], 2) * near).sum(3) / (heat.sum((2, 3))[..., None] + 1e-9)
    peak = (xp.amax(heat, (2, 3)) * inside[..., 3].all(2))[..., None]
    points = xp.where(peak >= 0.5, centres * (LANDMARK_CROP.width / side), landmarks[..., :2])
    return xp.concatenate([points, landmarks[..., 2:], peak], -1)


def _sigmoid(logits: AnyArray) -> AnyArray:
    return 0.5 + 0.5 * namespace(logits).tanh(logits / 2)


@cache
def _anchors() -> Array:
    grids = []
    for stride, per_cell in ((8, 2), (16, 2), (32, 6)):
        centres = np.arange(stride / 2, PERSON_CROP.width, stride)
        grids.append(np.stack(np.meshgrid(centres, centres), -1).reshape(-1, 2).repeat(per_cell, 0))
    return np.concatenate(grids)
