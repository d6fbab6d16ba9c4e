"""The whole path for one clip: decode, detect, track, and then `assembly`."""

import contextlib
import math
from collections.abc import Callable
from typing import IO

import numpy as np

from kinelift.inputs import keypoint_json
from kinelift.inputs.keypoint_json import KeypointSequence
from kinelift.options import Options
from kinelift.poses import PoseSequence
from kinelift.worker.assembly import Frames, assemble
from kinelift.worker.decode.read_ahead import read_ahead
from kinelift.worker.decode.video import Video
from kinelift.worker.detect.detection import Detection
from kinelift.worker.engine import Engine
from kinelift.worker.track.selection import select
from kinelift.worker.track.tracker import Tracker, lone_track

Progress = Callable[[float], None]  # gets the share done, and may raise to stop the job
DETECTION_SHARE, TRACKING_SHARE = 0.95, 0.5  # of the time, for video and for keypoints
HALF_WAY = 30  # seconds into a clip of unknown length, at which it counts as half done


def lift(file: IO[bytes], options: Options, engine: Engine, progress: Progress = lambda _: None) -> PoseSequence:
    """A video, an image or keypoint JSON."""
    if keypoint_json.looks_like_json(file):
        return lift_keypoints(keypoint_json.read(file, options, engine.settings), options, engine, progress)
    lifter, tracker, times, shot_starts, done = engine.lifter(options), Tracker(), list[float](), [0], 0.0
    with (
        Video(file, options, engine.settings, threads=min(max(engine.cores // 2, 1), 4)) as video,
        contextlib.closing(engine.follower(tracker, options, live=False)) as follower,
        read_ahead(video) as pictures,
    ):
        span = min(video.duration, options.end or math.inf) - options.start
        for timed in pictures:
            if not times:
                first_index, width, height = timed.index, timed.picture.width, timed.picture.height
            follower.see(timed.time, timed.picture.resized(width, height))
            if tracker.shot == len(shot_starts):
                shot_starts.append(len(times))
            times.append(timed.time)
            elapsed = timed.time - times[0]
            done = DETECTION_SHARE * (min(elapsed / span, 1) if span > 0 else elapsed / (elapsed + HALF_WAY))
            progress(done)
    del follower  # and the pictures that it remembers
    frames = Frames(width, height, np.array(times), first_index, shot_starts)
    tracks = select(tracker.gone + tracker.current, frames.times, options.max_people, trusted=False)
    poses = assemble(tracks, frames, lifter, lambda: progress(done))
    poses.header.warnings = video.warnings[:1] + engine.shortcomings(options)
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
    tracks = select(tracker.gone + tracker.current, given.times, options.max_people, trusted=True)
    frames = Frames(given.width, given.height, given.times, given.first_index, [0])
    return assemble(tracks, frames, engine.lifter(options), lambda: progress(TRACKING_SHARE))
