"""From one person's 2D samples to a lifter's estimates: resampling, windows and blending."""

import functools
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from kinelift import skeleton
from kinelift.arrays import Array, floats, unit
from kinelift.errors import BadInputError
from kinelift.models import conventions, padding
from kinelift.options import Options
from kinelift.skeleton import JOINTS
from kinelift.worker.engine import Engine

LONGEST_STEP = 0.26  # seconds; within a longer gap, the lifter is shown nobody and fills in the motion itself
IN_FLIGHT = 16


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    fov: float | None  # if the user gave it

    @property
    def focal(self) -> float:
        share = conventions.USUAL_FOCAL if self.fov is None else 0.5 / math.tan(math.radians(self.fov) / 2)
        return share * max(self.width, self.height)

    @property
    def middle(self) -> Array:
        return np.array([self.width / 2, self.height / 2], np.float32)


@dataclass(frozen=True)
class Estimates:
    """What a lifter says of each sample, in one (samples, 97) array that can be blended and interpolated.

    Vectors are in the frame turned towards `centre`, and distances are for the assumed focal length.
    """

    table: Array

    @classmethod
    def of(
        cls, pose: Array, log_error: Array, up: Array, root: Array, contact: Array, log_zoom: Array, centre: Array
    ) -> "Estimates":
        return cls(
            np.concatenate(
                [pose.reshape(len(pose), -1), log_error, up, root, contact, log_zoom, centre], 1, dtype=np.float32
            )
        )

    pose = property(lambda self: self.table[:, :63].reshape(-1, JOINTS, 3))
    error = property(lambda self: np.exp(self.table[:, 63:84]) * conventions.USUAL_ERROR)
    up = property(lambda self: self.table[:, 84:87])
    root = property(lambda self: self.table[:, 87:90])
    contact = property(lambda self: self.table[:, 90:94].clip(0, 1))
    log_zoom = property(lambda self: self.table[:, 94])
    centre = property(lambda self: self.table[:, 95:97])


def resample(times: Array, slots: Array, at: Array) -> Array:
    """Slots at other times. A joint is seen there if it is at the nearer sample, and the two are close in time."""
    after = np.searchsorted(times, at).clip(0, len(times) - 1)
    before = (after - 1).clip(0)
    step = times[after] - times[before]
    share = ((at - times[before]) / (step + 1e-12)).clip(0, 1)
    near = (step <= LONGEST_STEP) | (np.minimum(share, 1 - share) * step < 0.02)
    a, b, share = slots[before], slots[after], share.astype(np.float32)[:, None]
    first, second = (a[..., 2] > 0) * (1 - share), (b[..., 2] > 0) * share
    total = first + second
    scale = (total >= 0.499) * near[:, None] / (total + 1e-9)
    return np.asarray(a * (first * scale)[..., None] + b * (second * scale)[..., None])


