"""The networks on a processor, in OpenVINO."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kinelift.arrays import Array
from kinelift.models import blazepose
from kinelift.models.blazepose import LANDMARK_SIDE, PERSON_SIDE, Candidate, Pose
from kinelift.models.checkpoints import read_card
from kinelift.models.picture import Crop
from kinelift.models.runtimes import Lift
from kinelift.models.runtimes.openvino_model import OpenVinoModel, converted, has_bf16
from kinelift.stages import stage

if TYPE_CHECKING:
    from torch import nn


class CpuRuntime:
    batch = 1  # a core is no faster per crop on a larger batch

    def __init__(self, person: Path, landmarks: Path, cache: Path, threads: int, half: bool = True) -> None:
        self.threads, self._cache, self._bf16 = threads, cache, half and has_bf16()
        self._person = OpenVinoModel(self._converted("person", person, PERSON_SIDE), threads, self._bf16)
        path = self._converted("landmarks", landmarks, LANDMARK_SIDE)
        self._landmarks = self._wide = OpenVinoModel(path, threads, self._bf16)
        if threads > 1 and not self._bf16:  # in bf16, a second core gains nothing
            self._wide = OpenVinoModel(path, 1, False, cores=2)

    def candidates(self, crops: Sequence[Crop]) -> list[list[Candidate]]:
        found = []
        for picture, region in crops:
            with stage("crop"):
                image = picture.crop(region, PERSON_SIDE, black=True)
            with stage("person detector"), self._person.run(image) as (boxes, logits):
                found.append(blazepose.read_candidates(boxes, logits, region))
        return found

    def poses(self, crops: Sequence[Crop]) -> list[Pose]:
        return self._poses(self._landmarks, crops)

    def lone_poses(self, crops: Sequence[Crop]) -> list[Pose]:
        return self._poses(self._wide, crops)

    def _poses(self, network: OpenVinoModel, crops: Sequence[Crop]) -> list[Pose]:
        found = []
        for picture, region in crops:
            with stage("crop"):
                image = picture.crop(region, LANDMARK_SIDE)
            with stage("landmarks"), network.run(image) as (landmarks, score, heatmaps, world):
                found.append(
                    blazepose.read_pose(blazepose.refine(landmarks[None], heatmaps[None])[0], score, world, region)
                )
        return found

    def lifter(self, weights: Path, method: str) -> Lift:
        def build() -> "nn.Module":
            from kinelift.models import lifters

            return lifters.Head(lifters.load(weights), method)

        card = read_card(weights)
        example = np.ones((1, card.frames, card.joints, card.channels), np.float32)
        path = converted(f"{card.architecture}-{method}", weights, build, example, self._cache)
        model = OpenVinoModel(path, self.threads, bf16=False)  # its three digits would shake a pose by millimetres

        def lift(windows: Sequence[Array]) -> list[Array]:
            lifted = []
            for window in windows:
                with stage("lifter"), model.run(window) as (output,):
                    lifted.append(output.copy())
            return lifted

        return lift

    def _converted(self, kind: str, file: Path, side: int) -> Path:
        def build() -> "nn.Module":
            from kinelift.models.runtimes import networks

            return networks.read(kind, file)

        return converted(kind, file, build, np.zeros((1, side, side, 3), np.uint8), self._cache)
