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
        self._person = self._detector("person", person, PERSON_SIDE)
        self._landmarks = self._detector("landmarks", landmarks, LANDMARK_SIDE)

    def candidates(self, crops: Sequence[Crop]) -> list[list[Candidate]]:
        found = []
        for picture, region in crops:
            with stage("crop"):
                image = picture.crop(region, PERSON_SIDE, black=True)
            with stage("person detector"), self._person.run(image) as (boxes, logits):
                found.append(blazepose.read_candidates(boxes, logits, region))
        return found

    def poses(self, crops: Sequence[Crop]) -> list[Pose]:
        found = []
        for picture, region in crops:
            with stage("crop"):
                image = picture.crop(region, LANDMARK_SIDE)
            with stage("landmarks"), self._landmarks.run(image) as (landmarks, score, heatmaps, world):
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
        model = OpenVinoModel(path, self.threads, self._bf16 and not card.config.get("refinement"))

        def lift(windows: Sequence[Array]) -> list[Array]:
            lifted = []
            for window in windows:
                with stage("lifter"), model.run(window) as (output,):
                    lifted.append(output.copy())
            return lifted

        return lift

    def _detector(self, kind: str, file: Path, side: int) -> OpenVinoModel:
        def build() -> "nn.Module":
            from kinelift.models.runtimes import networks

            return networks.read(kind, file)

        path = converted(kind, file, build, np.zeros((1, side, side, 3), np.uint8), self._cache)
        return OpenVinoModel(path, self.threads, self._bf16)
