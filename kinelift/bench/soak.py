"""Mixed jobs and live streams, while Redis, gateways and workers are killed at random."""

import collections
import hashlib
import itertools
import json
import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from kinelift.bench import clips
from kinelift.bench.cluster import Cluster, until
from kinelift.bench.harness import Harness, Row
from kinelift.client import Client
from kinelift.errors import KineliftError

JOBS, STREAMS, KILLS = 500, 4, 20
VICTIMS, WITNESSES = ["redis", "gateway2", "worker2"], ["gateway", "worker"]  # witnesses live on, to show any growth


def soak(bench: Harness) -> Iterator[Row]:
    """500 jobs and 4 streams on two gateways and two workers, with 20 kills."""
    folder, chance, stop = bench.folder / "soak", random.Random(0), threading.Event()
    folder.mkdir()
    bodies = [path.read_bytes() for path in (bench.clip(360, 0), bench.clip(360, 1), bench.keypoints(10))] + [
        b"no video"
    ]
    kinds, sizes = [chance.randrange(len(bodies)) for _ in range(JOBS)], list[list[tuple[float, int]]]()
    with Cluster(folder, threads=1).start(*VICTIMS, *WITNESSES) as cluster, ThreadPoolExecutor(STREAMS + 1) as threads:
        gateways, addresses = [cluster.http(name) for name in ("gateway", "gateway2")], []
        streams = [threads.submit(_stream, str(gateways[number % 2].base_url), stop) for number in range(STREAMS)]
        try:
            for number, kind in enumerate(kinds):
                addresses.append(_submit(gateways, bodies[kind], number))
                if number % (JOBS // KILLS) == JOBS // KILLS - 1:
                    time.sleep(chance.random())
                    cluster.kill(victim := chance.choice(VICTIMS))
                    cluster.start(victim)
                    _outcome(gateways[0], addresses[-5])
                    processes = [cluster.family(name)[0] for name in WITNESSES]
                    sizes.append([(process.memory_info().rss / 1e6, process.num_fds()) for process in processes])
            outcomes = [_outcome(gateways[0], address) for address in addresses]
        finally:
            stop.set()
        lines = gateways[0].get("/metrics").text.splitlines()
        ends = sum(float(line.split()[-1]) for line in lines if line.startswith("kinelift_jobs_total"))
    usual = {
        kind: collections.Counter(o for k, o in zip(kinds, outcomes, strict=True) if k == kind).most_common(1)[0][0]
        for kind in set(kinds)
    }
    odd = sum(outcome != usual[kind] for kind, outcome in zip(kinds, outcomes, strict=True))
    yield {"what": "jobs accepted", "figure": len(set(addresses))}
    yield {"what": "ends recorded", "figure": int(ends)}
    yield {"what": "jobs lost, or with another answer than their like", "figure": odd}
    yield {"what": "answers on each stream", "figure": json.dumps([stream.result() for stream in streams])}
    for name, history in zip(WITNESSES, zip(*sizes, strict=True), strict=True):
        quarters = history[KILLS // 4 - 1 :: KILLS // 4]
        yield {
            "what": f"a {name}'s MB and open files, by quarter",
            "figure": ", ".join(f"{size:.0f}/{files}" for size, files in quarters),
        }
    if odd or ends != JOBS:
        raise KineliftError("The soak failed.")


def _submit(gateways: list[httpx.Client], body: bytes, number: int) -> str:
    headers, turns = {"Prefer": "respond-async", "Idempotency-Key": str(number)}, itertools.count(number)
    return str(
        until(lambda: gateways[next(turns) % 2].post("/lift", content=body, headers=headers).headers.get("location"))
    )


def _outcome(http: httpx.Client, address: str) -> tuple[int, str]:
    (answer,) = until(
        lambda: [found for found in [http.get(f"{address}/result")] if found.status_code not in (409, 503)], 600
    )
    return answer.status_code, hashlib.sha256(answer.content).hexdigest()


def _stream(url: str, stop: threading.Event) -> int:
    """Five frames a second. It connects again if its gateway dies."""
    pictures, answers = [clips.jpeg(clips.scene(index, 360)) for index in range(0, 240, 6)], 0
    while not stop.wait(0.5):
        with suppress(KineliftError, WebSocketException), Client(url).stream() as stream:
            while not stop.wait(0.2):
                stream.lift(pictures[answers % len(pictures)])
                answers += 1
    return answers
