"""One live stream: each frame in, its people out, from a window of their past samples."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from kinelift.arrays import Array
from kinelift.models.picture import Picture
from kinelift.options import Options
from kinelift.result import ROW
from kinelift.worker import body, sides, world
from kinelift.worker.assembly import smoothed
from kinelift.worker.casting import BRIDGE
from kinelift.worker.detector import Detector
from kinelift.worker.engine import Engine
from kinelift.worker.lifting import Camera, Estimates, Lifter, resample
from kinelift.worker.people import People, Sighting, Track, lone_track
from kinelift.worker.pipeline import open_detector
from kinelift.worker.rows import to_rows
from kinelift.worker.steadying import Steadier

HOLD = 0.25  # seconds for which somebody who has just been lost is still reported
REMEMBERED = 20  # seconds over which prominence fades, so that a newcomer can become the main subject
TAKEOVER = 1.5  # how much more prominent than the main subject they must be
REPAIRED = 2.0  # seconds of the past whose sides can still be mended


@dataclass(frozen=True)
class Answer:
    index: int
    time: float
    rows: Array


class Past:
    """What is kept of one person: a window's worth of samples, their proportions and their place on the floor."""

    def __init__(self) -> None:
        self.times, self.slots = np.empty(0), np.empty((0, ROW["joints"].shape[0], 4), np.float32)
        self.mended = self.slots
        self.proportions, self.ground = body.Proportions(), world.LiveGround()
        self.steadier = Steadier()

    def extend(self, track: Track, seconds: float) -> None:
        """Take over the track's new samples."""
        if not track.samples:
            return
        times, slots = np.array(list(track.samples)), np.array(list(track.samples.values()))
        track.samples.clear()
        broken = not len(self.times) or times[0] - self.times[-1] > BRIDGE
        kept = len(self.times) if broken else np.searchsorted(self.times, times[-1] - seconds)
        self.times, self.slots = np.append(self.times[kept:], times), np.concatenate([self.slots[kept:], slots])
        settled = min(int(np.searchsorted(self.times, times[-1] - REPAIRED)), len(self.mended) - kept)
        recent = sides.repair(self.times[settled:], self.slots[settled:], track.size)
        self.mended = np.concatenate([self.mended[kept : kept + settled], recent])


class Session:
    """Times must rise. With a `delay`, a frame is answered once one that much later has come."""

    def __init__(self, engine: Engine, options: Options) -> None:
        self._engine, self._options, self._lifter = engine, options, Lifter(engine, options)
        self._lifter.network("forward" if options.delay else "newest")
        self._detector: Detector | None = None
        self._people = People()
        self._camera = Camera(0, 0, options.fov)
        self._pasts: dict[Track, Past] = {}
        self._cast: list[Track] = []
        self._waiting: deque[tuple[int, float]] = deque()
        self._now, self._shot = -math.inf, 0
        self._scene = np.zeros(5)  # sums over the shot: the upward direction, the logarithm of the zoom, and 1

    @property
    def smallest(self) -> float:
        """The height in pixels of the smallest person wanted, or 0 while there is room for one more."""
        return min(track.size for track in self._cast) if len(self._cast) == self._options.max_people else 0

    def see(self, index: int, time: float, picture: Picture) -> list[Answer]:
        if self._detector is None:
            self._detector = open_detector(self._engine, self._options, live=True)
            self._people = self._detector.people
        self._detector.see(time, picture)
        return self._advance(index, time, picture.width, picture.height)

    def take(self, index: int, time: float, slots: Array, size: tuple[int, int]) -> list[Answer]:
        """A frame detected on the client, as (0 or 1, 21, 4) slots of one and the same person."""
        if len(slots):
            self._people.current = self._people.current[:1] or [lone_track(np.array([time]), slots)]
            self._people.current[0].add(Sighting.of(slots[0]), time, size[0])
        return self._advance(index, time, *size)

    def flush(self, until: float = math.inf) -> list[Answer]:
        """Answer the waiting frames up to that time, with the look-ahead that there is."""
        due = [self._waiting.popleft() for _, time in list(self._waiting) if time <= until]
        windows = {track: self._lift(self._pasts[track]) for track in self._cast} if due else {}
        return [Answer(index, time, self._rows(time, windows)) for index, time in due]

    def close(self) -> None:
        if self._detector:
            self._detector.close()

    def _advance(self, index: int, time: float, width: int, height: int) -> list[Answer]:
        people, answers = self._people, []
        if people.shot != self._shot:
            answers, self._shot, self._scene = self.flush(), people.shot, np.zeros(5)
        people.gone.clear()
        self._camera = Camera(width, height, self._options.fov)
        self._pasts = {track: self._pasts.get(track) or Past() for track in people.current}
        for track, past in self._pasts.items():
            track.prominence *= math.exp((self._now - time) / REMEMBERED) if self._now > -math.inf else 1
            past.extend(track, self._lifter.card.frames / self._lifter.card.rate)
        ranked = sorted(people.current, key=lambda track: -track.prominence * (TAKEOVER if track in self._cast else 1))
        self._cast, self._now = ranked[: self._options.max_people], time
        self._waiting.append((index, time))
        return answers + self.flush(time - self._options.delay + 1e-6)

    def _lift(self, past: Past) -> Estimates | None:
        if self._now - past.times[-1] > HOLD + self._options.delay:
            return None
        card = self._lifter.card
        count = min(int((self._now - past.times[0]) * card.rate + 1e-3) + 1, card.frames)
        grid = self._now + np.arange(1 - count, 1) / card.rate
        samples = resample(past.times, past.mended, grid) * (grid < past.times[-1] + 1e-3)[:, None, None]
        return self._lifter.latest(samples, self._camera, sequence=self._options.delay > 0) if samples.any() else None

    def _rows(self, time: float, windows: dict[Track, Estimates | None]) -> Array:
        rows = [np.empty(0, ROW)]
        for track, estimates in windows.items():
            past = self._pasts[track]
            if estimates is None or not past.times[0] <= time <= past.times[-1] + HOLD:
                continue
            if (places := len(estimates.table)) > 1:
                place = max(places - 1 - (self._now - time) * self._lifter.card.rate, 0)
                estimates = Estimates(smoothed(estimates.table, np.array([place])))
            else:
                steady = past.steadier.follow(time, np.concatenate([estimates.pose[0], estimates.root]))
                estimates.pose[0], estimates.root[0] = steady[:-1], steady[-1]
            past.proportions.add(estimates.pose, estimates.error)
            zoom = math.exp(self._scene[3] / (self._scene[4] + 15)) if self._options.fov is None else 1
            slots = resample(past.times[-64:], past.mended[-64:], np.array([time])) * (time <= past.times[-1])
            row, up = to_rows(estimates, slots, past.proportions, self._camera, zoom, self._options)
            self._scene = self._scene * 0.998 + [*up[0], estimates.log_zoom[0], 1]
            if self._options.space == "world" or self._options.angles:
                past.ground.place(time, row, world.rotation(self._scene[:3]))
            row["id"] = track.id
            rows.append(row)
        return rows[1] if len(rows) == 2 else np.concatenate(rows)
