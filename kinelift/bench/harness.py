"""What the benchmark's suites share: a service, the peer, clocks, and tables."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import orjson
import psutil
from prometheus_client.parser import text_string_to_metric_families

from kinelift.bench import clips
from kinelift.bench.cluster import Cluster

Row = dict[str, Any]
PEER = ["-P", str(Path(__file__).with_name("peer.py"))]


@dataclass
class Harness:
    folder: Path
    cluster: Cluster
    rounds: int
    peer_python: str | None
    own_clips: list[Path]
    minutes: list[float]

    @cached_property
    def http(self) -> httpx.Client:
        """Of a `kinelift serve` that is started on first use."""
        http = self.cluster.start("serve").http("serve")
        http.post("/lift", content=self.clip(360, 1).read_bytes()).raise_for_status()
        return http

    def clip(self, height: int, seconds: float, people: int = 1) -> Path:
        return clips.made(self.folder, height, seconds, people)

    def lift(self, path: Path, **options: Any) -> httpx.Response:
        with path.open("rb") as file:
            return self.http.post("/lift", content=file, params=options).raise_for_status()

    def keypoints(self, seconds: float) -> Path:
        """The walker's own 2D joints, repeated."""
        frames = self.lift(self.clip(360, 8)).json()["frames"]
        loop = [[[*point, 1] for point in frame["people"][0]["keypoints"][:17]] for frame in frames if frame["people"]]
        points = [loop[index % len(loop)] for index in range(int(seconds * clips.RATE))]
        path = self.folder / f"keypoints-{seconds:g}.json"
        path.write_bytes(
            orjson.dumps({"layout": "human3.6m-17", "image_size": [640, 360], "fps": clips.RATE, "keypoints": points})
        )
        return path

    def processes(self, role: str = "") -> list[psutil.Process]:
        assert self.http
        return [process for process in self.cluster.family("serve") if process.cmdline()[-1].endswith(role)]

    def timed(self, work: Callable[[], Any], rounds: int | None = None) -> tuple[float, float]:
        """The median seconds by the clock, and of all the service's processes."""
        processes, laps = self.processes(), []

        def now() -> list[float]:
            return [time.perf_counter(), sum(sum(process.cpu_times()[:2]) for process in processes)]

        for _ in range(rounds or self.rounds):
            began = now()
            work()
            laps.append(np.subtract(now(), began))
        clock, cpu = np.median(laps, 0)
        return float(clock), float(cpu)

    def peer(self, path: Path) -> tuple[float, float]:
        """Stock MediaPipe's seconds by the clock and of CPU, for each frame. NaN without a peer."""
        if not self.peer_python:
            return np.nan, np.nan
        frames, clock, cpu = map(
            float, subprocess.run([self.peer_python, *PEER, path], capture_output=True, check=True).stdout.split()
        )
        return clock / frames, cpu / frames

    def stage_seconds(self) -> dict[str, float]:
        time.sleep(2.2)  # until the worker's next heartbeat has reported them
        samples = (
            sample
            for family in text_string_to_metric_families(self.http.get("/metrics").text)
            for sample in family.samples
        )
        return {sample.labels["stage"]: sample.value for sample in samples if "stage" in sample.labels}


@contextmanager
def peak_megabytes(process: psutil.Process) -> Iterator[list[float]]:
    """A list whose one entry is the process's largest resident size so far."""
    peak, done = [0.0], threading.Event()

    def watch() -> None:
        while not done.wait(0.02 * bool(peak[0])):
            peak[0] = max(peak[0], process.memory_info().rss / 1e6)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield peak
    finally:
        done.set()
        thread.join()


def print_table(title: str, rows: Iterator[Row]) -> None:
    """In Markdown, a row at a time."""
    print(f"\n{title}\n")
    for number, row in enumerate(rows):
        if not number:
            print(f"| {' | '.join(row)} |\n|{'---|' * len(row)}")
        print(f"| {' | '.join(map(_cell, row.values()))} |")
        sys.stdout.flush()


def _cell(value: Any) -> str:
    if not isinstance(value, float):
        return str(value)
    return (
        ""
        if np.isnan(value)
        else f"{value:,.0f}"
        if abs(value) >= 100
        else f"{value:.1f}"
        if abs(value) >= 3
        else f"{value:.2f}"
    )
