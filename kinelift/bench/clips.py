"""Clips of any size, length and crowd, made from the sample, for the benchmark and the tests."""

import itertools
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from pathlib import Path

import av
import cv2
import numpy as np

from kinelift import downloads
from kinelift.arrays import Array
from kinelift.settings import Settings

RATE = 30


@cache
def walker() -> list[Array]:
    """Four seconds of one person walking, as RGB pictures of 400 by 520 that follow them."""
    with av.open(downloads.SAMPLE.files(Settings().cache)[0]) as container:
        frames = itertools.islice(container.decode(video=0), 54, 174)
        lefts = np.linspace(1200, 110, 120).astype(int)
        return [
            frame.to_ndarray(format="rgb24")[460:980, left : left + 400].copy()
            for frame, left in zip(frames, lefts, strict=True)
        ]


def scene(index: int, height: int, people: int = 1) -> Array:
    """Frame `index` of a 16:9 picture in which some walkers go forwards and then backwards, for ever."""
    tiles, width = walker(), height * 16 // 9 // 2 * 2
    steps = [(index + 23 * person) % (2 * len(tiles)) for person in range(people)]
    row = np.hstack([tiles[min(step, 2 * len(tiles) - 1 - step)] for step in steps])
    spare = row.shape[1] * 9 // 16 - len(row)
    above, beside = max(spare, 0) // 2, max(-spare, 0) * 8 // 9
    return cv2.resize(
        cv2.copyMakeBorder(row, above, above, beside, beside, cv2.BORDER_CONSTANT, value=(128, 128, 128)),
        (width, height),
    )


def jpeg(rgb: Array) -> bytes:
    return cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def write(path: Path, images: Iterable[Array], rate: int = RATE, codec: str = "libx264") -> Path:
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate, {"preset": "veryfast", "crf": "20"} if codec == "libx264" else {})
        assert isinstance(stream, av.VideoStream)
        for index, image in enumerate(images):
            if not index:
                stream.cctx.height, stream.cctx.width = image.shape[:2]
            container.mux(stream.encode(av.VideoFrame.from_ndarray(image, "rgb24")))
        container.mux(stream.encode())
    return path


def made(folder: Path, height: int, seconds: float, people: int = 1) -> Path:
    """A clip, or at 0 seconds a photo. A long one repeats the same 8 seconds of packets."""
    path, loop = folder / f"{height}p-{seconds:g}s-{people}.{'mp4' if seconds else 'jpg'}", 2 * len(walker())
    if path.exists():
        return path
    if not seconds:
        path.write_bytes(jpeg(scene(40, height, people)))
    elif seconds * RATE <= loop:
        write(path, (scene(index, height, people) for index in range(int(seconds * RATE))))
    else:
        _repeat(made(folder, height, loop / RATE, people), path, int(seconds * RATE))
    return path


def _repeat(source: Path, path: Path, frames: int) -> None:
    with av.open(source) as original, av.open(path, "w") as container:
        stream = container.add_stream_from_template(original.streams.video[0])
        packets = [(bytes(p), p.pts, p.dts, p.is_keyframe) for p in original.demux(video=0) if p.size]
        base = Fraction(str(original.streams.video[0].time_base))
        for index in range(frames):
            (content, shown, decoded, key), shift = packets[index % len(packets)], index - index % len(packets)
            packet = av.Packet(content)
            packet.pts, packet.dts = ((stamp or 0) + int(shift / base / RATE) for stamp in (shown, decoded))
            packet.time_base, packet.is_keyframe, packet.stream = base, key, stream
            container.mux(packet)
