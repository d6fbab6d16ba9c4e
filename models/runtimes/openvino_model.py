"""A torch module run by OpenVINO. The conversion is cached, so that a warm worker never imports torch."""

import hashlib
import queue
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kinelift.arrays import Array

# `import openvino` reports usage to Intel, unless this package is missing: then it uses its own silent stub.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino  # noqa: E402

if TYPE_CHECKING:
    from torch import nn


@cache
def _core() -> Any:
    return openvino.Core()


@cache
def _code_digest() -> bytes:
    """Changes whenever the code that defines a network does."""
    folder = Path(__file__).parents[1]
    sources = sorted([*folder.glob("detectors/*.py"), *folder.glob("lifters/*.py")])
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


def has_bf16() -> bool:
    return "BF16" in _core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


def converted(name: str, weights: Path, build: "Callable[[], nn.Module]", examples: list[Array], cache: Path) -> Path:
    """The path of the module in OpenVINO's format. `build` is called only if it is not in the cache."""
    digest = hashlib.sha256(weights.read_bytes() + _code_digest() + openvino.__version__.encode()).hexdigest()
    path = cache / "openvino" / f"{name}-{digest[:16]}.xml"
    if not path.exists():
        import torch

        path.parent.mkdir(parents=True, exist_ok=True)
        with warnings.catch_warnings(action="ignore"), tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            given, shapes = tuple(map(torch.tensor, examples)), [example.shape for example in examples]
            model = openvino.convert_model(build().eval(), example_input=given, input=shapes)
            openvino.save_model(model, Path(scratch) / path.name, compress_to_fp16=False)
            for suffix in (".bin", ".xml"):
                (Path(scratch) / path.name).with_suffix(suffix).replace(path.with_suffix(suffix))
    return path


class OpenVinoModel:
    """Up to `streams` threads can call it at once, and each call runs on one core."""

    def __init__(self, path: Path, streams: int, bf16: bool) -> None:
        settings = {
            "INFERENCE_PRECISION_HINT": "bf16" if bf16 else "f32",
            "NUM_STREAMS": streams,
            "INFERENCE_NUM_THREADS": streams,
            "ENABLE_CPU_PINNING": False,
        }
        model = _core().compile_model(path, "CPU", settings)
        self._idle: queue.LifoQueue[Any] = queue.LifoQueue()
        for _ in range(streams):
            request = model.create_infer_request()
            inputs = [request.get_input_tensor(i).data for i in range(len(model.inputs))]
            outputs = [request.get_output_tensor(i).data for i in range(len(model.outputs))]
            self._idle.put((request, inputs, outputs))

    @contextmanager
    def run(self, item: Sequence[Array]) -> Iterator[list[Array]]:
        """The outputs for one item's inputs, as a batch of one. They are valid only inside the block."""
        request, inputs, outputs = slot = self._idle.get()
        try:
            for buffer, values in zip(inputs, item, strict=True):
                buffer[0] = values
            request.infer(share_outputs=True)
            yield outputs
        finally:
            self._idle.put(slot)
