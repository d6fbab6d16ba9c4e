"""The crops and networks in torch. On CUDA they run in half precision, as one captured graph per batch size.

On a processor the same code runs plainly in fp32, which is the reference that the fast paths are tested against.
"""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from kinelift.arrays import Array
from kinelift.models import blazepose, lifters
from kinelift.models.blazepose import LANDMARK_SIDE, PERSON_SIDE, Candidate, Pose
from kinelift.models.checkpoints import read_card
from kinelift.models.picture import Crop
from kinelift.models.runtimes import Lift, device_crops, networks
from kinelift.stages import stage

Function = Callable[[Tensor], tuple[Tensor, ...]]


class Lane:
    """One batch in flight: its own stream, pinned staging memory and graphs."""

    def __init__(self, device: torch.device, batch: int) -> None:
        self.device, self.cuda = device, device.type == "cuda"
        self.stream = torch.cuda.Stream(device) if self.cuda else None
        self.staged = torch.empty(batch * device_crops.BYTES_PER_CROP, dtype=torch.uint8, pin_memory=self.cuda)
        self.pixels = self.staged.to(device)
        self._graphs: dict[tuple[object, int], tuple[torch.cuda.CUDAGraph, Tensor, tuple[Tensor, ...]]] = {}
        self._memory = torch.cuda.graph_pool_handle() if self.cuda else None

    @torch.no_grad()
    def run(self, key: object, function: Function, rows: Array, staged_bytes: int = 0) -> list[Array]:
        """`function` of the rows. The host waits once, for the whole batch's outputs."""
        if self.stream is None:
            return [output.numpy() for output in function(torch.from_numpy(rows))]
        with torch.cuda.stream(self.stream):
            self.pixels[:staged_bytes].copy_(self.staged[:staged_bytes], non_blocking=True)
            size = next(size for size in SIZES if size >= len(rows))
            if (key, size) not in self._graphs:
                self._graphs[key, size] = self._capture(function, rows[:1].repeat(size, 0))
            graph, given, outputs = self._graphs[key, size]
            given[: len(rows)].copy_(torch.from_numpy(rows).pin_memory(), non_blocking=True)
            graph.replay()
            answers = [output[: len(rows)].to("cpu", non_blocking=True) for output in outputs]
            self.stream.synchronize()
        return [answer.numpy() for answer in answers]

    def _capture(self, function: Function, rows: Array) -> tuple[torch.cuda.CUDAGraph, Tensor, tuple[Tensor, ...]]:
        given, graph = torch.from_numpy(rows).to(self.device), torch.cuda.CUDAGraph()
        with _CAPTURING:
            function(given)  # the first call picks kernels and sets up workspaces, which a capture may not
            graph.capture_begin(self._memory, capture_error_mode="thread_local")
            outputs = function(given)
            graph.capture_end()
        return graph, given, outputs


SIZES = (1, 4, 16, 32)  # a batch is padded to the next of these
_CAPTURING = threading.Lock()


class TorchRuntime:
    batch = SIZES[-1]

    def __init__(
        self, person: Path, landmarks: Path, device: torch.device, threads: int = 3, half: bool = True
    ) -> None:
        self.threads, self._device = threads, device
        self._dtype = torch.float16 if half and device.type == "cuda" else torch.float32
        self._person, self._landmarks = (
            networks.read(kind, file).to(device, self._dtype, memory_format=torch.channels_last)  # type: ignore[call-overload]
            for kind, file in (("person", person), ("landmarks", landmarks))
        )
        self._lanes: queue.LifoQueue[Lane] = queue.LifoQueue()
        for _ in range(threads):
            self._lanes.put(Lane(device, self.batch))

    def candidates(self, crops: Sequence[Crop]) -> list[list[Candidate]]:
        def find(images: Tensor) -> tuple[Tensor, ...]:
            return tuple(output.float() for output in self._person(images))

        rows = zip(*self._look(find, crops, PERSON_SIDE, black=True), crops, strict=True)
        return [blazepose.read_candidates(boxes, logits, region) for boxes, logits, (_, region) in rows]

    def poses(self, crops: Sequence[Crop]) -> list[Pose]:
        def find(images: Tensor) -> tuple[Tensor, ...]:
            landmarks, score, heatmaps, world = self._landmarks(images)
            return blazepose.refine(landmarks.float(), heatmaps), score.float(), world.float()

        rows = zip(*self._look(find, crops, LANDMARK_SIDE, black=False), crops, strict=True)
        return [blazepose.read_pose(landmarks, score, world, region) for landmarks, score, world, (_, region) in rows]

    lone_poses = poses

    def lifter(self, weights: Path, method: str) -> Lift:
        head = lifters.Head(lifters.load(weights), method).to(self._device)
        half = self._dtype == torch.float16 and not read_card(weights).config.get("refinement")
        dtype = torch.float16 if half else torch.float32
        head.to(dtype)

        def lift(windows: Sequence[Array]) -> list[Array]:
            with self._lane() as lane, stage("lifter"):
                return list(lane.run(head, lambda x: (head(x.to(dtype)).float(),), np.stack(windows))[0])

        return lift

    def _look(self, network: Function, crops: Sequence[Crop], side: int, black: bool) -> list[Array]:
        recipes = np.empty((len(crops), device_crops.RECIPE), np.float32)
        with self._lane() as lane:

            def look(recipes: Tensor) -> tuple[Tensor, ...]:
                return network(device_crops.sample(lane.pixels, recipes, side, black).to(self._dtype))

            with stage("crop"):
                staged = device_crops.pack(crops, side, lane.staged.numpy(), recipes)
            with stage("person detector" if black else "landmarks"):
                return lane.run(side, look, recipes, staged)

    @contextmanager
    def _lane(self) -> Iterator[Lane]:
        lane = self._lanes.get()
        try:
            yield lane
        finally:
            self._lanes.put(lane)
