"""What the real detector makes of drawn figures whose joints are known: the data behind `detector_error`."""

from collections.abc import Iterator

import numpy as np
import torch

from kinelift import layouts, skeleton
from kinelift.arrays import Array, length, unit
from kinelift.models.blazepose import Region
from kinelift.models.picture import Picture
from kinelift.models.runtimes.cpu import CpuRuntime
from kinelift.models.training import bodies, cameras, motion, rotations
from kinelift.models.training.chance import Chance
from kinelift.models.training.figures import SIDE, Studio

POSES_PER_FIGURE = 16
METRES_IN_VIEW = 2.7


def survey(bank: motion.MotionBank, runtime: CpuRuntime, seed: int) -> Iterator[tuple[Array, Array]]:
    """Endless (pose, sighting).

    A pose is (23, 3) points before a camera that faces the pelvis. Its sighting is the detector's (21, 4) slots,
    with x and y in metres at the pelvis's distance.
    """
    torch.manual_seed(seed)
    studio = Studio(np.random.default_rng(seed))
    chance = Chance(POSES_PER_FIGURE, 1, torch.device("cpu"))
    while True:
        window = bodies.draw(bank, chance, torch.ones(chance.batch, dtype=torch.long), varied=True)
        world = skeleton.from_bones(window.bones, motion.PARENTS) + window.root[:, :, None]
        seen = cameras.draw(window.root, chance, close=chance.flag(0)).see(world)[:, 0]
        facing = rotations.between(seen[:, 0], torch.tensor([0.0, 0, 1]).expand(chance.batch, 3))
        poses = rotations.apply(facing[:, None], seen)
        focals = poses[:, 0, 2].numpy() * SIDE / METRES_IN_VIEW
        for rgb, pose, focal in zip(studio.photograph(poses, focals), poses.numpy(), focals, strict=True):
            picture = Picture.from_rgb(rgb)
            (first,) = runtime.poses([(picture, _rough_region(pose[:, :2] / pose[:, 2:] * focal + SIDE / 2))])
            (tracked,) = runtime.poses([(picture, first.region)])  # as in video, the crop is the network's own
            if min(first.score, tracked.score) > 0.5:
                slots = layouts.BLAZEPOSE.to_slots(tracked.points)
                slots[:, :2] = (slots[:, :2] - SIDE / 2) * METRES_IN_VIEW / SIDE
                yield pose, slots


def _rough_region(pixels: Array) -> Region:
    reach = length(pixels - pixels[0]).max() * 1.1
    return Region.around(pixels[0], pixels[0] + unit(pixels[skeleton.THORAX] - pixels[0]) * reach)
