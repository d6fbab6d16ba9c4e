"""C3D marker trajectories: millimetres as floats, y up, and a residual of -1 in gaps.

Python's C3D libraries hold every frame in memory before they write any, so the few records are packed here.
"""

import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from kinelift.exports.timeline import Timeline

BLOCK = 512
KEY, INTEL = 0x50, 84
PARAMETER_BLOCKS = 16  # room for the labels of twelve people


def write(timeline: Timeline) -> Iterator[bytes]:
    markers, frames, first_block = timeline.markers, timeline.frames, 2 + PARAMETER_BLOCKS
    short = min(frames, 0xFFFF)  # longer clips are counted by the TRIAL group and LONG_FRAMES
    groups: dict[str, dict[str, Any]] = {
        "POINT": {
            "USED": len(markers),
            "FRAMES": short,
            "LONG_FRAMES": float(frames),
            "DATA_START": first_block,
            "SCALE": -1.0,
            "RATE": timeline.rate,
            "UNITS": "mm",
            "X_SCREEN": "+X",
            "Y_SCREEN": "+Y" if timeline.space == "world" else "-Y",
            "LABELS": markers,
            "DESCRIPTIONS": [" "] * len(markers),
        },
        "ANALOG": {"USED": 0, "RATE": 0.0, "GEN_SCALE": 1.0},
        "FORCE_PLATFORM": {"USED": 0},
        "TRIAL": {"ACTUAL_START_FIELD": (1, 0), "ACTUAL_END_FIELD": (frames & 0xFFFF, frames >> 16)},
    }
    yield struct.pack("<BBHHHHHfHHf", 2, KEY, len(markers), 0, 1, short, 0, -1.0, first_block, 0, timeline.rate).ljust(
        BLOCK, b"\0"
    )
    records = [bytes([1, KEY, PARAMETER_BLOCKS, INTEL])]
    for number, (group, parameters) in enumerate(groups.items(), 1):
        records += [
            _record(group, -number, b""),
            *(_record(name, number, _value(value)) for name, value in parameters.items()),
        ]
    yield b"".join(records).ljust(PARAMETER_BLOCKS * BLOCK, b"\0")
    for positions in (stretch.positions for stretch in timeline.stretches()):
        residuals = np.where(np.isnan(positions[..., :1]), -1, 0)
        yield np.concatenate([np.nan_to_num(positions * 1000), residuals], -1).astype("<f4").tobytes()
    yield bytes(-frames * len(markers) * 16 % BLOCK)


def _record(name: str, group: int, content: bytes) -> bytes:
    """A group or parameter, with the distance to the next one and an empty description."""
    return struct.pack("<bb", len(name), group) + name.encode() + struct.pack("<h", len(content) + 3) + content + b"\0"


def _value(value: Any) -> bytes:
    """Its type, its dimensions and its data."""
    match value:
        case int():
            return struct.pack("<bBH", 2, 0, value)
        case float():
            return struct.pack("<bBf", 4, 0, value)
        case tuple():
            return struct.pack("<bBBHH", 2, 1, 2, *value)
        case str():
            return struct.pack("<bBB", -1, 1, len(value)) + value.encode()
    width = max(map(len, value))
    return struct.pack("<bBBB", -1, 2, width, len(value)) + "".join(text.ljust(width) for text in value).encode()
