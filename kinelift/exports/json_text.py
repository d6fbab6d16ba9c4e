"""The JSON result, written straight from the arrays. `messages.Motion` describes it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson

from kinelift.angles import ANGLE_NAMES
from kinelift.arrays import Array
from kinelift.options import Space
from kinelift.result import Result, angles_of, in_space
from kinelift.stages import stage


def people(rows: Array, space: Space, angles: bool) -> list[dict[str, Any]]:
    """Each row as an object for orjson: metres to 0.1 mm, and pixels to a tenth."""
    joints, root = in_space(rows, space)
    columns = [(joints, 4), (root, 4), (rows["keypoints"], 1), (rows["confidence"], 3), (rows["contact"], 2)]
    rounded = (np.ascontiguousarray(values.round(digits)) for values, digits in columns)
    entries = [
        {"id": id, "joints": joints, "root": root, "keypoints": keypoints, "confidence": confidence, "contact": contact}
        for id, joints, root, keypoints, confidence, contact in zip(rows["id"].tolist(), *rounded, strict=True)
    ]
    if angles:
        for entry, degrees in zip(entries, angles_of(rows).astype(float).round(1).tolist(), strict=True):
            entry["angles"] = dict(zip(ANGLE_NAMES, degrees, strict=True))
    return entries


def write(result: Result, space: Space, angles: bool) -> Iterator[bytes]:
    yield result.header.model_copy(update={"space": space}).model_dump_json().encode()[:-1] + b',"frames":['
    for number, piece in enumerate(result.pieces()):
        frames: list[dict[str, Any]] = [
            {"index": index, "time": time, "people": []}
            for index, time in enumerate(piece.times.round(6).tolist(), piece.first_index)
        ]
        with stage("serialise"):
            for frame, person in zip(piece.rows["frame"].tolist(), people(piece.rows, space, angles), strict=True):
                frames[frame]["people"].append(person)
            text = orjson.dumps(frames, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
        yield b"," * (number > 0) + text
    yield b"]}\n"
