"""Running totals of this process's work, for the metrics and the benchmark."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

totals: defaultdict[str, float] = defaultdict(float)  # `stage:<name>` in seconds, and `frames:<kind>`


@contextmanager
def stage(name: str) -> Iterator[None]:
    began = time.perf_counter()
    try:
        yield
    finally:
        elapsed = time.perf_counter() - began
        totals[f"stage:{name}"] += elapsed


def take() -> dict[str, float]:
    """The totals since the last call."""
    return {name: totals.pop(name) for name in list(totals)}
