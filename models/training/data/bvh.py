"""A user's own BVH files as training clips, in any units, with y or z up and any of the usual bone names."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from kinelift.arrays import Array, cross, floats, length, square_to, unit
from kinelift.body import skeleton
from kinelift.errors import BadInputError
from kinelift.models.training.data import motion

ANKLE_HEIGHT = 0.07
_SIDES = {"left": r"left|^l(?=[^aeiou]|ankle)|\bl\b", "right": r"right|^r(?=[^aeiou]|ankle)|\br\b"}


@dataclass
class Joint:
    name: str
    parent: int
    offset: Array = field(default_factory=lambda: np.zeros(3))
    channels: list[str] = field(default_factory=list)


def read(path: Path) -> motion.Clip:
    """The file's first person. Its action is the name of its folder."""
    try:
        joints, seconds, values = parse(path.read_text("utf-8-sig", "replace"))
        frames = np.arange(0, len(values) - 1 + 1e-3, 1 / (seconds * motion.RATE))
        points = _body(joints, *forward_kinematics(joints, values))
    except (ValueError, IndexError, StopIteration) as error:
        raise BadInputError(f"{path} cannot be read as BVH: {error or 'it ends early'}") from None
    before, share = frames.astype(int), floats(frames % 1)[:, None, None]
    return motion.Clip(
        path.parent.name, points[before] * (1 - share) + points[(before + 1).clip(max=len(points) - 1)] * share
    )


def parse(text: str) -> tuple[list[Joint], float, Array]:
    """The joints with their end sites, the seconds per frame, and the (frames, channels) values."""
    found = re.search(r"MOTION\s+Frames:\s*(\d+)\s+Frame Time:\s*(\S+)", text, re.IGNORECASE)
    if not found:
        raise ValueError("it has no MOTION section with `Frames:` and `Frame Time:`")
    joints, inside, words = list[Joint](), [-1], iter(re.findall(r"[{}]|[^\s{}]+", text[: found.start()]))
    for word in words:
        match word.upper():
            case "ROOT" | "JOINT" | "END":
                inside.append(len(joints))
                joints.append(Joint(" ".join(iter(words.__next__, "{")), inside[-2]))
            case "OFFSET":
                joints[inside[-1]].offset = np.array([float(next(words)) for _ in range(3)])
            case "CHANNELS":
                joints[inside[-1]].channels = [next(words).lower() for _ in range(int(next(words)))]
            case "}":
                inside.pop()
    values, seconds = np.array(text[found.end() :].split(), float), float(found[2])
    count = sum(len(joint.channels) for joint in joints)
    if not count or not len(values) or len(values) != int(found[1]) * count:
        raise ValueError(f"{found[1]} frames of {count} channels do not fit its {len(values)} values")
    numbers = np.concatenate([values, *(joint.offset for joint in joints)])
    if not (1e-4 < seconds < 2 and (np.abs(numbers) < 1e9).all()):
        raise ValueError("its frame time is not between 0.0001 and 2 s, or a value is not finite")
    return joints, seconds, values.reshape(-1, count)


def forward_kinematics(joints: list[Joint], values: Array) -> tuple[Array, Array]:
    """Each joint's (joints, frames, 3) position and (joints, frames, 3, 3) rotation in the world."""
    from scipy.spatial.transform import Rotation

    places, turns, columns = list[Array](), list[Array](), iter(values.T)
    for joint in joints:
        place, turn = np.tile(joint.offset, (len(values), 1)), np.tile(np.eye(3), (len(values), 1, 1))
        for channel, column in zip(joint.channels, columns, strict=False):
            if channel[1:] == "position":
                place[:, "xyz".index(channel[0])] = column
            elif channel[1:] == "rotation":
                turn = turn @ Rotation.from_euler(channel[0], column[:, None], degrees=True).as_matrix()
        if joint.parent >= 0:
            place, turn = places[joint.parent] + _apply(turns[joint.parent], place), turns[joint.parent] @ turn
        places.append(place)
        turns.append(turn)
    return np.array(places), np.array(turns)


