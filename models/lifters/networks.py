"""A checkpoint's methods as networks for a runtime. Nothing here imports torch until one must be built."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kinelift.models.lifters.checkpoints import Card
from kinelift.models.runtimes import Network

if TYPE_CHECKING:
    from torch import nn

MethodName = Literal["forward", "newest", "centre"]


def network(path: Path, card: Card, method: MethodName) -> Network:
    def build() -> "nn.Module":
        from kinelift.models.lifters import architectures

        return architectures.Method(architectures.load(path), method)

    return Network(
        f"{card.architecture}-{method}",
        "lifter",
        path,
        build,
        shapes=((card.frames, card.joints, card.channels),),
        fp16=not card.config.get("refinement"),
        version=path.stat().st_mtime_ns,
    )
