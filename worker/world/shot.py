"""One shot's world: y against gravity, the floor at 0, and the origin under the camera's first place.

x is to that camera's right, and it looks along -z. Everybody in the shot shares the gravity and the floor.
"""

from collections.abc import Callable

import numpy as np

from kinelift.arrays import Array
from kinelift.poses import CAMERA
from kinelift.stages import stage
from kinelift.worker.camera import Camera
from kinelift.worker.world import gravity, levels, path, pinning
from kinelift.worker.world.contact import FEET, Stance
from kinelift.worker.world.levels import Levels, Tread
from kinelift.worker.world.travel import travel

GUESSED_FLOOR = 10  # the percentile of the body's lowest point, where nothing is seen to bear its weight
EYE_LEVEL = 1.4  # metres: the height of a camera that sees nobody


@stage("post-processing")
def place(
    times: Array, camera: Camera, up: Array, rows: Array, people: list[Array], check: Callable[[], None]
) -> Array:
    """Fills in the world's fields of the rows, and returns the camera in each of the shot's frames.

    `up` is each frame's summed `gravity.evidence`. Each of `people` indexes one person's unbroken rows.
    """
    views = camera.at(camera.first_frame + np.arange(len(times)))
    turns = (
        gravity.drifting(times, up, views["turn"]) if camera.moving else gravity.levelling(up.sum(0)) @ views["turn"]
    )
    frames = [rows["frame"][own] - camera.first_frame for own in people]

    def stance(person: int) -> Stance:
        check()
        rows["to_world"][people[person]] = turns[frames[person]]
        return Stance.of(times[frames[person]], rows[people[person]])

    everybody, places = range(len(people)), np.zeros((len(times), 3))
    if camera.moving:
        places = travel(times, views["parallax"], ((frames[person], stance(person)) for person in everybody))
    paths, treads, lows = [], [], []
    for person in everybody:
        own = stance(person)
        paths.append(path.rough(own, places[frames[person]]))
        treads.append(levels.treads(own.times, own.points + paths[-1][:, None], own.support))
        lows.append(paths[-1][:, 1] + own.points[..., 1].min(1))

    tip = np.eye(3)
    if any(treads):
        _settle(treads)
        if not camera.moving:
            tip = gravity.tipping([np.array([one.place - [0, one.level, 0] for one in own]) for own in treads if own])
        for tread in (tread for own in treads for tread in own):
            tread.place = tip @ tread.place
        floor = _settle(treads)
    else:
        floor = float(np.percentile(np.concatenate(lows), GUESSED_FLOOR)) if lows else -EYE_LEVEL
    turns, places = tip @ turns, places - [0, floor, 0]

    for person in everybody:
        own, camera_path = stance(person), places[frames[person]]
        root = path.grounded(own, camera_path, paths[person] @ tip.T - [0, floor, 0], treads[person])
        rows["world_root"][people[person]] = root
        joints = rows["joints"][people[person]] @ turns[frames[person]].swapaxes(1, 2)
        rows["pinning"][people[person]] = pinning.bent(joints, _slips(own, root, camera_path, treads[person]))

    cameras = np.empty(len(times), CAMERA)
    cameras["position"], cameras["rotation"], cameras["fov"] = places, turns, camera.fov(views["zoom"])
    return cameras


def _settle(treads: list[list[Tread]]) -> float:
    """Gives each its level. Returns the floor's height from the camera."""
    everybodys = [tread for own in treads for tread in own]
    usual = levels.usual_height(everybodys)
    for own in treads:
        known = Levels()
        for tread in own:
            known.settle(tread, usual)
    lowest = levels.lowest_level(everybodys)
    for tread in everybodys:
        tread.level = max(tread.level - lowest, 0)
    return usual + lowest


def _slips(stance: Stance, root: Array, camera: Array, treads: list[Tread]) -> Array:
    feet = stance.points[:, FEET] + root[:, None]
    if len(feet) < 3:
        return np.zeros((len(feet), 2, 3))
    heights = feet[..., 1].copy()
    for tread in treads:
        if tread.point < FEET.stop:
            heights[tread.frames, tread.point] = tread.level
    planted = stance.planted(np.gradient(camera, stance.times, axis=0))[:, FEET]
    return pinning.slips(stance.times, feet, planted, heights)
