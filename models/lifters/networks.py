"""A checkpoint's methods as networks for a runtime. Nothing here imports torch until one must be built."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kinelift.models.lifters.checkpoints import Card
from kinelift.models.runtimes import Network

if TYPE_CHECKING:
    from torch import nn

MethodName = Literal["forward", "newest", "centre", "step"]


def network(path: Path, card: Card, method: MethodName) -> Network:
    def build() -> "nn.Module":
        from kinelift.models.lifters import architectures

        return architectures.Method(architectures.load(path), method)

    frame = (card.joints, card.channels)
    shapes = ((1, *frame), (card.lookback, *memory_shape(card)), (card.lookback,))
    return Network(
        f"{card.architecture}-{method}",
        "lifter",
        path,
        build,
        shapes=shapes if method == "step" else ((card.frames, *frame),),
        fp16=not card.config.get("refinement"),
        version=path.stat().st_mtime_ns,
    )


def memory_shape(card: Card) -> tuple[int, ...]:
    """Of what `step` keeps of each frame."""
    layers, heads, width = (card.config.get(name, 1) for name in ("encoder_layers", "heads", "width"))
    return layers, 2, heads, width // heads
