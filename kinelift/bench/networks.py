"""The papers' networks alone, in torch."""

import time
from collections.abc import Iterator

import numpy as np

from kinelift.bench.harness import Harness, Row


def papers(bench: Harness) -> Iterator[Row]:
    """Paper-size SCT with and without compression, on random weights: fp16 on CUDA, and fp32 otherwise."""
    import torch

    from kinelift.models.lifters import architectures, presets

    device, dtype, batch = ("cuda", torch.float16, 32) if torch.cuda.is_available() else ("cpu", torch.float32, 1)
    windows = torch.randn(batch, 243, 17, 3, device=device, dtype=dtype)
    for name in ("sct-paper", "sct-paper-vanilla"):
        model, laps = (
            architectures.build(presets.PRESETS[name].model).to(device, dtype).eval().requires_grad_(False),
            [],
        )
        for _ in range(bench.rounds + 1):
            began = time.perf_counter()
            model(windows)[0, 0].cpu()
            laps.append(time.perf_counter() - began)
        yield {"preset": name, "device": device, "frames/s": batch * 243 / float(np.median(laps[1:]))}
