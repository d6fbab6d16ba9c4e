"""Takes, which pair 2D joints with their 3D truth, and training windows cut from them."""

from dataclasses import dataclass

import numpy as np
import torch

from kinelift.arrays import Array
from kinelift.body.keypoints import Keypoints
from kinelift.models.lifters import conventions, padding
from kinelift.models.lifters.presets import Preset
from kinelift.models.training.batches import Batch


@dataclass(frozen=True)
class Take:
    action: str
    size: tuple[int, int]  # of the picture
    keypoints: Keypoints  # (frames,), in pixels
    truth: Array  # (frames, 17, 3): metres from the pelvis, in the camera
    scored: Array  # (frames,) whether the frame counts in an evaluation
    joints: list[int]  # that count


class Recorded:
    """Windows around random frames, padded as the recipe says, and half of them mirrored."""

    def __init__(self, takes: list[Take], rate: float, credit: str, preset: Preset, device: torch.device) -> None:
        self.rate, self.credit, self._preset = rate, credit, preset
        sizes = np.array([len(take.truth) for take in takes])
        features = [conventions.image_features(take.keypoints, *take.size)[:, :17] for take in takes]
        spans = np.repeat(np.stack([sizes.cumsum() - sizes, sizes], 1), sizes, 0)
        self._features, self._truth, self._spans = (
            torch.from_numpy(array).to(device)
            for array in (np.concatenate(features), np.concatenate([take.truth for take in takes]), spans)
        )
        self.frames = len(spans)

    def draw(self, windows: int, length: int) -> Batch:
        recipe, device = self._preset.recipe, self._spans.device
        chosen = torch.randint(self.frames, (windows, 1), device=device)
        first, count = self._spans[chosen].unbind(-1)
        window = chosen - first + torch.arange(length, device=device) - length // 2
        shown = first + padding.fill(window, count, chosen - first, recipe.padding, recipe.padding_threshold)
        features, truth = self._features[shown], self._truth[shown]
        flip = torch.rand(windows, 1, 1, 1, device=device) < 0.5
        features = torch.where(flip, conventions.mirror_features(features), features)
        truth = torch.where(flip, conventions.mirror_output(truth), truth)
        return Batch(features, truth, (window >= 0) & (window < count))
