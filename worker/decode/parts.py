"""A long clip cut at keyframes, into parts that can be decoded without what comes before them."""

import math
import threading
from dataclasses import dataclass
from typing import IO

import numpy as np

from kinelift.arrays import Array

PART_SECONDS = 30


@dataclass(frozen=True)
class Part:
    """Each part's last frame is also the next one's first."""

    start: float  # seconds from the clip's first frame
    end: float | None
    stamps: Array | None = None  # of all the clip's frames, if they can be trusted for seeking


def split(stamps: Array, keyframes: Array, base: float, start: float, end: float | None) -> list[Part]:
    """From `start` to `end`. Stamps count in `base` seconds."""
    starts = [start]
    stop = min((stamps[-1] - stamps[0]) * base, math.inf if end is None else end)
    for time in np.round((keyframes - stamps[0]) * base, 6).tolist():
        if starts[-1] + PART_SECONDS <= time <= stop - PART_SECONDS / 2:
            starts.append(time)
    return [Part(first, last, stamps) for first, last in zip(starts, [*starts[1:], end], strict=True)]


class SharedFile:
    """One reader's own position in a file that others read too. It has no name, so the bytes decide the format."""

    def __init__(self, file: IO[bytes], lock: threading.Lock) -> None:
        self._file, self._lock, self._position = file, lock, 0
        self._fault: OSError | None = None

    def read(self, size: int) -> bytes:
        with self._lock:
            self._file.seek(self._position)
            try:
                content = self._file.read(size)
            except OSError as fault:
                self._fault = fault
                raise
        self._position += len(content)
        return content

    def seek(self, offset: int, whence: int = 0) -> int:
        with self._lock:
            self._file.seek(self._position)
            self._position = self._file.seek(offset, whence)
        return self._position

    def check(self) -> None:
        """A read that failed is the disk's fault, and must not pass for a damaged file."""
        if self._fault:
            raise self._fault

    def tell(self) -> int:
        return self._position