def _body(joints: list[Joint], places: Array, turns: Array) -> Array:
    index = _identify(joints)
    rise = (places[index["neck"]] - places[index["left_ankle"]]).mean(0)
    if abs(rise[2]) > abs(rise[1]):
        upright = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
        places, turns = places @ upright.T, upright @ turns
    leg = places[[index[f"left_{name}"] for name in ("hip", "knee", "ankle")]]
    span = float(np.median(length(np.diff(leg, axis=0)).sum(0)))
    if span < 1e-6:
        raise ValueError("its legs have no length")
    places = places * motion.LENGTHS[skeleton.indices("left_knee left_ankle")].sum() / span
    places[..., 1] += ANKLE_HEIGHT - np.percentile(places[[index["left_ankle"], index["right_ankle"]], :, 1].min(0), 10)
    at = {name: places[joint] for name, joint in index.items()}
    pelvis, thorax = ((at[f"left_{name}"] + at[f"right_{name}"]) / 2 for name in ("hip", "shoulder"))
    at["spine"] = (pelvis + thorax) / 2
    if (chain := places[_above(joints, index["neck"])]).size:  # the backbone's joint nearest the middle, if one is near
        gaps = length(chain - at["spine"]).mean(1)
        at["spine"] = chain[gaps.argmin()] if gaps.min() < 0.1 else at["spine"]
    everywhere = np.ones(len(pelvis), bool)
    head = _aligned(turns[index["neck"]], at["left_shoulder"] - at["right_shoulder"], thorax - pelvis, everywhere)
    at["head"], feet = at["neck"] + head[..., 1] * motion.LENGTHS[skeleton.HEAD], []
    for ankle in (index["left_ankle"], index["right_ankle"]):
        low, up = places[ankle, :, 1] <= np.percentile(places[ankle, :, 1], 30), 0 * pelvis + [0, 1, 0]
        toe = next((child for child, joint in enumerate(joints) if joint.parent == ankle), ankle)
        left = cross(up, places[toe] - places[ankle]) + 0.01 * (at["left_hip"] - at["right_hip"])
        feet.append(_aligned(turns[ankle], left, up, low))
    return motion.assemble(at, head, *feet)


def _aligned(turns: Array, left: Array, up: Array, when: Array) -> Array:
    """A bone's turns, offset so that in these frames its x and y are on average `left` and `up`."""
    y, x = (unit(_apply(turns.swapaxes(1, 2), unit(axis))[when].mean(0)) for axis in (up, left))
    x = square_to(x, y)
    return np.asarray(turns @ np.stack([x, y, cross(x, y)], 1))


def _identify(joints: list[Joint]) -> dict[str, int]:
    """The head, hands and feet by name, and the rest of each limb by counting up from its end."""
    names = [re.sub(r"[_.]", " ", joint.name.rsplit(":", 1)[-1].lower()) for joint in joints]

    def first(description: str, *patterns: str) -> int:
        for index, name in enumerate(names):
            if all(re.search(pattern, name) for pattern in patterns) and not re.search(r"\bik\b", name):
                return index
        raise ValueError(f"no joint is named as a {description}")

    found = {"neck": first("head", "head")}
    for side, marks in _SIDES.items():
        for parts, pattern in (("ankle knee hip", "foot|ankle"), ("wrist elbow shoulder", "hand|wrist")):
            end = first(f"{side} {pattern.replace('|', ' or ')}", marks, pattern)
            chain = [end, *(joint for joint in _above(joints, end) if not re.search("twist|roll", names[joint]))]
            if len(chain) < 3:
                raise ValueError(f"{joints[end].name} is not at the end of a limb")
            found |= {f"{side}_{part}": joint for part, joint in zip(parts.split(), chain, strict=False)}
    return found


def _above(joints: list[Joint], index: int) -> list[int]:
    chain = []
    while (index := joints[index].parent) >= 0:
        chain.append(index)
    return chain


def _apply(turns: Array, vectors: Array) -> Array:
    return np.asarray(np.einsum("...ij,...j->...i", turns, vectors))
