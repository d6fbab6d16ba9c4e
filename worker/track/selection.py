"""Which tracks are reported, and in which frames."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from kinelift.arrays import Array
from kinelift.worker.shelf import Shelf, Shelved
from kinelift.worker.track import left_right
from kinelift.worker.track.tracker import Track

BRIDGE = 0.55  # seconds: a longer absence is left empty, and never lifted across
GLIMPSE = 0.25  # seconds: somebody seen for less than this, in a clip that is much longer, is a false find
HANDOVER, HANDOVER_SHARE = 2.0, 0.4  # seconds, and of their stay, that a new main subject may share with the last
REMEMBERED = 20  # seconds over which prominence fades on a stream, so that a newcomer can become the main subject
DRESSED_ALIKE = 22  # levels between two people's colours
MOST_KNOWN = 100  # people whose colours are remembered
TAKEOVER = 1.5  # how much more prominent than somebody who is being reported they must be


@dataclass(frozen=True)
class Segment:
    """An unbroken run of one person."""

    times: Array  # of the samples
    opinions: Shelved  # the values of (samples, detectors) keypoints
    frames: Array  # the frames in which they are reported
    contested: bool  # left and right may be the wrong way round throughout


@dataclass(frozen=True)
class SelectedTrack:
    id: int  # in the result
    shot: int
    segments: list[Segment]


def by_prominence(tracks: Iterable[Track]) -> list[Track]:
    return sorted(tracks, key=lambda track: -track.prominence * (TAKEOVER if track.reported else 1))


class Identities:
    """Ids in a result. Somebody who is dressed like just one person from another shot is taken to be them."""

    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self._known: dict[int, tuple[Array, set[int]]] = {}  # by id: their colours, and the shots that they are in

    def give(self, track: Track) -> int:
        if track.colours is None:
            return next(self._ids)
        alike = [
            id for id, (colours, _) in self._known.items() if np.abs(colours - track.colours).mean() < DRESSED_ALIKE
        ]
        id = alike[0] if len(alike) == 1 and track.shot not in self._known[alike[0]][1] else next(self._ids)
        colours, shots = self._known.pop(id, (track.colours, set()))
        self._known[id] = (colours + track.colours) / 2, shots | {track.shot}
        if len(self._known) > MOST_KNOWN:
            del self._known[next(iter(self._known))]
        return id


def select_now(tracks: list[Track], elapsed: float, most: int) -> list[Track]:
    """On a stream, who is reported next, `elapsed` seconds after the last frame."""
    for track in tracks:
        track.prominence *= math.exp(-elapsed / REMEMBERED)
    chosen = by_prominence(tracks)[:most]
    for track in tracks:
        track.reported = track in chosen
    return chosen


def select(
    tracks: list[Track], times: Array, most: int, shelf: Shelf, trusted: bool
) -> tuple[list[SelectedTrack], Array]:
    """In a clip: the most prominent people first, with at most `most` in any frame. `trusted` keeps even a glimpse.

    With `most` at 1, somebody who shares the scene with the main subject never stands in for them. It also returns
    whether, in each frame, somebody was left out.
    """
    taken, crowded = np.zeros(len(times), int), np.zeros(len(times), bool)
    selected, identities = [], Identities()
    seconds = np.diff(times, append=times[-1])

    def frames_of(sampled: Array) -> Array:
        return np.arange(np.searchsorted(times, sampled[0]), np.searchsorted(times, sampled[-1], "right"))

    for track in by_prominence(tracks):
        sampled, opinions = track.take_samples()
        steps, span = np.diff(sampled), frames_of(sampled)
        if not trusted and steps[steps <= BRIDGE].sum() < GLIMPSE < (times[-1] - times[0]) / 4:
            continue
        crowded[span] |= taken[span] >= most
        shared = seconds[span][taken[span] >= most].sum()
        if most == 1 and shared > min(HANDOVER, HANDOVER_SHARE * (sampled[-1] - sampled[0])):
            continue
        segments, breaks = [], (np.flatnonzero(steps > BRIDGE) + 1).tolist()
        for run in map(slice, [0, *breaks], [*breaks, None]):
            frames = frames_of(sampled[run])
            frames = frames[taken[frames] < most]
            if len(frames):
                mended = left_right.repair(sampled[run], opinions[run], track.size)
                contested = left_right.is_contested(opinions[run], mended)
                segments.append(Segment(sampled[run], shelf.put(mended.values), frames, contested))
                taken[frames] += 1
        if most == 1:
            taken[span] = 1
        if segments:
            selected.append(SelectedTrack(identities.give(track), track.shot, segments))
    return selected, crowded
