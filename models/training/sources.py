"""Which kind of data a folder holds, and a `Source` for it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import torch

from kinelift.errors import BadInputError
from kinelift.models.presets import PRESETS, Preset
from kinelift.models.training import bvh, datasets, motion
from kinelift.models.training.batches import Source
from kinelift.models.training.simulation import Simulation
from kinelift.models.training.takes import Recorded, Take

Split = Literal["train", "val"]

CREDITS = {
    "accad": "Open Motion Project by ACCAD/The Ohio State University (CC BY 3.0)",
    "cmu": "mocap.cs.cmu.edu, created with funding from NSF EIA-0196217",
    "rocketbox": "Microsoft Rocketbox (MIT)",
    "uiprmd": "UI-PRMD, by Vakanski, Jun, Paul and Baker (PDDL 1.0)",
}


TEST_WINDOWS = 96  # of each action, when motion is filmed for an evaluation


def read_motion(folder: Path, split: Split) -> list[motion.Clip]:
    """Motion packs, and BVH files at any depth. Those under a folder named `val` are for validation."""
    files = [file for file in sorted(folder.rglob("*")) if file.suffix.lower() == ".bvh"]
    files = [file for file in files if ("val" in file.relative_to(folder).parts) == (split == "val")]
    return [*motion.read_packs(folder, split), *map(bvh.read, files)]


def open_source(folder: Path, split: Split, preset: Preset, device: torch.device, keypoints: str) -> Source | None:
    """None if the folder has nothing in that split."""
    if dataset := datasets.find(folder):
        if (preset.model.convention, preset.model.joints) != ("image", 17):
            raise BadInputError(f"{dataset.name} has 17 joints and no floor. Choose one of the papers' presets.")
        takes = list(dataset.read(folder, split == "train", keypoints))
        return Recorded(takes, dataset.rate, dataset.name, preset, device) if takes else None
    if not (clips := read_motion(folder, split)):
        return None
    credit = "; ".join(CREDITS.get(name, name) for name in sorted({clip.action for clip in clips}))
    return Simulation(motion.MotionBank(clips, device, balanced=split == "train"), credit, preset, split == "train")


def test_takes(folder: Path, keypoints: str) -> Iterator[Take]:
    """A data set's test split, or the validation motion through seeded virtual cameras and a simulated detector."""
    if dataset := datasets.find(folder):
        yield from dataset.read(folder, False, keypoints)
        return
    clips = read_motion(folder, "val")
    for action in sorted({clip.action for clip in clips}):
        bank = motion.MotionBank([clip for clip in clips if clip.action == action], torch.device("cpu"), balanced=False)
        torch.manual_seed(0)
        yield from Simulation(bank, action, PRESETS["gsformer"], training=False).takes(action, TEST_WINDOWS)
