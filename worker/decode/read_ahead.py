"""Decoding in a thread of its own, beside the networks."""

import contextlib
import queue
import threading
from collections.abc import Iterable, Iterator

from kinelift.worker.decode.video import TimedPicture

MOST_FRAMES, MOST_PIXELS = 24, 25_000_000  # that may wait


@contextlib.contextmanager
def read_ahead(frames: Iterable[TimedPicture]) -> Iterator[Iterator[TimedPicture]]:
    ready: queue.Queue[TimedPicture | Exception | None] = queue.Queue(2)
    wanted = True

    def decode() -> None:
        try:
            for frame in frames:
                ready.maxsize = max(min(MOST_PIXELS // frame.picture.planes[0].size, MOST_FRAMES), 2)
                _ = frame.picture.thumbnail  # while its pixels are still in this core's cache
                ready.put(frame)
                if not wanted:
                    return
            ready.put(None)
        except Exception as error:
            ready.put(error)

    def take() -> Iterator[TimedPicture]:
        while isinstance(item := ready.get(), TimedPicture):
            yield item
        if item:
            raise item

    thread = threading.Thread(target=decode, name="decode", daemon=True)
    thread.start()
    try:
        yield take()
    finally:
        wanted = False
        while not ready.empty():
            ready.get()
        thread.join()
