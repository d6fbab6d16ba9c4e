"""Decoding in a thread of its own, beside the networks."""

import contextlib
import queue
import threading
from collections.abc import Iterable, Iterator

from kinelift.worker.decode.video import TimedPicture


@contextlib.contextmanager
def read_ahead(frames: Iterable[TimedPicture], depth: int = 8) -> Iterator[Iterator[TimedPicture]]:
    ready: queue.Queue[TimedPicture | Exception | None] = queue.Queue(depth)
    wanted = True

    def decode() -> None:
        try:
            for frame in frames:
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
