"""Which of a clip's tracks are in the result, and in which frames."""

from dataclasses import dataclass

import numpy as np

from kinelift.arrays import Array
from kinelift.worker import sides
from kinelift.worker.people import Track

BRIDGE = 0.55  # seconds: a longer absence is left empty, and never lifted across
GLIMPSE = 0.25  # seconds: somebody seen for less than this, in a clip that is much longer, is a false find
HANDOVER = 2.0  # seconds for which one main subject may still be leaving as the next arrives


@dataclass(frozen=True)
class Piece:
    """An unbroken run of one person."""

    times: Array  # of the samples
    slots: Array
    frames: Array  # the frames in which they are reported


@dataclass(frozen=True)
class Part:
    shot: int
    pieces: list[Piece]


def cast(tracks: list[Track], times: Array, most: int, trusted: bool) -> list[Part]:
    """The most prominent people first, with at most `most` in any frame. `trusted` keeps even a glimpse.

    With `most` at 1, somebody who shares the scene with the main subject never stands in for them.
    """
    taken, parts = np.zeros(len(times), int), []
    seconds = np.diff(times, append=times[-1])
    for track in sorted(tracks, key=lambda track: -track.prominence):
        at = np.array(sorted(track.samples))
        steps = np.diff(at)
        if not trusted and steps[steps <= BRIDGE].sum() < GLIMPSE < (times[-1] - times[0]) / 4:
            continue
        slots = np.array([track.samples[time] for time in at])
        breaks = np.flatnonzero(steps > BRIDGE) + 1
        span = slice(np.searchsorted(times, at[0]), np.searchsorted(times, at[-1], "right"))
        crowded = taken[span] >= most
        if most == 1 and seconds[span][crowded].sum() > min(HANDOVER, 0.4 * (at[-1] - at[0])):
            continue
        pieces = []
        for run, run_slots in zip(np.split(at, breaks), np.split(slots, breaks), strict=True):
            frames = np.arange(np.searchsorted(times, run[0]), np.searchsorted(times, run[-1], "right"))
            if len(frames := frames[taken[frames] < most]):
                pieces.append(Piece(run, sides.repair(run, run_slots, track.size), frames))
                taken[frames] += 1
        if most == 1:
            taken[span] = 1
        if pieces:
            parts.append(Part(track.shot, pieces))
    return parts
