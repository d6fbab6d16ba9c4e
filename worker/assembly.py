"""From the cast of a clip to its result: lifting, smoothing, one lens, one body each, and the world."""

import math
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from kinelift import stages
from kinelift.arrays import Array
from kinelift.options import Options
from kinelift.result import ROW, Header, Lens, Result, Source
from kinelift.worker import body, world
from kinelift.worker.casting import Part, Piece
from kinelift.worker.lifting import Camera, Estimates, Lifter, resample
from kinelift.worker.rows import to_rows

CHUNK = 1024  # frames worked on at once, so that a long clip needs no large temporary arrays
WIDTH, CALM_WIDTH = 1.8, 5  # of the smoothing in samples, for sure joints and for guesses
GUESSED = (0.1, 0.2)  # metres: the likely errors between which a joint becomes a guess


def assemble(
    parts: list[Part],
    times: Array,
    first_index: int,
    camera: Camera,
    lifter: Lifter,
    options: Options,
    check: Callable[[], None],
) -> Result:
    lifted = [[_lift(piece, camera, lifter, check) for piece in part.pieces] for part in parts]
    stages.totals["frames:upload"] += len(times)
    zooms = [estimates.log_zoom for pieces in lifted for _, estimates in pieces]
    zoom = math.exp(np.concatenate(zooms).mean()) if zooms and camera.fov is None else 1.0
    frames = np.concatenate([np.empty(0, int), *(piece.frames for part in parts for piece in part.pieces)])
    rows, filled, subjects, shots = np.zeros(len(frames), ROW), 0, [], defaultdict(list)
    for id, (part, pieces) in enumerate(zip(parts, lifted, strict=True), 1):
        proportions = body.Proportions()
        for _, estimates in pieces:
            for start in range(0, len(estimates.table), CHUNK):
                chunk = Estimates(estimates.table[start : start + CHUNK])
                proportions.add(chunk.pose, chunk.error)
        subjects.append(proportions.subject(id, options.stature))
        for piece, (grid, estimates) in zip(part.pieces, pieces, strict=True):
            at, own, up = (
                times[piece.frames],
                rows[filled : filled + len(piece.frames)],
                np.empty((len(piece.frames), 3)),
            )
            for chunk_frames in (slice(start, start + CHUNK) for start in range(0, len(at), CHUNK)):
                check()
                smooth = _calmed(estimates, np.interp(at[chunk_frames], grid, np.arange(len(grid))))
                slots = resample(piece.times, piece.slots, at[chunk_frames])
                own[chunk_frames], up[chunk_frames] = to_rows(smooth, slots, proportions, camera, zoom, options)
            own["frame"], own["id"], filled = piece.frames, id, filled + len(own)
            shots[part.shot].append((at, own, up))
    for shot in shots.values():
        world.ground(shot)
    header = Header(
        model=options.model,
        space=options.space or "camera",
        source=Source(width=camera.width, height=camera.height, fps=_rate(times)),
        camera=Lens(
            fov=round(math.degrees(2 * math.atan(max(camera.width, camera.height) / 2 / camera.focal / zoom)), 2),
            fov_source="estimated" if camera.fov is None else "given",
        ),
        subjects=subjects,
        mirrored=options.mirrored,
    )
    return Result(header, times, rows[np.argsort(frames, kind="stable")] if len(parts) > 1 else rows, first_index)


def _lift(piece: Piece, camera: Camera, lifter: Lifter, check: Callable[[], None]) -> tuple[Array, Estimates]:
    """The times of the lifter's samples, which fit the piece exactly, and its estimates at them."""
    first, last = piece.times[[0, -1]]
    grid = np.linspace(first, last, math.ceil((last - first) * lifter.card.rate - 0.01) + 1)
    samples = [resample(piece.times, piece.slots, at) for at in np.array_split(grid, len(grid) // CHUNK + 1)]
    return grid, lifter.whole(np.concatenate(samples), camera, check)


def _calmed(estimates: Estimates, positions: Array) -> Estimates:
    sharp = Estimates(smoothed(estimates.table, positions))
    if sharp.error.max() > GUESSED[0]:
        calm = Estimates(smoothed(estimates.table, positions, CALM_WIDTH))
        sharp.pose[:] += (calm.pose - sharp.pose) * np.interp(calm.error, GUESSED, (0, 1))[..., None]
    return sharp


def smoothed(table: Array, positions: Array, width: float = WIDTH) -> Array:
    """The table's rows at fractional positions, from a parabola fitted around each.

    This takes out shake and adds no lag. Unlike an average, it keeps the depth of a squat and the reach of a punch.
    """
    near = np.floor(positions).astype(int)[:, None] + np.arange(1 - round(3 * width), round(3 * width) + 1)
    offsets = near - positions[:, None]
    weights = np.exp(-0.5 * (offsets / width) ** 2) * ((near >= 0) & (near < len(table)))
    powers = offsets[..., None] ** np.arange(3)
    weighted = (powers * weights[..., None]).swapaxes(1, 2)
    kernels = np.linalg.solve(weighted @ powers + np.diag([0, 1e-4, 1e-2]), weighted)[:, :1].astype(np.float32)
    return np.asarray(kernels @ table[near.clip(0, len(table) - 1)])[:, 0]


def _rate(times: Array) -> float | None:
    return round(float((len(times) - 1) / (times[-1] - times[0])), 3) if len(times) > 1 else None
