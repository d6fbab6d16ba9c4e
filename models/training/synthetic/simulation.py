"""Training windows made from motion capture: random people, virtual cameras and a simulated detector."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from kinelift.arrays import unit
from kinelift.body import keypoints, skeleton
from kinelift.body.keypoints import Keypoints
from kinelift.models.lifters import conventions, padding
from kinelift.models.lifters.presets import Preset
from kinelift.models.training import rotations
from kinelift.models.training.batches import Batch, Scene
from kinelift.models.training.data import motion
from kinelift.models.training.data.takes import Take
from kinelift.models.training.synthetic import bodies, cameras, detections, detector_error
from kinelift.models.training.synthetic.bank import MotionBank, MotionWindows
from kinelift.models.training.synthetic.sampling import Sampler
from kinelift.models.training.synthetic.scenarios import Scenario

SIDE = 1000  # pixels, of the pictures in `takes`
PAPER_JOINTS = 17


@dataclass(frozen=True)
class Footage:
    motion: MotionWindows
    cameras: cameras.Cameras
    points: Tensor  # (batch, time, 24, 3), before the camera
    rays: Keypoints  # under the assumed focal length
    live: Tensor  # (batch,)


class Simulation:
    def __init__(self, bank: MotionBank, scenario: Scenario, credit: str, preset: Preset) -> None:
        self.credit, self.frames, self.rate = credit, bank.recorded_frames, motion.RATE / preset.recipe.tempo
        self._bank, self._scenario, self._odds = bank, scenario, bank.odds(scenario.motion)
        self._config, self._tempo = preset.model, preset.recipe.tempo
        self._errors = detector_error.load().to(self._odds.device)

    def draw(self, windows: int, length: int) -> Batch:
        sampler = Sampler(windows, length, self._odds.device, self._tempo)
        footage = self._film(sampler)
        shown, real = self._pad(footage, sampler)
        at = sampler.rows, shown
        rays, points, joints = footage.rays[at], footage.points[at], self._config.joints
        pose = points[:, :, :joints] - points[:, :, :1]
        if self._config.convention == "image":
            pixels = rays.at(rays.xy * conventions.USUAL_FOCAL + 0.5)
            return Batch(conventions.image_features(pixels, 1, 1)[:, :, :joints], pose, real)

        features = points.new_empty(windows, length, joints, conventions.INPUTS)
        centre, size = points.new_empty(windows, length, 2), points.new_empty(windows, length)
        for live in footage.live.unique().tolist():
            rows = footage.live == live
            features[rows], framing = conventions.ray_features(rays[rows], self.rate, live)
            centre[rows], size[rows] = framing.centre, framing.size
        zoom = footage.cameras.zoom[:, None, None]
        turn = conventions.facing(centre / zoom)
        root = rotations.apply(turn, points[:, :, 0])
        root[..., 2:] = root[..., 2:].clamp(min=0.3) / zoom
        seen = rays.seen[..., : skeleton.JOINTS].clone()
        seen[..., skeleton.FEET] |= seen[..., [skeleton.PARENTS[foot] for foot in skeleton.FEET]]
        scene = Scene(
            up=rotations.apply(turn, footage.cameras.up[at]),
            root=conventions.encode_root(root, size),
            log_zoom=zoom.log()[:, 0].expand(-1, length),
            face=rotations.apply(turn, _face(points)),
            support=footage.motion.support[at] * seen,
        )
        return Batch(features, pose @ turn.mT, real, scene)

    def takes(self, action: str, windows: int) -> Iterator[Take]:
        footage = self._film(Sampler(windows, self._config.frames, self._odds.device, self._tempo))
        pixels = Keypoints(footage.rays.at((footage.rays.xy * conventions.USUAL_FOCAL + 0.5) * SIDE).values.numpy())
        truth = (footage.points[:, :, :PAPER_JOINTS] - footage.points[:, :, :1]).numpy()
        for row, count in enumerate(footage.motion.count.tolist()):
            scored = np.ones(count, bool)
            yield Take(action, (SIDE, SIDE), pixels[row, :count], truth[row, :count], scored, list(range(PAPER_JOINTS)))

    def _film(self, sampler: Sampler) -> Footage:
        moving = bodies.draw(self._bank, self._odds, self._scenario, sampler)
        world, live = moving.points, sampler.flag(self._scenario.live)
        camera = cameras.draw(world, self._scenario.near, sampler)
        points = camera.see(world)
        rays = detections.detect(points, camera.edges, live, self._scenario, self._errors, sampler)
        rays.xy[:] *= camera.zoom[:, None, None, None]
        return Footage(moving, camera, points, rays, live)

    def _pad(self, footage: Footage, sampler: Sampler) -> tuple[Tensor, Tensor]:
        """The sample at each place, and whether it is no padding.

        A short clip is centred, or ends the window as a young stream does. A live one starts it.
        """
        count, varied = footage.motion.count[:, None], self._scenario.varied
        at_the_end = sampler.flag(0.5 * varied, 1)
        start = torch.where(at_the_end, count - sampler.time, (count - sampler.time) // 2) * ~footage.live[:, None]
        window = start + torch.arange(sampler.time, device=sampler.device)
        target = torch.where(at_the_end, count - 1, count // 2)
        threshold = padding.THRESHOLD // self._tempo
        edge, expanding, rolling = (padding.fill(window, count, target, kind, threshold) for kind in padding.PADDINGS)
        other = sampler.flag(0.1 * varied, 1) & ~footage.live[:, None]
        return torch.where(other, sampler.either(0.5, expanding, rolling), edge), (window >= 0) & (window < count)


def _face(points: Tensor) -> Tensor:
    left, right = (points[:, :, ear] for ear in keypoints.EARS)
    return unit(torch.cross(left - right, points[:, :, skeleton.HEAD] - points[:, :, skeleton.NECK], -1))
