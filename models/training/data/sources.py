"""Which kind of data a folder holds, and the `Dataset`s in it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

import torch

from kinelift.errors import BadInputError
from kinelift.models.lifters.presets import PRESETS, Preset
from kinelift.models.training.batches import Dataset
from kinelift.models.training.data import bvh, datasets, motion
from kinelift.models.training.data.takes import Recorded, Take
from kinelift.models.training.synthetic import scenarios
from kinelift.models.training.synthetic.bank import MotionBank
from kinelift.models.training.synthetic.simulation import Simulation

Split = Literal["train", "val"]

CREDITS = {
    "accad": "Open Motion Project by ACCAD/The Ohio State University (CC BY 3.0)",
    "cmu": "mocap.cs.cmu.edu, created with funding from NSF EIA-0196217",
    "rocketbox": "Microsoft Rocketbox (MIT)",
    "uiprmd": "UI-PRMD, by Vakanski, Jun, Paul and Baker (PDDL 1.0)",
}
TEST_WINDOWS = 96  # of each kind, when motion is filmed for an evaluation
VALIDATION_SEED = 1  # so that its made-up clips are not those of training


def read_motion(folder: Path, split: Split) -> list[motion.Clip]:
    """Motion packs, and BVH files at any depth. Those under a folder named `val` are for validation."""
    files = [file for file in sorted(folder.rglob("*")) if file.suffix.lower() == ".bvh"]
    files = [file for file in files if ("val" in file.relative_to(folder).parts) == (split == "val")]
    return [*motion.read_packs(folder, split), *map(bvh.read, files)]


def open_split(folder: Path, split: Split, preset: Preset, device: torch.device, keypoints: str) -> dict[str, Dataset]:
    """One data set for training, or one for each kind that validation scores. None if the split is empty."""
    if published := datasets.find(folder):
        if (preset.model.convention, preset.model.joints) != ("image", 17):
            raise BadInputError(f"{published.name} has 17 joints and no floor. Choose one of the papers' presets.")
        takes = list(published.read(folder, split == "train", keypoints))
        return {"recorded": Recorded(takes, published.rate, published.name, preset, device)} if takes else {}
    if not (clips := read_motion(folder, split)):
        return {}
    credit = "; ".join(CREDITS.get(name, name) for name in sorted({clip.action for clip in clips}))
    if split == "train":
        kinds = {"all": replace(scenarios.TRAINING, live=preset.recipe.live_share)}
    else:
        kinds = scenarios.VALIDATION | ({"live": replace(scenarios.PLAIN, live=1)} if preset.recipe.live_share else {})
    bank = MotionBank(clips, device, VALIDATION_SEED * (split == "val"))
    return {kind: Simulation(bank, scenario, credit, preset) for kind, scenario in kinds.items()}


def test_takes(folder: Path, keypoints: str) -> Iterator[Take]:
    """A data set's test split, or the validation motion through seeded virtual cameras and a simulated detector.

    Each source of motion is an action, and so is each further kind of footage.
    """
    if published := datasets.find(folder):
        yield from published.read(folder, False, keypoints)
        return
    if not (clips := read_motion(folder, "val")):
        return

    def bank_of(chosen: list[motion.Clip]) -> MotionBank:
        return MotionBank(chosen, torch.device("cpu"), VALIDATION_SEED)

    actions = {
        action: (bank_of([clip for clip in clips if clip.action == action]), scenarios.PLAIN)
        for action in sorted({clip.action for clip in clips})
    }
    everything = bank_of(clips)
    actions |= {kind: (everything, scenario) for kind, scenario in scenarios.VALIDATION.items() if kind != "recorded"}
    for action, (bank, scenario) in actions.items():
        torch.manual_seed(0)
        yield from Simulation(bank, scenario, action, PRESETS["gsformer"]).takes(action, TEST_WINDOWS)
