"""A fixed humanoid skeleton, and the rotations that put it through a person's joints.

At rest it is a T-pose that faces +z, with y up and its left along +x.
"""

from dataclasses import dataclass

import numpy as np

from kinelift import anatomy, skeleton
from kinelift.arrays import Array, cross, dot, length, square_to, unit
from kinelift.skeleton import HEAD, HIPS, NECK, SHOULDERS, SPINE, THORAX, indices

LEFT, UP, FORWARD = np.eye(3)
STUB = 0.02  # metres: bones that share a joint start this far from it, since tools dislike bones of no length
FASTEST_TWIST = 12.0  # radians a second


@dataclass(frozen=True)
class Bone:
    name: str
    parent: int
    offset: Array  # from its parent, at rest
    tip: Array  # from itself, at rest
    aim: int | None  # the joint that its tip points at; without one it moves with its parent
    hint: str = ""  # the direction that settles its twist
    rest_hint: Array | None = None


def build(joints: Array) -> list[Bone]:
    """Bones with the lengths of one (21, 3) pose, parents first."""
    sizes, bones = skeleton.bone_lengths(joints.astype(float)), list[Bone]()

    def add(name: str, parent: str, tip: Array, aim: int | None, *hint: object, offset: Array | None = None) -> None:
        above = [bone.name for bone in bones].index(parent)
        bones.append(Bone(name, above, bones[above].tip if offset is None else offset, tip, aim, *hint))  # type: ignore[arg-type]

    bones.append(Bone("Hips", -1, 0 * UP, LEFT * sizes[HIPS[0]], HIPS[0], "spine", UP))
    add("Spine", "Hips", UP * (sizes[SPINE] - STUB), SPINE, "hips", LEFT, offset=UP * STUB)
    add("Spine1", "Spine", UP * sizes[THORAX] * 0.55, THORAX, "waist", LEFT)
    add("Spine2", "Spine1", UP * sizes[THORAX] * 0.45, THORAX, "shoulders", LEFT)
    add("Neck", "Spine2", UP * sizes[NECK], NECK, "shoulders", LEFT)
    add("Head", "Neck", UP * sizes[HEAD], HEAD, "shoulders", LEFT)
    for side, outward in (("Left", LEFT), ("Right", -LEFT)):
        names = "hip knee ankle heel toe shoulder elbow wrist".split()
        hip, knee, ankle, heel, toe, shoulder, elbow, wrist = indices(
            " ".join(f"{side.lower()}_{name}" for name in names)
        )
        reach, start = outward * (sizes[shoulder] - STUB), UP * sizes[THORAX] * 0.45 + outward * STUB
        add(f"{side}Shoulder", "Spine2", reach, shoulder, "chest", UP, offset=start)
        add(f"{side}Arm", f"{side}Shoulder", outward * sizes[elbow], elbow, f"{side} elbow", np.cross(outward, FORWARD))
        add(f"{side}ForeArm", f"{side}Arm", outward * sizes[wrist], wrist, f"{side} elbow", np.cross(outward, FORWARD))
        add(f"{side}Hand", f"{side}ForeArm", outward * sizes[wrist] / 3, None)
        add(f"{side}UpLeg", "Hips", -UP * sizes[knee], knee, f"{side} knee", LEFT, offset=outward * sizes[hip])
        add(f"{side}Leg", f"{side}UpLeg", -UP * sizes[ankle], ankle, f"{side} knee", LEFT)
        sole = unit(joints[toe] - joints[heel])  # level at rest
        drop = float(length(cross(joints[toe] - joints[ankle], sole)))
        to_heel, to_toe = (FORWARD * float((joints[end] - joints[ankle]) @ sole) - UP * drop for end in (heel, toe))
        add(f"{side}Foot", f"{side}Leg", to_toe, toe, f"{side} heel", to_heel)
        add(f"{side}ToeBase", f"{side}Foot", FORWARD * sizes[toe] / 4, None)
        add(f"{side}Heel", f"{side}Foot", -FORWARD * STUB, None, offset=to_heel)
    return bones


def standing_height(bones: list[Bone]) -> float:
    """Of the hips, at rest."""
    return float(-rest_positions(bones)[:, 1].min() + STUB)


