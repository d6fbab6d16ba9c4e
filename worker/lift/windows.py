"""Running a lifter over windows of one person's samples, and blending where they overlap."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path

import numpy as np

from kinelift.arrays import Array
from kinelift.body.keypoints import Keypoints
from kinelift.errors import BadInputError
from kinelift.models.lifters import conventions, networks, padding
from kinelift.models.lifters.checkpoints import read_card
from kinelift.models.lifters.networks import MethodName
from kinelift.models.runtimes import Network, Outputs
from kinelift.models.runtimes.pool import NetworkPool
from kinelift.options import Options
from kinelift.worker.camera import Camera
from kinelift.worker.lift import features
from kinelift.worker.lift.estimates import WIDTH, Estimates

IN_FLIGHT = 16  # windows
STRIDE, BEST_STRIDE = 0.8, 0.25  # of a window


class WindowLifter:
    """Samples are `Keypoints` at the lifter's own rate."""

    def __init__(self, pool: NetworkPool, weights: Path, options: Options) -> None:
        self.pool, self.card, self.options, self._weights = pool, read_card(weights), options, weights
        self._networks: dict[MethodName, Network] = {}
        if options.head == "centre" and self.card.architecture != "gsformer":
            raise BadInputError(f"Only a G-SFormer has a centre-frame decoder, and {options.model!r} is none.")

    def network(self, method: MethodName) -> Network:
        """Loaded, and ready to run."""
        if method not in self._networks:
            self._networks[method] = networks.network(self._weights, self.card, method)
            self.pool.load(self._networks[method])
        return self._networks[method]

    @property
    def live_method(self) -> MethodName:
        return "forward" if self.options.delay else "step" if self.card.lookback else "newest"

    def whole(self, samples: Keypoints, camera: Camera, check: Callable[[], None]) -> Estimates:
        """An estimate for every sample. `check` is called between windows."""
        count, frames = len(samples), self.card.frames
        middle = frames // 2
        if self.options.head == "centre":
            windows = (samples[self._shown(target - middle, count, target)] for target in range(count))
            lifted = self._run("centre", slice(middle, middle + 1), windows, camera, check)
            return Estimates(np.concatenate([estimates.values for estimates in lifted]))

        overhang, stride = count - frames, int(frames * (BEST_STRIDE if self.options.quality == "best" else STRIDE))
        starts = np.linspace(0, overhang, math.ceil(overhang / stride) + 1) if overhang > 0 else [overhang // 2]
        shown = [self._shown(int(start), count, int(start) + middle) for start in starts]
        taper = np.sin(np.linspace(0.01, np.pi - 0.01, frames, dtype=np.float32))[:, None] ** 2
        by_nearness = np.argsort(np.abs(np.arange(frames) - middle))
        total, weight = np.zeros((count, WIDTH), np.float32), np.zeros((count, 1), np.float32)
        lifted = self._run("forward", slice(None), (samples[indices] for indices in shown), camera, check)
        for indices, estimates in zip(shown, lifted, strict=True):
            distinct, first = np.unique(indices[by_nearness], return_index=True)  # padding shows some samples twice
            total[distinct] += (estimates.values * taper)[by_nearness[first]]
            weight[distinct] += taper[by_nearness[first]]
        total /= weight
        return Estimates(total)

    def latest(self, samples: Keypoints, camera: Camera) -> Estimates:
        """A window that ends with the samples: all of it if there is a delay, and otherwise its last place."""
        count = len(samples)
        window = samples[self._shown(count - self.card.frames, count, count - 1)]
        places = slice(None) if self.options.delay else slice(-1, None)
        return next(self._run(self.live_method, places, [window], camera, lambda: None, urgent=True))

    def _shown(self, start: int, count: int, target: int) -> Array:
        """The sample at each of a window's places."""
        places = np.arange(start, start + self.card.frames)
        return np.asarray(padding.fill(places, count, min(max(target, 0), count - 1), self.options.padding))

    def _run(
        self,
        method: MethodName,
        places: slice,
        windows: Iterable[Keypoints],
        camera: Camera,
        check: Callable[[], None],
        urgent: bool = False,
    ) -> Iterator[Estimates]:
        """Each window is also lifted mirrored, unless a stream cannot afford it."""
        network = self.network(method)
        flight: deque[tuple[features.Prepared, list[Future[Outputs]]]] = deque()

        def land() -> Estimates:
            prepared, (plain, *mirrored) = flight.popleft()
            outputs = [plain.result()[0], *(conventions.mirror_output(output.result()[0]) for output in mirrored)]
            return prepared.read(np.mean(outputs, 0), places)

        for window in windows:
            check()
            prepared = features.prepare(window, camera, self.card)
            versions = [prepared.features]
            if not urgent or self.options.quality == "best":
                versions.append(conventions.mirror_features(prepared.features))
            flight.append((prepared, [self.pool.submit(network, (version,), urgent) for version in versions]))
            if len(flight) >= IN_FLIGHT:
                yield land()
        while flight:
            yield land()
