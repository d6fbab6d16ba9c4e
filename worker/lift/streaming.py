"""Lifting one person on a stream, whose samples come one at a time."""

import numpy as np

from kinelift.arrays import Array
from kinelift.body.keypoints import Keypoints
from kinelift.worker.camera import Camera
from kinelift.worker.lift.estimates import Estimates, fuse
from kinelift.worker.lift.resampling import resample
from kinelift.worker.lift.windows import WindowLifter
from kinelift.worker.track import left_right
from kinelift.worker.track.selection import BRIDGE
from kinelift.worker.track.tracker import Track

REPAIRED = 2.0  # seconds of the past whose sides can still be mended


class History:
    """A person's latest samples, with left and right mended."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self.times = seconds, np.empty(0)
        self._detected = self._mended = np.empty(0)

    def extend(self, track: Track) -> None:
        """Take over the track's new samples."""
        if not track.samples:
            return
        times, opinions = track.take_samples()
        if not len(self.times) or times[0] - self.times[-1] > BRIDGE:
            self.times, self._detected, self._mended = times[:0], opinions.values[:0], opinions.values[:0]
        kept = np.searchsorted(self.times, times[-1] - self._seconds)
        self.times = np.append(self.times[kept:], times)
        self._detected = np.concatenate([self._detected[kept:], opinions.values])
        settled = min(int(np.searchsorted(self.times, times[-1] - REPAIRED)), len(self._mended) - kept)
        recent = left_right.repair(self.times[settled:], Keypoints(self._detected[settled:]), track.size)
        self._mended = np.concatenate([self._mended[kept : kept + settled], recent.values])

    def at(self, times: Array) -> Keypoints:
        """(times, detectors) keypoints. After the last sample, nothing is seen."""
        return resample(self.times, Keypoints(self._mended), times).only((times < self.times[-1] + 1e-3)[:, None, None])


def lift_window(history: History, now: float, lifter: WindowLifter, camera: Camera, sequence: bool) -> Estimates | None:
    """From a window that ends now: all of it if `sequence`, and otherwise its last place."""
    card = lifter.card
    count = min(int((now - history.times[0]) * card.rate + 1e-3) + 1, card.frames)
    by_detector = history.at(now + np.arange(1 - count, 1) / card.rate).values.swapaxes(0, 1)
    opinions = [lifter.latest(Keypoints(samples), camera, sequence) for samples in by_detector if samples.any()]
    return fuse(opinions) if opinions else None
