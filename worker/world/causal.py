"""The world on a stream: the same evidence as for a clip, taken a frame at a time."""

import math
from collections import deque

import numpy as np

from kinelift.arrays import Array, length
from kinelift.body import skeleton
from kinelift.poses import CAMERA
from kinelift.worker.camera import Camera
from kinelift.worker.track.selection import BRIDGE
from kinelift.worker.world import gravity, path, pinning, travel
from kinelift.worker.world.contact import FALL_SECONDS, FEET, POSSIBLE, SPEED_SECONDS, Stance
from kinelift.worker.world.levels import BRIEF, Levels, Tread

# Seconds over which each follows its evidence
GRAVITY, MOVING_GRAVITY, FLOOR, TRAVEL = 15, 4, 10, 0.4
ACROSS, ALONG, PLANTED, HEIGHT = 0.03, 0.25, 1.5, 0.05  # the pelvis: in the air, with a planted foot, and upwards
REACH = 0.5  # metres from their level, beyond which they are no longer drawn to it
SETTLING = 1.5  # seconds from somebody's first frame in which gravity is too unsure for a change of level
GROUNDING = 0.15  # seconds over which a runner, whose treads are too brief to judge, is drawn to their level


def _share(elapsed: float, seconds: float) -> float:
    return 1 - math.exp(-elapsed / seconds)


class LiveWorld:
    """What the people in one shot share."""

    def __init__(self) -> None:
        self._up, self._time = np.zeros(3), -math.inf
        self.turn, self.place, self.velocity = np.diag([1.0, -1, -1]), np.zeros(3), np.zeros(3)
        self.floor: float | None = None  # its height from the camera's first place
        self._floor_seconds, self._speed = 0.0, 0.0

    def advance(self, time: float, up: Array, view: Array, moving: bool) -> None:
        """`up` is the frame's summed `gravity.evidence`."""
        elapsed, self._time = min(time - self._time, 1), time
        self._up = self._up * (1 - _share(elapsed, MOVING_GRAVITY if moving else GRAVITY)) + up
        self.turn = gravity.levelling(self._up) @ view["turn"][0]
        self._speed = moving * float(travel.likely_speed(view["parallax"][0]))
        self.velocity *= min(self._speed / (length(self.velocity) + 1e-9), 1)
        self.place = self.place + self.velocity * elapsed

    def note_step(self, velocity: Array, sure: float, elapsed: float) -> None:
        """The camera's velocity, if somebody's supporting foot stands still."""
        trust = self._speed**2 / (self._speed**2 + travel.SEEN_SPEED**2)
        self.velocity += (velocity * [1, 0, 1] * trust - self.velocity) * _share(elapsed * sure, TRAVEL)

    def note_floor(self, height: float, elapsed: float) -> None:
        self._floor_seconds = min(self._floor_seconds + elapsed, FLOOR)
        self.floor = (
            height if self.floor is None else self.floor + (height - self.floor) * elapsed / self._floor_seconds
        )

    def camera(self, camera: Camera, view: Array) -> Array:
        place = self.place - [0, self.floor or 0, 0]
        return np.array([(place, self.turn, camera.fov(view["zoom"][0]))], CAMERA)


