"""Arrays put aside while a long clip is worked on, so that memory does not grow with its length and its people."""

import tempfile
import threading
from collections.abc import Callable
from typing import Self

import numpy as np

from kinelift.arrays import Array

IN_MEMORY = 16 << 20  # bytes, beyond which they go to a temporary file

Shelved = Callable[[], Array]  # reads a copy


class Shelf:
    def __init__(self) -> None:
        self._file, self._lock = tempfile.SpooledTemporaryFile(IN_MEMORY), threading.Lock()  # noqa: SIM115

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def put(self, array: Array) -> Shelved:
        shape, dtype = array.shape, array.dtype
        with self._lock:
            offset = self._file.seek(0, 2)
            self._file.write(np.ascontiguousarray(array).data)

        def read() -> Array:
            copy = np.empty(shape, dtype)
            with self._lock:
                self._file.seek(offset)
                self._file.readinto(copy.data)
            return copy

        return read


def zeros(count: int, dtype: np.dtype[np.void]) -> Array:
    """An array that outlives the shelf. A large one is mapped from a temporary file."""
    if count * dtype.itemsize <= IN_MEMORY:
        return np.zeros(count, dtype)
    with tempfile.TemporaryFile() as file:
        for start in range(0, count * dtype.itemsize, IN_MEMORY):  # a full disk is an error now, and a crash later
            file.write(bytes(min(IN_MEMORY, count * dtype.itemsize - start)))
        file.flush()
        return np.asarray(np.memmap(file, dtype, "r+", shape=count))
