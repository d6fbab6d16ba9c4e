"""The camera's turn and zoom, from corners in the background that are followed from a keyframe."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from kinelift.arrays import Array, floats, length, unit
from kinelift.models.picture import Picture
from kinelift.worker.camera import VIEW, Camera, fixed_view
from kinelift.worker.detect.detection import Detection

SIDE = 320  # pixels along the longer side of the picture that is worked on. Distances below are in these
# Seconds between the frames that are looked at, while it is still and while it moves. A clip's others are filled in.
CLIP_STEPS, STREAM_STEPS = (0.26, 0.06), (0.19, 0.028)
CORNERS = {"maxCorners": 70, "qualityLevel": 0.01, "minDistance": 14}
LUCAS_KANADE = {"winSize": (11, 11), "maxLevel": 3, "flags": cv2.OPTFLOW_USE_INITIAL_FLOW}
FEWEST = 8  # corners that say anything
OWN_SPACE = 0.22  # body heights around somebody's keypoints, which are not background
AT_REST, MOVED, AGREES = 0.35, 0.8, 1.0  # a corner's move; the background's; a corner's distance from the fit
STIRRING = 0.15  # its move since the last look, from which it counts as moving for a second
FAR, LEFT = 30, 0.55  # the background's move, and the share of the corners, at which a new keyframe is taken
NOISE, NOISE_PER_MOVE = 0.4, 0.025  # what a turn and a zoom may leave unexplained of a corner's move, without parallax
PARALLAX_PERCENTILE = 80  # of the corners
TURN_AS_PARALLAX = 0.02  # of a turn's rate, since travel past a far background looks like one
PARALLAX_SECONDS, ZOOM_SECONDS = 0.5, 0.1  # over which each follows its evidence


@dataclass
class Keyframe:
    image: Array
    corners: Array  # (corners, 2)
    latest: Array  # where they were last
    view: Array
    time: float


class CameraMotion:
    """One shot's. A camera counts as exactly fixed until the background plainly moves."""

    def __init__(self, camera: Camera, steps: tuple[float, float] = CLIP_STEPS) -> None:
        self.assumed, self._scale = camera, SIDE / max(camera.size)
        self._middle, self._focal = camera.middle * self._scale - 0.5, camera.focal * self._scale
        self._key: Keyframe | None = None
        self._times, self._views = list[float](), list[Array]()
        self._steps, self._stirred = steps, -math.inf
        self.view, self.moving = fixed_view(), False

    def see(self, time: float, picture: Picture, people: list[Detection]) -> None:
        elapsed = time - self._times[-1] if self._times else math.inf
        if elapsed < self._steps[bool(time - self._stirred < 1 or len(self._times) == 1)]:
            return
        image = self._small(picture)
        if not (self._key and self._follow(self._key, image, time, elapsed, people)):
            found = cv2.goodFeaturesToTrack(image, mask=self._background(image, people), **CORNERS)  # type: ignore[call-overload]
            corners = np.empty((0, 2), np.float32) if found is None else found[:, 0]
            self._key = Keyframe(image, corners, corners.copy(), self.view, time)
        self._times.append(time)
        self._views.append(self.view)

    def continue_from(self, earlier: "CameraMotion") -> None:
        """Take over the frames before. Their last is our first."""
        views, last = np.concatenate([*self._views, self.view]), earlier.view
        views["turn"], views["zoom"] = last["turn"] @ views["turn"], last["zoom"] * views["zoom"]
        if key := self._key:
            key.view = np.array(
                [(last["turn"][0] @ key.view["turn"][0], (last["zoom"] * key.view["zoom"])[0], 0)], VIEW
            )
        self._times, self._views, self.view = earlier._times + self._times, [*earlier._views, views[:-1]], views[-1:]
        self.assumed, self.moving = earlier.assumed, self.moving or earlier.moving

    def camera(self, times: Array) -> Camera:
        """With a view for each of these times, if it moved."""
        if not self.moving:
            return replace(self.assumed, moving=False)
        known = np.concatenate(self._views).view(np.float32).reshape(len(self._times), -1)
        views = floats(np.column_stack([np.interp(times, self._times, column) for column in known.T])).view(VIEW)[:, 0]
        left, _, right = np.linalg.svd(views["turn"])
        views["turn"] = left @ right
        return replace(self.assumed, moving=True, views=views)

    def _small(self, picture: Picture) -> Array:
        width, height = (max(round(side * self._scale), 1) for side in self.assumed.size)
        return cv2.pyrDown(picture.grey(np.diag([0.5 / self._scale] * 2 + [1]), 2 * width, 2 * height))

    def _background(self, image: Array, people: list[Detection]) -> Array:
        mask = np.full_like(image, 255)
        for person in people:
            points, margin = person.keypoints.xy[person.keypoints.seen], OWN_SPACE * person.size
            (left, top), (right, bottom) = (
                np.array([points.min(0) - margin, points.max(0) + margin]) * self._scale
            ).clip(0)
            mask[int(top) : int(bottom), int(left) : int(right)] = 0
        return mask

    def _follow(self, key: Keyframe, image: Array, time: float, elapsed: float, people: list[Detection]) -> bool:
        """Update the view. Returns whether the keyframe is still of use."""
        if len(key.corners) < FEWEST:
            return False
        now, found, _ = cv2.calcOpticalFlowPyrLK(key.image, image, key.corners, key.latest, **LUCAS_KANADE)  # type: ignore[call-overload]
        columns, rows = now.clip(0, np.subtract(image.shape[::-1], 1)).astype(int).T
        kept = (found[:, 0] > 0) & (self._background(image, people)[rows, columns] > 0)
        start, end = key.corners[kept], now[kept]
        resting = int((length(end - start) < AT_REST).sum())
        if len(start) < FEWEST:
            return False
        if resting > LEFT * len(start) and not self.moving:
            key.latest = key.corners.copy()
            return True
        fit, inliers = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=AGREES, refineIters=3)
        if fit is None or (agreeing := inliers[:, 0] > 0).sum() < max(FEWEST, 0 if self.moving else 1.5 * resting):
            self._stirred = time  # it may have moved too far to follow
            return False
        moved = float(np.median(length(end - start)[agreeing]))
        if moved > MOVED or self.moving:
            self._turn(key, start, end, agreeing, time, elapsed)
        latest = floats(key.corners @ fit[:, :2].T + fit[:, 2])
        if (moved > MOVED or self.moving) and length(latest - key.latest).mean() > STIRRING:
            self._stirred = time
        key.latest, self.moving = latest, self.moving or moved > MOVED
        return moved < FAR and agreeing.sum() > LEFT * len(key.corners)

    def _turn(self, key: Keyframe, start: Array, end: Array, agreeing: Array, time: float, elapsed: float) -> None:
        """With parallax, a background that grows or shrinks is the camera's travel, and no zoom."""
        (before,), (keyed,), since = self.view, key.view, max(time - key.time, PARALLAX_SECONDS)
        focal = self._focal * float(keyed["zoom"])
        start, end = (start - self._middle) / focal, (end - self._middle) / focal
        turn, growth = _turn_and_zoom(start[agreeing], end[agreeing])
        foreseen = np.column_stack([start, np.ones(len(start))]) @ turn
        misses = length(foreseen[:, :2] / foreseen[:, 2:] * growth - end) - NOISE_PER_MOVE * length(end - start)
        parallax = max(float(np.percentile(misses, PARALLAX_PERCENTILE)) - NOISE / focal, 0)
        if parallax:
            parallax, growth = parallax + abs(math.log(growth)), 1
        rate = (parallax + TURN_AS_PARALLAX * float(length(cv2.Rodrigues(turn)[0][:, 0]))) / since
        zoom = before["zoom"] + (keyed["zoom"] * growth - before["zoom"]) * min(elapsed / ZOOM_SECONDS, 1)
        rate = before["parallax"] + (rate - before["parallax"]) * min(elapsed / PARALLAX_SECONDS, 1)
        self.view = np.array([(keyed["turn"] @ turn, zoom, rate)], VIEW)


def _turn_and_zoom(start: Array, end: Array) -> tuple[Array, float]:
    """The turn that takes the later of (corners, 2) rays to the earlier, and how much the picture has grown."""
    earlier, growth = unit(np.column_stack([start, np.ones(len(start))])), 1.0
    for _ in range(3):
        later = unit(np.column_stack([end / growth, np.ones(len(end))]))
        growth *= math.sqrt(later.var(0).sum() / earlier.var(0).sum())
    left, _, right = np.linalg.svd(earlier.T @ later)
    return left @ np.diag([1, 1, np.sign(np.linalg.det(left @ right))]) @ right, growth
