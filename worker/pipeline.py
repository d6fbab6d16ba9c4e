"""The whole path for one clip: frames or keypoints, 2D tracks, windows, 3D motion, result."""

import contextlib
import math
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import IO

import numpy as np

from kinelift import keypoints
from kinelift.arrays import Array
from kinelift.options import Options
from kinelift.result import Result
from kinelift.worker.assembly import assemble
from kinelift.worker.casting import cast
from kinelift.worker.detector import Detector
from kinelift.worker.engine import Engine
from kinelift.worker.following import Follower
from kinelift.worker.lifting import Camera, Lifter
from kinelift.worker.mediapipe_detector import MediaPipeDetector
from kinelift.worker.people import People, Sighting, Track, lone_track
from kinelift.worker.video import Frame, Video

Progress = Callable[[float], None]  # gets the share done, and may raise to stop the job
DETECTION_SHARE = 0.95


def open_detector(engine: Engine, options: Options, live: bool) -> Detector:
    return MediaPipeDetector() if engine.settings.detector == "mediapipe" else Follower(engine, options, live)


def lift(file: IO[bytes], options: Options, engine: Engine, progress: Progress = lambda _: None) -> Result:
    """A video, an image or keypoint JSON."""
    if keypoints.looks_like_json(file):
        return lift_keypoints(keypoints.read(file, options, engine.settings), options, engine, progress)
    lifter, times, done = Lifter(engine, options), list[float](), 0.0
    with (
        Video(file, options, engine.settings, threads=min(engine.cores, 4)) as video,
        contextlib.closing(open_detector(engine, options, live=False)) as detector,
        _read_ahead(video) as frames,
    ):
        span = min(video.duration, options.end or math.inf) - options.start
        for frame in frames:
            if not times:
                first_index, camera = frame.index, Camera(frame.picture.width, frame.picture.height, options.fov)
            times.append(frame.time)
            detector.see(frame.time, frame.picture.resized(camera.width, camera.height))
            elapsed = frame.time - times[0]
            progress(done := DETECTION_SHARE * (min(elapsed / span, 1) if span > 0 else elapsed / (elapsed + 30)))
    parts = cast(detector.people.gone + detector.people.current, np.array(times), options.max_people, trusted=False)
    del detector
    result = assemble(parts, np.array(times), first_index, camera, lifter, options, lambda: progress(done))
    result.header.warnings = video.warnings[:1]
    return result


def lift_keypoints(
    clip: keypoints.Clip, options: Options, engine: Engine, progress: Progress = lambda _: None
) -> Result:
    tracks: list[Track]
    if clip.alone:
        tracks = [lone_track(clip.times[clip.frames], clip.slots)] if len(clip.frames) else []
    else:
        people = People()
        for frame, slots in zip(*_by_frame(clip), strict=True):
            people.update(float(clip.times[frame]), [Sighting.of(person) for person in slots], clip.width)
            progress(0.5 * frame / len(clip.times))
        tracks = people.gone + people.current
    parts, camera = (
        cast(tracks, clip.times, options.max_people, trusted=True),
        Camera(clip.width, clip.height, options.fov),
    )
    return assemble(
        parts, clip.times, clip.first_index, camera, Lifter(engine, options), options, lambda: progress(0.5)
    )


def _by_frame(clip: keypoints.Clip) -> tuple[Array, list[Array]]:
    frames, starts = np.unique(clip.frames, return_index=True)
    return frames, np.split(clip.slots, starts)[1:]


@contextlib.contextmanager
def _read_ahead(frames: Iterable[Frame], depth: int = 4) -> Iterator[Iterator[Frame]]:
    """Decode in a thread of its own, beside the networks."""
    ready: queue.Queue[Frame | Exception | None] = queue.Queue(depth)
    wanted = True

    def decode() -> None:
        try:
            for frame in frames:
                ready.put(frame)
                if not wanted:
                    return
            ready.put(None)
        except Exception as error:
            ready.put(error)

    def take() -> Iterator[Frame]:
        while isinstance(item := ready.get(), Frame):
            yield item
        if item:
            raise item

    thread = threading.Thread(target=decode, name="decode", daemon=True)
    thread.start()
    try:
        yield take()
    finally:
        wanted = False
        while not ready.empty():
            ready.get()
        thread.join()