def rest_positions(bones: list[Bone]) -> Array:
    return np.asarray(skeleton.from_bones(np.array([bone.offset for bone in bones]), [bone.parent for bone in bones]))


class Poser:
    """Feed it one person's frames in order. Through a gap it holds the pose before, or at the start, the first."""

    def __init__(self, first: Array, rate: float) -> None:
        self.bones, self._last, self._most = build(first), first, min(FASTEST_TWIST / rate, 0.7)
        self._before: dict[str, tuple[Array, Array]] = {}  # by bone: its direction and hint in the last frame

    def pose(self, positions: Array) -> tuple[Array, Array]:
        """From (frames, 21, 3) positions: the hips' (frames, 3) place and (frames, bones, 3, 3) local rotations."""
        positions = np.concatenate([self._last[None], positions])
        seen = np.where(np.isnan(positions[:, 0, 0]), 0, np.arange(len(positions)))
        positions = positions[np.maximum.accumulate(seen)][1:].astype(float)
        self._last, hints = positions[-1], _hints(positions)
        places: list[Array] = []
        turns: list[Array] = []
        local = np.tile(np.eye(3), (len(positions), len(self.bones), 1, 1))
        for index, bone in enumerate(self.bones):
            above = turns[bone.parent] if index else local[:, 0].copy()
            places.append(places[bone.parent] + above @ bone.offset if index else positions[:, 0])
            if bone.aim is None or bone.rest_hint is None:
                turns.append(above)
                continue
            direction = unit(positions[:, bone.aim] - places[-1])
            hint = square_to(hints[bone.hint], direction)
            if "Foot" not in bone.name and index:  # the hips and feet have a second joint to pass through
                hint = self._steadied(bone.name, direction, hint)
            rest = _axes(unit(bone.tip), square_to(bone.rest_hint, unit(bone.tip)))
            turns.append(_axes(direction, hint) @ rest.T)
            local[:, index] = above.swapaxes(1, 2) @ turns[-1]
        return positions[:, 0], local

    def _steadied(self, name: str, direction: Array, hint: Array) -> Array:
        """The hint, turned about the bone wherever it would twist faster than a limb can."""
        earlier = self._before.get(name, (direction[0], hint[0]))
        was, had = (
            np.concatenate([first[None], rest[:-1]]) for first, rest in zip(earlier, (direction, hint), strict=True)
        )
        carried = had - dot(had, direction) / (1.0001 + dot(was, direction)) * (was + direction)
        twists = np.arctan2(dot(cross(carried, hint), direction), dot(carried, hint))[:, 0]
        if np.abs(twists).max() > self._most:
            lags, lag = [], 0.0
            for twist in twists.tolist():
                wanted = (lag + twist + np.pi) % (2 * np.pi) - np.pi
                lags.append(lag := wanted - min(max(wanted, -self._most), self._most))
            hint = hint * np.cos(lags)[:, None] - cross(direction, hint) * np.sin(lags)[:, None]
        self._before[name] = direction[-1], hint[-1]
        return hint


def _hints(positions: Array) -> dict[str, Array]:
    bones = unit(skeleton.to_bones(positions))
    hips, shoulders = bones[:, HIPS[0]], unit(positions[:, SHOULDERS[0]] - positions[:, SHOULDERS[1]])
    hints = {
        "spine": bones[:, SPINE],
        "chest": bones[:, THORAX],
        "hips": hips,
        "shoulders": shoulders,
        "waist": hips + shoulders,
    }
    knees, elbows = anatomy.bending_directions(bones)
    pairs = {  # a hinge's axis comes from its bend, and as it straightens, from the body
        "knee": cross(bones[:, anatomy.THIGHS], bones[:, anatomy.SHANKS] + 0.3 * knees),
        "elbow": cross(bones[:, anatomy.UPPER_ARMS], bones[:, anatomy.FOREARMS] + 0.3 * elbows),
        "heel": bones[:, anatomy.HEELS],
    }
    return hints | {
        f"{side} {name}": pair[:, index] for name, pair in pairs.items() for index, side in enumerate(("Left", "Right"))
    }


def _axes(first: Array, second: Array) -> Array:
    return np.stack([first, second, cross(first, second)], -1)