class Lifter:
    def __init__(self, engine: Engine, options: Options) -> None:
        self._engine, self._options, self.card = engine, options, engine.card(options.model)
        self.network = functools.cache(functools.partial(engine.lifter, options.model))  # by its method's name
        if options.head == "centre" and self.card.architecture != "gsformer":
            raise BadInputError(f"Only a G-SFormer has a centre-frame decoder, and {options.model!r} is none.")

    def whole(self, samples: Array, camera: Camera, check: Callable[[], None]) -> Estimates:
        """Every one of (samples, 21, 4) slots at the lifter's rate. `check` is called between windows."""
        count, frames, best = len(samples), self.card.frames, self._options.quality == "best"
        if self._options.head == "centre":
            windows = (self._window(samples, target - frames // 2, target) for target in range(count))
            return Estimates(np.concatenate(list(self._run("centre", windows, camera, check))))
        overhang = count - frames
        stride = frames // 4 if best else frames * 4 // 5
        starts = (
            np.linspace(0, overhang, math.ceil(overhang / stride) + 1).astype(int) if overhang > 0 else [overhang // 2]
        )
        windows = (self._window(samples, start, start + frames // 2) for start in starts)
        taper = np.sin(np.linspace(0.01, np.pi - 0.01, frames, dtype=np.float32))[:, None] ** 2
        total, weight = np.zeros((count, 97), np.float32), np.zeros((count, 1), np.float32)
        for start, table in zip(starts, self._run("forward", windows, camera, check), strict=True):
            shown = self._shown(start, count, start + frames // 2)
            by_nearness = np.argsort(np.abs(np.arange(frames) - frames // 2))  # padding shows some samples twice
            shown, first = np.unique(shown[by_nearness], return_index=True)
            total[shown] += (table * taper)[by_nearness[first]]
            weight[shown] += taper[by_nearness[first]]
        return Estimates(total / weight)

    def latest(self, samples: Array, camera: Camera, sequence: bool) -> Estimates:
        """A window that ends with the samples: all of it if `sequence`, and otherwise its last place."""
        window = self._window(samples, len(samples) - self.card.frames, len(samples) - 1)
        return Estimates(
            next(self._run("forward" if sequence else "newest", [window], camera, lambda: None, urgent=True))
        )

    def _shown(self, start: int, count: int, target: int) -> Array:
        places = np.arange(start, start + self.card.frames)
        return np.asarray(padding.fill(places, count, min(max(target, 0), count - 1), self._options.padding))

    def _window(self, samples: Array, start: int, target: int) -> Array:
        return samples[self._shown(start, len(samples), target)]

    def _run(
        self, method: str, windows: Iterable[Array], camera: Camera, check: Callable[[], None], urgent: bool = False
    ) -> Iterator[Array]:
        network, frames = self.network(method), self.card.frames
        places = {"forward": slice(None), "newest": slice(-1, None), "centre": slice(frames // 2, frames // 2 + 1)}[
            method
        ]
        flight: deque[tuple[list[Future[Array]], Callable[[Array], Estimates]]] = deque()

        def land() -> Array:
            (plain, *mirrored), read = flight.popleft()
            outputs = [plain.result(), *(conventions.mirror_output(output.result()) for output in mirrored)]
            return read(np.mean(outputs, 0)).table

        for window in windows:
            check()
            features, read = (_as_rays if self.card.convention == "rays" else _as_image)(window, camera, places)
            versions = [features[:, : self.card.joints]]
            if not urgent or self._options.quality == "best":
                versions.append(conventions.mirror_features(versions[0]))
            flight.append(([self._engine.lift(network, version, urgent) for version in versions], read))
            if len(flight) >= IN_FLIGHT:
                yield land()
        while flight:
            yield land()


def _rays(window: Array, camera: Camera) -> Array:
    scale = 1 / camera.focal
    offset = floats([*camera.middle * scale, 0, 0])
    return np.asarray(window * floats([scale, scale, 1, 1]) - offset)


def _as_rays(window: Array, camera: Camera, places: slice) -> tuple[Array, Callable[[Array], Estimates]]:
    features, view = conventions.ray_features(_rays(window, camera))

    def read(output: Array) -> Estimates:
        whole = output.mean(1)
        return Estimates.of(
            output[..., conventions.POSE],
            output[..., conventions.ERROR].clip(-4, 4),
            whole[:, conventions.UP],
            conventions.decode_root(whole[:, conventions.ROOT], view.size[places]),
            0.5 + 0.5 * np.tanh(whole[:, conventions.CONTACT] / 2),
            whole[:, conventions.ZOOM, None],
            view.centre[places],
        )

    return features, read


def _as_image(window: Array, camera: Camera, places: slice) -> tuple[Array, Callable[[Array], Estimates]]:
    """The papers' models give poses alone: the camera is taken as level, and feet that they lack are filled in."""

    def read(output: Array) -> Estimates:
        count, known = output.shape[:2]
        pose, log_error = np.zeros((count, JOINTS, 3), np.float32), np.zeros((count, JOINTS), np.float32)
        pose[:, :known], log_error[:, known:] = output[..., :3], 2
        down = floats([0, 1, 0])
        forward = unit(np.cross(down, pose[:, skeleton.HIPS[0]] - pose[:, skeleton.HIPS[1]]))
        for joint in range(known, JOINTS):
            reach = 0.155 if "toe" in skeleton.JOINT_NAMES[joint] else -0.05
            pose[:, joint] = pose[:, skeleton.PARENTS[joint]] + 0.05 * down + reach * forward
        rays = _rays(window[places, :known], camera)
        root, nothing = conventions.locate(pose[:, :known], rays[..., :2], rays[..., 2] > 0), np.zeros((count, 4))
        return Estimates.of(pose, log_error, nothing[:, :3] - down, root, nothing, nothing[:, :1], nothing[:, :2])

    return conventions.image_features(window, camera.width, camera.height), read
