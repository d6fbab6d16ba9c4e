"""Holding planted feet still, by swinging the legs and bending them a little."""

import numpy as np

from kinelift.arrays import Array, dot, length, runs, square_to, unit
from kinelift.body.skeleton import indices

HIPS, KNEES, ANKLES = (indices(f"*_{name}") for name in ("hip", "knee", "ankle"))
FARTHEST = 0.08  # metres that a foot is moved
EASE_SECONDS = 0.08  # over which a foot is taken hold of, and let go
MOST_BEND = np.radians(1.5)  # that a knee changes by. A straight one would need 15 degrees for a centimetre


def slips(times: Array, feet: Array, planted: Array, heights: Array) -> Array:
    """(frames, 2, 3): what takes each foot back to where it stands, from the (frames, 4, 3) heels and toes."""
    back = np.zeros_like(feet)
    for point, held in enumerate(planted.T > 0.5):
        for run in runs(held):
            back[run, point] = np.median(feet[run, point], 0) - feet[run, point]
    back[..., 1] = heights - feet[..., 1]
    moves, held = by_foot(back, planted)
    for side in range(2):
        if len(frames := np.flatnonzero(held[:, side])):
            gap = np.interp(times, *_midpoints(times[frames]))
            for axis in range(3):
                moves[:, side, axis] = np.interp(times, times[frames], moves[frames, side, axis])
            moves[:, side] *= np.exp(-((gap / EASE_SECONDS) ** 2))[:, None]
    return moves


def _midpoints(held: Array) -> tuple[Array, Array]:
    """The corners of the graph of the time to the nearest of these."""
    corners = np.concatenate([[held[0] - 1], held, (held[1:] + held[:-1]) / 2, [held[-1] + 1]])
    gaps = np.concatenate([[1], 0 * held, np.diff(held) / 2, [1]])
    return np.sort(corners), gaps[np.argsort(corners)]


def by_foot(back: Array, planted: Array) -> tuple[Array, Array]:
    """Each foot's move from its heel's and its toe's, and whether either is planted."""
    weight = (planted - 0.5).clip(0).reshape(-1, 2, 2, 1)
    moves = (back.reshape(-1, 2, 2, 3) * weight).sum(2) / (weight.sum(2) + 1e-9)
    return moves * np.minimum(FARTHEST / (length(moves)[..., None] + 1e-9), 1), weight.sum((2, 3)) > 0


def bent(joints: Array, moves: Array, most_bend: float = MOST_BEND) -> Array:
    """How far each of `skeleton.LOWER_LEGS` goes when the ankles move as far as they can, with rigid bones."""
    hips, knees, ankles = joints[:, HIPS], joints[:, KNEES], joints[:, ANKLES]
    thigh, shank = length(knees - hips)[..., None], length(ankles - knees)[..., None]
    before, reach = ankles - hips, ankles + moves - hips
    knee = np.arccos(-dot(unit(knees - hips), unit(ankles - knees)).clip(-1, 1))
    shortest, longest = (
        np.sqrt(thigh**2 + shank**2 - 2 * thigh * shank * np.cos((knee + change).clip(0.1, np.pi)))
        for change in (-most_bend, most_bend)
    )
    span, axis = length(reach)[..., None].clip(shortest, longest), unit(reach)
    toes = unit(joints[:, indices("*_toe")] - ankles)
    bend = knees - hips - dot(knees - hips, unit(before)) * unit(before)
    outward = square_to(bend + 1e-3 * toes, axis)  # a straight knee bends the way that the foot points
    along = (thigh**2 - shank**2 + span**2) / (2 * span)
    new_knees = hips + axis * along + outward * np.sqrt((thigh**2 - along**2).clip(0))
    shift = hips + axis * span - ankles
    offsets = np.concatenate([new_knees - knees, shift, shift, shift], 1)
    return np.asarray(offsets * (length(moves) > 0)[:, [0, 1] * 4, None])
