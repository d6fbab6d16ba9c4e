"""Training windows made from motion capture: random people, virtual cameras and a simulated detector."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from kinelift import skeleton
from kinelift.models import conventions, padding
from kinelift.models.presets import Preset
from kinelift.models.training import bodies, cameras, detector_error, motion, rotations, sightings
from kinelift.models.training.batches import Batch
from kinelift.models.training.chance import Chance
from kinelift.models.training.takes import Take

SIDE = 1000  # pixels, of the pictures in `takes`


class Simulation:
    """With `training` off, motion is left as recorded, and each window is as full as its clip allows."""

    def __init__(self, bank: motion.MotionBank, credit: str, preset: Preset, training: bool) -> None:
        self.bank, self.credit, self.config, self.training = bank, credit, preset.model, training
        self.tempo, self.rate = preset.recipe.tempo, motion.RATE / preset.recipe.tempo
        self.frames = len(bank.table)
        self.errors = detector_error.load().to(bank.table.device)

    def draw(self, windows: int) -> Batch:
        chance = Chance(windows, self.config.frames, self.bank.table.device, self.tempo)
        window, camera, points, slots = self._film(chance)
        shown, real = self._pad(window.frames, chance)
        rows = torch.arange(windows, device=chance.device)[:, None]
        slots, points = slots[rows, shown], points[rows, shown, : self.config.joints]
        zoom = camera.zoom[:, None, None]
        pose = points - points[:, :, :1]
        if self.config.convention == "image":
            slots[..., :2] = (slots[..., :2] * 2 * conventions.USUAL_FOCAL + 1) / 2
            features = conventions.image_features(slots[:, :, : self.config.joints], 1, 1)
            return Batch(features, pose, real, pose[:, :, 0, :0])

        features, view = conventions.ray_features(slots)
        turn = conventions.facing(view.centre / zoom)
        root = rotations.apply(turn, points[:, :, 0])
        root[..., 2:] = root[..., 2:].clamp(min=0.3) / zoom
        scene = [
            rotations.apply(turn, camera.up[rows, shown]),
            conventions.encode_root(root, view.size),
            window.contact[rows, shown],
            zoom.log().expand(-1, chance.time, 1),
        ]
        return Batch(features, rotations.apply(turn[:, :, None], pose), real, torch.cat(scene, -1))

    def takes(self, action: str, windows: int) -> Iterator[Take]:
        window, _, points, slots = self._film(Chance(windows, self.config.frames, self.bank.table.device, self.tempo))
        slots[..., :2] = (slots[..., :2] * conventions.USUAL_FOCAL + 0.5) * SIDE
        for count, seen, truth in zip(window.frames.tolist(), slots.numpy(), points[:, :, :17].numpy(), strict=True):
            yield Take(
                action,
                (SIDE, SIDE),
                seen[:count],
                (truth - truth[:, :1])[:count],
                np.ones(count, bool),
                list(range(17)),
            )

    def _film(self, chance: Chance) -> tuple[motion.Window, cameras.Cameras, Tensor, Tensor]:
        """The motion, its cameras, the points before them, and the slots as rays under the assumed focal length."""
        short = chance.either(0.12, chance.log_uniform(1, 20), chance.log_uniform(20, 243)) / self.tempo
        frames = chance.either(0.4 * self.training, short, chance.time).long().clamp(1, chance.time)
        close = chance.flag(0.12 * self.training)
        window = bodies.draw(self.bank, chance, frames, varied=self.training)
        camera = cameras.draw(window.root, chance, close)
        points = camera.see(skeleton.from_bones(window.bones, motion.PARENTS) + window.root[:, :, None])
        slots = sightings.sight(points, window.frames, close, self.errors, chance)
        slots[..., :2] *= camera.zoom[:, None, None, None]
        return window, camera, points, slots

    def _pad(self, frames: Tensor, chance: Chance) -> tuple[Tensor, Tensor]:
        """The frame at each place, and whether it is no padding. Short clips are centred, or end the window as live."""
        frames = frames[:, None]
        live = chance.flag(0.5 * self.training, 1)
        start = torch.where(live, frames - chance.time, (frames - chance.time) // 2)
        window = start + torch.arange(chance.time, device=chance.device)
        target = torch.where(live, frames - 1, frames // 2)
        edge, expanding, rolling = (padding.fill(window, frames, target, kind) for kind in padding.PADDINGS)
        shown = chance.either(0.2 * self.training, chance.either(0.5, expanding, rolling), edge)
        return shown, (window >= 0) & (window < frames)
