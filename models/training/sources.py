"""Which kind of data a folder holds, and a `Source` for it."""

from pathlib import Path
from typing import Literal

import torch

from kinelift.errors import BadInputError
from kinelift.models.lifters import Config
from kinelift.models.presets import Recipe
from kinelift.models.training import motion
from kinelift.models.training.batches import Source
from kinelift.models.training.simulation import Simulation

Split = Literal["train", "val"]

CREDITS = {
    "accad": "Open Motion Project by ACCAD/The Ohio State University (CC BY 3.0)",
    "cmu": "mocap.cs.cmu.edu, created with funding from NSF EIA-0196217",
    "rocketbox": "Microsoft Rocketbox (MIT)",
    "uiprmd": "UI-PRMD, by Vakanski, Jun, Paul and Baker (PDDL 1.0)",
}


def read_motion(folder: Path, split: Split) -> list[motion.Clip]:
    return list(motion.read_packs(folder, split))


def open_source(
    folder: Path, split: Split, config: Config, recipe: Recipe, device: torch.device, keypoints: str
) -> Source | None:
    """None if the folder has data, but no validation split."""
    clips = read_motion(folder, split)
    if not clips:
        if split == "val":
            return None
        raise BadInputError(f"{folder} holds no motion packs, BVH files or prepared data set. See docs/training.md.")
    bank = motion.MotionBank(clips, device, balanced=split == "train")
    return Simulation(bank, "; ".join(CREDITS.get(name, name) for name in bank.actions), config, split == "train")
