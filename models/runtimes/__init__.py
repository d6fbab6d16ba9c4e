"""What runs the networks: OpenVINO on a processor, torch on CUDA. Both are fed from the torch modules."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from kinelift.arrays import Array
from kinelift.models.blazepose import Candidate, Pose
from kinelift.models.picture import Crop

Lift = Callable[[Sequence[Array]], list[Array]]  # windows of features to their outputs


class Runtime(Protocol):
    """Up to `threads` threads may call it at once, each with up to `batch` items."""

    threads: int
    batch: int

    def candidates(self, crops: Sequence[Crop]) -> list[list[Candidate]]:
        """The person detector's findings in each crop."""

    def poses(self, crops: Sequence[Crop]) -> list[Pose]:
        """The landmarks of the person in each crop."""

    def lone_poses(self, crops: Sequence[Crop]) -> list[Pose]:
        """The same, as soon as can be, when nothing else needs the hardware."""

    def lifter(self, weights: Path, method: str) -> Lift:
        """A lifter's `forward`, `newest` or `centre`, ready to call."""
