"""The whole path for one clip: decode, detect, track, and then `assembly`."""

import math
from collections.abc import Callable
from typing import IO

import numpy as np

from kinelift.inputs import keypoint_json
from kinelift.inputs.keypoint_json import KeypointSequence
from kinelift.options import Options
from kinelift.poses import PoseSequence
from kinelift.worker import footage
from kinelift.worker.assembly import Frames, assemble
from kinelift.worker.decode.video import Video
from kinelift.worker.detect.detection import Detection
from kinelift.worker.engine import Engine
from kinelift.worker.shelf import Shelf
from kinelift.worker.track.selection import select
from kinelift.worker.track.tracker import Tracker, lone_track

Progress = Callable[[float], None]  # gets the share done, and may raise to stop the job
DETECTION_SHARE, TRACKING_SHARE = 0.95, 0.5  # of the time, for video and for keypoints
HALF_WAY = 30  # seconds into a clip of unknown length, at which it counts as half done


def lift(file: IO[bytes], options: Options, engine: Engine, progress: Progress = lambda _: None) -> PoseSequence:
    """A video, an image or keypoint JSON."""
    if keypoint_json.looks_like_json(file):
        return lift_keypoints(keypoint_json.read(file, options, engine.settings), options, engine, progress)
    lifter, video = engine.lifter(options), Video(file, options, engine.settings)
    span = min(video.duration, options.end or math.inf) - options.start

    def report(seconds: float) -> None:
        progress(DETECTION_SHARE * (min(seconds / span, 1) if span > 0 else seconds / (seconds + HALF_WAY)))

    with Shelf() as shelf:
        tracker, frames = footage.follow(video, options, engine, shelf, report)
        tracks = select(tracker.gone + tracker.current, frames.times, options.max_people, shelf, trusted=False)
        poses = assemble(tracks, frames, lifter, shelf, lambda: progress(DETECTION_SHARE))
    poses.header.warnings = video.warnings + engine.shortcomings(options)
    return poses


def lift_keypoints(
    given: KeypointSequence, options: Options, engine: Engine, progress: Progress = lambda _: None
) -> PoseSequence:
    tracker = Tracker()
    if not given.alone:
        numbers, starts = np.unique(given.frames, return_index=True)
        for frame, start, stop in zip(numbers, starts, [*starts[1:], len(given.frames)], strict=False):
            detections = [Detection.of(given.keypoints[row]) for row in range(start, stop)]
            tracker.update(float(given.times[frame]), detections, given.width)
            progress(TRACKING_SHARE * frame / len(given.times))
    elif len(given.frames):
        tracker.current = [lone_track(given.times[given.frames], given.keypoints)]
    frames = Frames(given.width, given.height, given.times, given.first_index, [0])
    with Shelf() as shelf:
        tracks = select(tracker.gone + tracker.current, given.times, options.max_people, shelf, trusted=True)
        return assemble(tracks, frames, engine.lifter(options), shelf, lambda: progress(TRACKING_SHARE))
