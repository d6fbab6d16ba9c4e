"""`kinelift stream`."""

import json
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Event

import cv2

from kinelift.arrays import Array
from kinelift.cli import flags
from kinelift.client import Client, Stream
from kinelift.errors import BadInputError
from kinelift.options import Options
from kinelift.settings import Settings
from kinelift.worker.decode.video import Video

LIVE_OPTIONS = ("model", "max_people", "space", "stature", "fov", "mirrored", "angles", "delay")


def main(arguments: list[str]) -> None:
    parser = flags.parser_for("stream")
    parser.add_argument(
        "source", nargs="?", default="0", help="a webcam's number (default: 0), a file, or an rtsp:// address"
    )
    parser.add_argument(
        "--url", default="http://127.0.0.1:8000", help="the service. Its key is read from KINELIFT_API_KEY"
    )
    flags.add(parser, Options, LIVE_OPTIONS)
    args = parser.parse_args(arguments)
    frames = _camera(args.source) if args.source.isdigit() or "://" in args.source else _file(Path(args.source))
    client, stop = Client(args.url, os.environ.get("KINELIFT_API_KEY")), Event()
    with client.stream(**flags.given(args, Options)) as stream, ThreadPoolExecutor(1) as thread:
        print(stream.header.model_dump_json(), flush=True)
        sending, answered = thread.submit(_send, stream, frames, stop), 0
        try:
            while not (sending.done() and answered >= sending.result()):
                with suppress(TimeoutError):
                    message = stream.receive(0.1)
                    answered = message.get("index", answered - 1) + 1
                    print(json.dumps(message, separators=(",", ":")), flush=True)
        finally:
            stop.set()


def _send(stream: Stream, frames: Iterator[tuple[float, Array]], stop: Event) -> int:
    count = 0
    for seconds, image in frames:
        if stop.is_set():
            break
        stream.send(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes(), seconds)
        count += 1
    return count


def _file(path: Path) -> Iterator[tuple[float, Array]]:
    """At its own pace, as a camera would give it."""
    with path.open("rb") as file:
        video = Video(file, Options(), Settings())
        began = time.monotonic()
        for frame in video:
            time.sleep(max(began + frame.time - time.monotonic(), 0))
            yield frame.time, cv2.cvtColor(frame.picture.rgb(), cv2.COLOR_RGB2BGR)


def _camera(source: str) -> Iterator[tuple[float, Array]]:
    capture, began = cv2.VideoCapture(int(source) if source.isdigit() else source), time.monotonic()
    if not capture.isOpened():
        raise BadInputError("That camera or address could not be opened.")
    try:
        while (image := capture.read()[1]) is not None:
            yield round(time.monotonic() - began, 4), image
    finally:
        capture.release()
