"""From a clip's selected tracks to its poses: lifting, one camera for each shot, one body for each person."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from kinelift import stages
from kinelift.arrays import Array
from kinelift.body.keypoints import Keypoints
from kinelift.poses import ROW, Header, Lens, PoseSequence, Shot, Source
from kinelift.worker.camera import Camera
from kinelift.worker.lift.estimates import Estimates, fuse
from kinelift.worker.lift.resampling import resample
from kinelift.worker.lift.windows import WindowLifter
from kinelift.worker.refine import smoothing
from kinelift.worker.refine.body_fit import Proportions
from kinelift.worker.refine.camera_space import to_rows
from kinelift.worker.shelf import Shelf, Shelved, zeros
from kinelift.worker.track.selection import Segment, SelectedTrack
from kinelift.worker.world.calibration import Calibration
from kinelift.worker.world.path import whole_path

CHUNK = 1024  # frames worked on at once, so that a long clip needs no large temporary arrays


@dataclass(frozen=True)
class Frames:
    """A clip without its pictures."""

    width: int
    height: int
    times: Array
    first_index: int  # in the whole clip
    shot_starts: list[int]


@dataclass(frozen=True)
class Lifted:
    segment: Segment
    grid: Array  # the times of the lifter's samples
    estimates: Shelved  # their values


def assemble(
    tracks: list[SelectedTrack], frames: Frames, lifter: WindowLifter, shelf: Shelf, check: Callable[[], None]
) -> PoseSequence:
    options, times = lifter.options, frames.times
    assumed = Camera(frames.width, frames.height, options.fov)
    calibrations = [Calibration(replace(assumed, first_frame=start)) for start in frames.shot_starts]
    bodies = [Proportions() for _ in tracks]
    lifted: list[list[Lifted]] = [[] for _ in tracks]
    for track, body, segments in zip(tracks, bodies, lifted, strict=True):
        for segment in track.segments:
            grid, estimates = _lift(segment, assumed, lifter, check)
            segments.append(Lifted(segment, grid, shelf.put(estimates.values)))
            for chunk in _chunks(len(grid)):
                body.add(estimates[chunk])
                calibrations[track.shot].add(estimates[chunk])
    cameras = [calibration.camera() for calibration in calibrations]

    counts = np.zeros(len(times), int)
    for segment in (segment for track in tracks for segment in track.segments):
        counts[segment.frames] += 1
    rows, next_row = zeros(int(counts.sum()), ROW), counts.cumsum() - counts
    for id, (track, body, segments) in enumerate(zip(tracks, bodies, lifted, strict=True), 1):
        for own in segments:
            placed = _rows(own, times, body, cameras[track.shot], lifter, check)
            placed["id"] = id
            rows[next_row[own.segment.frames]] = placed
            next_row[own.segment.frames] += 1
    stages.totals["frames:upload"] += len(times)

    header = Header(
        model=options.model,
        space=options.space or "camera",
        source=Source(width=frames.width, height=frames.height, fps=_rate(times)),
        camera=_lens(cameras[tracks[0].shot if tracks else 0]),
        shots=[Shot(index=frames.first_index + camera.first_frame, camera=_lens(camera)) for camera in cameras],
        subjects=[body.subject(id, options.stature) for id, body in enumerate(bodies, 1)],
        mirrored=options.mirrored,
    )
    return PoseSequence(header, times, rows, frames.first_index)


def _chunks(count: int) -> Iterator[slice]:
    return (slice(start, start + CHUNK) for start in range(0, count, CHUNK))


def _lift(segment: Segment, camera: Camera, lifter: WindowLifter, check: Callable[[], None]) -> tuple[Array, Estimates]:
    """Each detector's opinion is lifted apart, on a grid that fits the segment exactly."""
    (first, last), opinions = segment.times[[0, -1]], Keypoints(segment.opinions())
    grid = np.linspace(first, last, math.ceil((last - first) * lifter.card.rate - 0.01) + 1)
    parts = [resample(segment.times, opinions, grid[chunk]).values for chunk in _chunks(len(grid))]
    by_detector = np.concatenate(parts).swapaxes(0, 1)
    return grid, fuse([lifter.whole(Keypoints(samples), camera, check) for samples in by_detector])


def _rows(
    lifted: Lifted, times: Array, body: Proportions, camera: Camera, lifter: WindowLifter, check: Callable[[], None]
) -> Array:
    segment, sampled = lifted.segment, Estimates(lifted.estimates())
    detected = Keypoints(segment.opinions())[:, 0]
    rows, at = np.empty(len(segment.frames), ROW), times[segment.frames]
    positions = np.interp(at, lifted.grid, np.arange(len(lifted.grid)))
    for chunk in _chunks(len(at)):
        check()
        keypoints = resample(segment.times, detected, at[chunk])
        estimates = smoothing.smooth(sampled, positions[chunk])
        rows[chunk] = to_rows(estimates, keypoints, body, camera, lifter.options)
    rows["frame"], rows["to_world"] = segment.frames, camera.turns(segment.frames)
    rows["world_root"] = whole_path(at, rows)
    return rows


def _lens(camera: Camera) -> Lens:
    return Lens(fov=round(camera.fov, 2), fov_source="estimated" if camera.given_fov is None else "given")


def _rate(times: Array) -> float | None:
    return round(float((len(times) - 1) / (times[-1] - times[0])), 3) if len(times) > 1 else None
