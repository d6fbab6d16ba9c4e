"""RTMPose as a detector. It cannot say whether a crop holds anybody, so BlazePose finds the people that it follows."""

import math
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

import numpy as np

from kinelift.arrays import Array, length
from kinelift.body import skeleton
from kinelift.body.keypoints import Keypoints
from kinelift.body.skeleton import HEAD, PELVIS, THORAX
from kinelift.errors import BadInputError
from kinelift.models.detectors import rtmpose
from kinelift.models.picture import MARGIN, Picture, Region
from kinelift.models.runtimes.pool import NetworkPool, then
from kinelift.worker.detect.detection import Detection, clothing, inside
from kinelift.worker.detect.protocol import CropDetector, Query, Searcher, Thresholds

HIDDEN = 0.25  # the score under which a point is a guess
PLAINEST = 5  # points, whose mean score is the clarity
UPRIGHT_WITHIN = math.radians(75)  # it learned on crops turned by up to 80 degrees, so only further leans are undone
CROWN, PADDING = 0.08, 0.04  # body heights above the ears, and around each point
_LONG_BONES = skeleton.indices("*_knee *_ankle *_elbow *_wrist spine thorax")


class RTMPoseDetector:
    thresholds = Thresholds(followed=0.5, rewound=0.62, regained=0.72, worth_recropping=0.42)

    def __init__(self, pool: NetworkPool, file: Path, finder: CropDetector) -> None:
        self._pool, self._network, self._finder = pool, rtmpose.network(file), finder
        assert self._network.crop
        self._shape, blank = self._network.crop, Picture.from_rgb(np.zeros((8, 8, 3), np.uint8))
        (points,) = pool.submit(self._network, (blank, blank.whole), urgent=False).result()
        if len(points) not in rtmpose.LAYOUT_BY_POINTS:
            raise BadInputError(f"{file} gives {len(points)} points. Use an RTMPose body network, with 17 or 26.")
        self.points, self._layout = len(points), rtmpose.LAYOUT_BY_POINTS[len(points)]

    def detect(self, picture: Picture, region: Region, urgent: bool) -> Future[Detection | None]:
        found = self._pool.submit(self._network, (picture, region), urgent)
        return then(found, lambda outputs: self._detection(outputs[0], picture, region))

    def detect_again(self, picture: Picture, person: Detection, urgent: bool) -> Future[Detection | None]:
        """Somebody whom another detector has found."""
        return self.detect(picture, self._crop(person.keypoints, person.size), urgent)

    def searcher(self) -> Searcher:
        search = self._finder.searcher()

        def find(query: Query) -> list[Detection]:
            looks = [self.detect_again(query.picture, person, query.urgent) for person in search(query)]
            return [found for look in looks if (found := look.result()) and found.clarity > self.thresholds.followed]

        return find

    def _detection(self, points: Array, picture: Picture, region: Region) -> Detection | None:
        pixels, scores = region.place(points[:, :2], self._shape), points[:, 2].clip(0.01, 1)
        everything = self._layout.to_keypoints(np.column_stack([pixels, scores]))
        keypoints = everything.only(inside(everything.xy, picture) & (everything.confidence > HIDDEN))
        if not keypoints.is_a_body or (size := _height(keypoints)) <= self.thresholds.least_side:
            return None
        clarity = float(np.sort(everything.confidence[[*skeleton.LIMBS, skeleton.NECK]])[-PLAINEST:].mean())
        colours = clothing(everything.xy[THORAX], everything.xy[PELVIS], picture)
        detection = replace(Detection.of(keypoints), size=size, clarity=clarity, colours=colours)
        return replace(detection, region=self._crop(keypoints, size))

    def _crop(self, keypoints: Keypoints, size: float) -> Region:
        """The box around the points with a margin, as RTMPose was trained on."""
        angle, points = 0.0, keypoints.xy[keypoints.seen]
        if keypoints.seen[[PELVIS, THORAX]].all():
            dx, dy = keypoints.xy[THORAX] - keypoints.xy[PELVIS]
            lean = math.atan2(dx, -dy)
            angle = math.copysign(min(max(abs(lean) - UPRIGHT_WITHIN, 0) * 3, abs(lean)), lean)
        axes = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        turned = points @ axes
        low, high = turned.min(0) - PADDING * size, turned.max(0) + PADDING * size
        if keypoints.seen[HEAD]:
            low[1] = min(low[1], (keypoints.xy[HEAD] @ axes)[1] - CROWN * size)
        (width, height), (x, y) = high - low, axes @ (low + high) / 2
        return Region(x, y, MARGIN * max(height, width * self._shape.height / self._shape.width), angle)


def _height(keypoints: Keypoints) -> float:
    """From the bones that are least foreshortened, or without any, from the shoulders and the head."""
    xy, seen = keypoints.xy[: skeleton.JOINTS], keypoints.seen
    heights = skeleton.bone_lengths(xy) * skeleton.STATURE / np.maximum(skeleton.BONE_LENGTHS, 1e-3)
    for bones in (_LONG_BONES, [*skeleton.SHOULDERS, skeleton.NECK]):
        if whole := [heights[bone] for bone in bones if seen[bone] and seen[skeleton.PARENTS[bone]]]:
            return float(np.percentile(whole, 70))
    return float(length(np.ptp(keypoints.xy[seen], axis=0)))
