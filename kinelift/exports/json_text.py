"""The JSON result, written straight from the arrays. `messages.Motion` describes it."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson

from kinelift.arrays import Array
from kinelift.body.angles import ANGLE_NAMES
from kinelift.options import Space
from kinelift.poses import PoseSequence, angle_confidence_of, angles_of, head_direction, in_space
from kinelift.stages import stage

_CAMERA_DIGITS = {"position": 4, "rotation": 5, "fov": 2}


def people(rows: Array, space: Space, angles: bool) -> list[dict[str, Any]]:
    """Each row as an object for orjson: metres to 0.1 mm, and pixels to a tenth."""
    joints, root = in_space(rows, space)
    columns = {
        "joints": joints.round(4),
        "root": root.round(4),
        "keypoints": rows["keypoints"].round(1),
        "confidence": rows["confidence"].round(3),
        "contact": rows["contact"].round(2),
        "head_direction": head_direction(rows, space).round(3),
    }
    values = zip(rows["id"].tolist(), *map(np.ascontiguousarray, columns.values()), strict=True)
    entries = [dict(zip(("id", *columns), row, strict=True)) for row in values]
    for index in np.flatnonzero(np.isnan(columns["head_direction"][:, 0])):
        entries[index]["head_direction"] = None
    if angles:
        both = (
            angles_of(rows).astype(float).round(1).tolist(),
            angle_confidence_of(rows).astype(float).round(2).tolist(),
        )
        for entry, degrees, confidence in zip(entries, *both, strict=True):
            entry["angles"] = {name: x for name, x in zip(ANGLE_NAMES, degrees, strict=True) if not math.isnan(x)}
            entry["angle_confidence"] = {
                name: x for name, x in zip(ANGLE_NAMES, confidence, strict=True) if name in entry["angles"]
            }
    return entries


def cameras(poses: Array) -> list[dict[str, Any]]:
    columns = (np.ascontiguousarray(poses[name].round(digits)) for name, digits in _CAMERA_DIGITS.items())
    return [dict(zip(_CAMERA_DIGITS, values, strict=True)) for values in zip(*columns, strict=True)]


def write(result: PoseSequence, space: Space, angles: bool) -> Iterator[bytes]:
    yield result.header.model_copy(update={"space": space}).model_dump_json().encode()[:-1] + b',"frames":['
    for number, piece in enumerate(result.pieces()):
        frames: list[dict[str, Any]] = [
            {"index": index, "time": time, "people": []}
            for index, time in enumerate(piece.times.round(6).tolist(), piece.first_index)
        ]
        with stage("serialise"):
            for frame, person in zip(piece.rows["frame"].tolist(), people(piece.rows, space, angles), strict=True):
                frames[frame]["people"].append(person)
            for entry, camera in zip(frames, cameras(piece.cameras) if space == "world" else [], strict=False):
                entry["camera"] = camera
            text = orjson.dumps(frames, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
        yield b"," * (number > 0) + text
    yield b"]}\n"