class LivePath:
    """One person's."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, Array]] = deque()
        self._levels, self._level = Levels(), 0.0
        self._began, self._stood = math.inf, -math.inf  # their first frame, and their last on a judged tread
        self._since, self._judged = dict[int, float](), dict[int, Tread]()  # of the points that bear weight now
        self._path = self._seen = np.zeros(3)
        self._anchors, self._slips = np.full((FEET.stop, 3), np.nan), np.zeros((1, 2, 3))

    def follow(self, time: float, row: Array, world: LiveWorld) -> None:
        """Fills in the world's fields of an array of one row."""
        recent = self._recent
        while recent and (
            time - recent[-1][0] > BRIDGE or (len(recent) > 1 and time - recent[1][0] > FALL_SECONDS + SPEED_SECONDS)
        ):
            recent.popleft()
        recent.append((time, row.copy()))
        stance = Stance.of(np.array([then for then, _ in recent]), np.concatenate([own for _, own in recent]))
        elapsed, root, points = time - recent[-2][0] if len(recent) > 1 else 1.0, stance.root[-1], stance.points[-1]
        planted = stance.planted(np.broadcast_to(world.velocity, stance.root.shape))
        seen = root + world.place
        if len(recent) > 1:
            steps, sure = stance.steps(stance.support)
            world.note_step((steps[-1] - root + stance.root[-2]) / elapsed, float(sure[-1]), elapsed)
            steps, sure = stance.steps(planted)
            self._walk(seen, root / length(root), steps[-1], float(sure[-1]), elapsed)
        else:
            self._path = seen.astype(float)
        self._seen, touching = seen, float(np.interp(row["contact"].max(), (POSSIBLE[0], 1), (0, 1)))
        self._stand(time, seen, points, stance.support[-1], touching, elapsed, world)
        row["world_root"] = self._path
        joints = row["joints"] @ row["to_world"].swapaxes(1, 2)
        row["pinning"] = pinning.bent(
            joints, self._pin(joints[0, skeleton.FEET] + self._path, planted[-1, FEET], elapsed)
        )

    def _walk(self, seen: Array, ray: Array, step: Array, sure: float, elapsed: float) -> None:
        self._path = self._path + sure * step + (1 - sure) * (seen - self._seen)
        miss = (seen - self._path) * [1, 0, 1]
        along = ray * (miss @ ray)
        self._path += along * _share(elapsed, ALONG + 3 * sure * PLANTED)
        self._path += (miss - along) * _share(elapsed, ACROSS + sure * PLANTED)

    def _stand(
        self, time: float, seen: Array, points: Array, support: Array, touching: float, elapsed: float, world: LiveWorld
    ) -> None:
        """Sets the height: by the level of what bears their weight, and in the air by the picture."""
        places, lowest = points + seen, float(points[:, 1].min())
        if world.floor is None:
            world.note_floor(seen[1] + lowest, elapsed)
        self._note_treads(time, places, support, world)
        assert world.floor is not None
        height = seen[1] - world.floor - self._levels.error
        bearing = [(support[point] ** 2, tread.level - points[point, 1]) for point, tread in self._judged.items()]
        if bearing:
            weights, heights = np.transpose(bearing)
            self._stood = time
            wanted = float(weights @ heights / weights.sum())
            if self._level == 0:
                world.note_floor(seen[1] - wanted, elapsed)
            self._levels.error, height = seen[1] - world.floor - wanted, wanted
        else:
            above, seconds = height + lowest - self._level, GROUNDING if time - self._began > SETTLING else HEIGHT
            if abs(above) < REACH and time - self._stood > BRIEF:  # until then, they may be stepping up
                pull = above * max(float(support.max()), touching) * _share(elapsed, seconds)
                self._levels.error, height = self._levels.error + pull, height - pull
        self._path[1] += (height - self._path[1]) * (_share(elapsed, HEIGHT) if len(self._recent) > 1 else 1)
        self._path[1] = max(self._path[1], -lowest - path.SINKING)

    def _note_treads(self, time: float, places: Array, support: Array, world: LiveWorld) -> None:
        bearing = np.flatnonzero(support > 0.5).tolist()
        self._since = {point: self._since.get(point, time) for point in bearing}
        self._judged = {point: tread for point, tread in self._judged.items() if point in bearing}
        for tread in self._judged.values():
            tread.seconds = time - tread.time
        self._began = min(self._began, time)
        for point, since in self._since.items():
            if point in self._judged or time - since < BRIEF or world.floor is None:
                continue
            tread = self._judged[point] = Tread(point, slice(0), since, time - since, places[point])
            if time - self._began > SETTLING or abs(places[point, 1] - world.floor) > 2 * REACH:
                self._levels.settle(tread, world.floor)
            if (drop := tread.level) < 0:  # they have stepped down, so the floor is here
                world.floor += drop
                self._levels.lower_floor(drop)
                for other in self._judged.values():
                    other.level -= drop
            self._level = tread.level

    def _pin(self, feet: Array, planted: Array, elapsed: float) -> Array:
        held = planted[:, None] > 0.5
        self._anchors = np.where(
            held, np.where(np.isnan(self._anchors), feet + self._slips[0].repeat(2, 0), self._anchors), np.nan
        )
        self._anchors += (feet - self._anchors) * _share(elapsed, 2 * PLANTED)
        moves, is_held = pinning.by_foot(np.nan_to_num(self._anchors - feet) * [1, 0, 1], planted)
        self._slips = np.where(is_held[..., None], moves, self._slips * (1 - _share(elapsed, pinning.EASE_SECONDS)))
        return self._slips
