"""Live streams: the round trip of one, and how many fit."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import numpy as np

from kinelift.bench import clips
from kinelift.bench.harness import Harness, Row
from kinelift.client import Client
from kinelift.errors import KineliftError

SECONDS = 8
MOST_DROPPED, SLOWEST = 1, 100  # percent, and milliseconds at the 95th percentile


def round_trips(bench: Harness) -> Iterator[Row]:
    """Each JPEG is sent once the one before has been answered."""
    for height, people in ((360, 1), (720, 1), (1080, 1), (720, 4)):
        pictures, trips = [clips.jpeg(clips.scene(index, height, people)) for index in range(240)], []
        with Client(str(bench.http.base_url)).stream(max_people=people) as stream:
            for index, picture in enumerate(pictures):
                began = time.perf_counter()
                stream.send(picture, index / clips.RATE)
                stream.receive()
                trips.append(time.perf_counter() - began)
        median, p95 = np.percentile(trips, [50, 95]) * 1000
        peer = bench.peer(bench.clip(height, 8, people))[0] * 1000
        yield {
            "frames": f"{height}p, {people}",
            "median ms": median,
            "p95 ms": p95,
            "MediaPipe's ms a frame": peer,
            "p95 over that": p95 / peer,
        }


def crowd(bench: Harness) -> Iterator[Row]:
    """720p streams at 30 fps, all at once, until over 1% of frames are dropped or p95 is over 100 ms.

    The first second, in which everybody is being found, is left out. The clients share the service's cores.
    """
    pictures = [clips.jpeg(clips.scene(index, 720)) for index in range(SECONDS * clips.RATE)]
    for count in (1, 2, 4, 5, 6, 7, 8, 10, 15, 20, 30, 50):
        play = partial(_play, Client(str(bench.http.base_url)), pictures)
        starts = time.perf_counter() + 1 + np.arange(count) / count / clips.RATE
        try:
            with ThreadPoolExecutor(count) as threads:
                trips = np.concatenate(list(threads.map(play, starts)))
        except KineliftError:
            yield {"streams": count, "dropped %": "refused", "p95 ms": ""}
            return
        dropped, p95 = 100 - 100 * len(trips) / count / (len(pictures) - clips.RATE), np.percentile(trips, 95) * 1000
        yield {"streams": count, "dropped %": dropped, "p95 ms": p95}
        if dropped > MOST_DROPPED or p95 > SLOWEST:
            return


def _play(client: Client, pictures: list[bytes], start: float) -> list[float]:
    sent, trips = list[float](), list[float]()
    with client.stream() as stream:
        for index in range(len(pictures) + clips.RATE // 2):
            with suppress(TimeoutError):
                while True:
                    answered = stream.receive(max(start + index / clips.RATE - time.perf_counter(), 0))["index"]
                    trips += [time.perf_counter() - sent[answered]] * (answered >= clips.RATE)
            if index < len(pictures):
                sent.append(time.perf_counter())
                stream.send(pictures[index], index / clips.RATE)
    return trips
