"""TRC marker trajectories for OpenSim: metres, y up, and NaN in gaps, as OpenSim writes them."""

from collections.abc import Iterator

import numpy as np

from kinelift.exports import numbers
from kinelift.exports.timeline import Timeline


def write(timeline: Timeline) -> Iterator[bytes]:
    markers, rate, frames = timeline.markers, round(timeline.rate, 6), timeline.frames
    header = [
        ["PathFileType", 4, "(X/Y/Z)", "kinelift.trc"],
        [
            "DataRate",
            "CameraRate",
            "NumFrames",
            "NumMarkers",
            "Units",
            "OrigDataRate",
            "OrigDataStartFrame",
            "OrigNumFrames",
        ],
        [rate, rate, frames, len(markers), "m", rate, 1, frames],
        ["Frame#", "Time", *(cell for name in markers for cell in (name, "", ""))],
        ["", "", *(f"{axis}{number}" for number in range(1, len(markers) + 1) for axis in "XYZ")],
        [],
    ]
    yield "".join("\t".join(map(str, cells)) + "\n" for cells in header).encode()  # type: ignore[call-overload]
    for stretch in timeline.stretches():
        start, positions = stretch.start, stretch.positions
        index = np.arange(start, start + len(positions))[:, None]
        yield numbers.lines(
            index + 1,
            (index / timeline.rate).round(6),
            positions.reshape(len(index), -1).round(4),
            separator=b"\t",
            missing=b"NaN",
        )
