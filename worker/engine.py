"""The warm networks of one process, shared by all its jobs and streams."""

import os
import threading
from concurrent.futures import Future
from importlib import metadata
from pathlib import Path

import cv2

from kinelift import catalogue, downloads
from kinelift.arrays import Array
from kinelift.cores import usable_cores
from kinelift.errors import UnavailableError
from kinelift.models.blazepose import Candidate, Pose, Region
from kinelift.models.checkpoints import Card, read_card
from kinelift.models.picture import Picture
from kinelift.models.runtimes import Lift, Runtime
from kinelift.models.runtimes.batching import Batcher
from kinelift.settings import Settings


class Engine:
    """Each method queues one item. `urgent` ones, from live streams, run before the rest."""

    def __init__(self, settings: Settings) -> None:
        cv2.setNumThreads(0)  # the batcher's threads already fill the cores
        self.settings, self.cores, self.cuda = settings, settings.threads or usable_cores(), _use_cuda(settings)
        self.runtime = self._runtime()
        self._batcher = Batcher(self.runtime.threads, self.runtime.batch)
        self._loaded: dict[tuple[Path, int, str], Lift] = {}
        self._loading = threading.Lock()
        self.followed: dict[object, int] = {}  # by clip or stream, how many people it is following

    def candidates(self, picture: Picture, region: Region, urgent: bool) -> Future[list[Candidate]]:
        return self._batcher.submit(self.runtime.candidates, (picture, region), urgent)

    def pose(self, picture: Picture, region: Region, urgent: bool) -> Future[Pose]:
        alone = urgent and sum(self.followed.copy().values()) <= 1 and self._batcher.idle
        return self._batcher.submit(self.runtime.lone_poses if alone else self.runtime.poses, (picture, region), urgent)

    def lift(self, network: Lift, window: Array, urgent: bool) -> Future[Array]:
        return self._batcher.submit(network, window, urgent)

    def card(self, model: str) -> Card:
        return read_card(catalogue.find(model, self.settings))

    def lifter(self, model: str, method: str) -> Lift:
        path = catalogue.find(model, self.settings)
        key = (path, path.stat().st_mtime_ns, method)
        if key not in self._loaded:
            with self._loading:
                if key not in self._loaded:
                    self._loaded[key] = self.runtime.lifter(path, method)
        return self._loaded[key]

    def _runtime(self) -> Runtime:
        settings, half = self.settings, self.settings.precision == "auto"
        person, landmarks = (
            own or downloads.BLAZEPOSE.files(settings.cache)[index]
            for index, own in enumerate([settings.person_network, settings.landmark_network])
        )
        if self.cuda:
            import torch

            from kinelift.models.runtimes.cuda import TorchRuntime

            return TorchRuntime(person, landmarks, torch.device("cuda"), half=half)
        from kinelift.models.runtimes.cpu import CpuRuntime

        return CpuRuntime(person, landmarks, settings.cache, self.cores, half)


def _use_cuda(settings: Settings) -> bool:
    if settings.device == "cpu" or (settings.device == "auto" and not _may_have_cuda()):
        return False
    import torch

    if settings.device == "cuda" and not torch.cuda.is_available():
        raise UnavailableError("The device is set to cuda, but torch finds no CUDA device.")
    return torch.cuda.is_available()


def _may_have_cuda() -> bool:
    """A quick look that spares CPU workers the second and the 200 MB of importing torch."""
    return not metadata.version("torch").endswith("+cpu") and any(map(os.path.exists, ("/dev/nvidiactl", "/dev/dxg")))
