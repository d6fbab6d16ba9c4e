"""Lifting one person on a stream, whose samples come one at a time."""

import math

import numpy as np

from kinelift.arrays import Array
from kinelift.body.keypoints import Keypoints
from kinelift.models.lifters import conventions, networks
from kinelift.worker.camera import Camera
from kinelift.worker.lift import features
from kinelift.worker.lift.estimates import Estimates, fuse
from kinelift.worker.lift.resampling import resample
from kinelift.worker.lift.windows import WindowLifter
from kinelift.worker.track import left_right
from kinelift.worker.track.selection import BRIDGE
from kinelift.worker.track.tracker import Track

REPAIRED = 2.0  # seconds of the past whose sides can still be mended
LOOK_AHEAD_SHARE = 0.75  # of the delay
KEEP_EVERY = 1 / 36  # seconds between the tokens that are kept, so that every frame at 30 fps is
FEATURE_SAMPLES = 20  # that a token's features are made from


class History:
    """A person's latest samples, with left and right mended."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self.times = seconds, np.empty(0)
        self._given = self._mended = np.empty(0)
        self._detected = np.empty(0, bool)  # or else carried by flow

    def extend(self, track: Track) -> None:
        """Take over the track's new samples."""
        if not track.samples:
            return
        times, opinions = track.take_samples()
        if not len(self.times) or times[0] - self.times[-1] > BRIDGE:
            self.times, self._detected = times[:0], self._detected[:0]
            self._given = self._mended = opinions.values[:0]
        kept = np.searchsorted(self.times, times[-1] - self._seconds)
        self.times = np.append(self.times[kept:], times)
        self._detected = np.append(self._detected[kept:], times <= track.detected_at)
        self._given = np.concatenate([self._given[kept:], opinions.values])
        settled = min(int(np.searchsorted(self.times, times[-1] - REPAIRED)), len(self._mended) - kept)
        if not self._detected[-1] and np.array_equal(self._mended[-1:], self._given[-len(times) - 1 : -len(times)]):
            settled, recent = len(self._mended) - kept, opinions  # flow goes on from a sample that needed no mending
        else:
            recent = left_right.repair(
                self.times[settled:], Keypoints(self._given[settled:]), track.size, self._detected[settled:]
            )
        self._mended = np.concatenate([self._mended[kept : kept + settled], recent.values])

    def at(self, times: Array) -> Keypoints:
        """(times, detectors) keypoints. After the last sample, nothing is seen."""
        return resample(self.times, Keypoints(self._mended), times).only((times < self.times[-1] + 1e-3)[:, None, None])


class WindowStream:
    """For any lifter: it runs a window that ends now."""

    def __init__(self, lifter: WindowLifter, history: History) -> None:
        self._lifter, self._history = lifter, history
        self._window: tuple[float, Estimates] | None = None

    def lift(self, time: float, now: float, camera: Camera) -> tuple[Estimates, float] | None:
        """Estimates, and the place of `time` among them. A window serves while it has most of the look-ahead."""
        card = self._lifter.card
        if not self._window or self._window[0] - time < LOOK_AHEAD_SHARE * (now - time) or time == now:
            count = min(int((now - self._history.times[0]) * card.rate + 1e-3) + 1, card.frames)
            by_detector = self._history.at(now + np.arange(1 - count, 1) / card.rate).values.swapaxes(0, 1)
            opinions = [self._lifter.latest(Keypoints(samples), camera) for samples in by_detector if samples.any()]
            if not opinions:
                return None
            self._window = now, fuse(opinions)
        end, estimates = self._window
        return estimates, max(len(estimates) - 1 - (end - time) * card.rate, 0)


class StepStream:
    """For a lifter with a `lookback`: each frame is one token, which attends to what was kept of earlier ones."""

    def __init__(self, lifter: WindowLifter, history: History) -> None:
        card = lifter.card
        self._lifter, self._history, self._network = lifter, history, lifter.network("step")
        self._gap = card.config["skip"] / card.rate  # seconds between the tokens of one set
        self._ages = np.arange(card.lookback, 0, -1) * self._gap
        self._times = np.full(math.ceil((card.lookback + 1) * self._gap / KEEP_EVERY), -np.inf)
        self._memories: dict[tuple[int, bool], Array] = {}  # by detector, and whether mirrored
        self._stepped = -math.inf

    def lift(self, time: float, now: float, camera: Camera) -> tuple[Estimates, float] | None:
        """Between frames that are far apart, it also steps through the resampled keypoints."""
        since = max(self._stepped, self._history.times[0] - self._gap, time - self._ages[0])
        for missing in range(round((time - since) / self._gap) - 1, 0, -1):
            self._step(time - missing * self._gap, camera)
        estimates = self._step(time, camera)
        return (estimates, 0) if estimates else None

    def _step(self, time: float, camera: Camera) -> Estimates | None:
        first, wanted = self._history.times[0], time - self._ages
        distances = np.abs(self._times - wanted[:, None])
        slots = distances.argmin(1)
        known = (distances.min(1) < self._gap * 0.6) & (self._times[slots] >= first)
        count = min(int((time - first) / self._gap + 1e-3) + 1, FEATURE_SAMPLES)
        by_detector = self._history.at(time - np.arange(count)[::-1] * self._gap).values.swapaxes(0, 1)
        oldest, opinions = int(self._times.argmin()), []
        keep = time - self._times.max() >= KEEP_EVERY
        for detector, samples in enumerate(by_detector):
            prepared = features.prepare(Keypoints(samples), camera, self._lifter.card, live_rate=1 / self._gap)
            token, outputs = prepared.features[-1:], []
            keep = keep and not token[0, 0, conventions.REPEAT]
            for mirrored in (False, True) if self._lifter.options.quality == "best" else (False,):
                memories = self._memory(detector, mirrored)
                given = conventions.mirror_features(token) if mirrored else token
                output, memory = self._lifter.pool.run_now(self._network, (given, memories[slots], known))
                outputs.append(conventions.mirror_output(output) if mirrored else output)
                if keep:
                    memories[oldest] = memory
            if samples.any():
                opinions.append(prepared.read(sum(outputs[1:], outputs[0]) / len(outputs), slice(-1, None)))
        self._stepped = time
        if keep:
            self._times[oldest] = time
        return fuse(opinions) if opinions else None

    def _memory(self, detector: int, mirrored: bool) -> Array:
        if (detector, mirrored) not in self._memories:
            shape = (len(self._times), *networks.memory_shape(self._lifter.card))
            self._memories[detector, mirrored] = np.zeros(shape, np.float32)
        return self._memories[detector, mirrored]


def open_stream(lifter: WindowLifter, history: History) -> WindowStream | StepStream:
    return StepStream(lifter, history) if lifter.live_method == "step" else WindowStream(lifter, history)
