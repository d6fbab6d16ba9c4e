"""`kinelift train`. It also runs as a module, on a machine that has only torch, numpy, safetensors and tqdm."""

import argparse
import json
import os
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

import torch

from kinelift.errors import BadInputError
from kinelift.models.lifters.presets import PRESETS, Preset
from kinelift.models.training import loop
from kinelift.models.training.data import sources


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, required=True, help="a folder of motion packs, BVH files or prepared data")
    parser.add_argument("--keypoints", default="gt", help="the NAME in data_2d_<set>_NAME.npz (default: gt)")


def torch_device(name: str) -> torch.device:
    if name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", "0")))
    return torch.device("cuda", torch.cuda.current_device())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("kinelift train", description="Train a lifter. Run it again to resume.")
    parser.add_argument("preset", choices=PRESETS)
    add_data_arguments(parser)
    parser.add_argument("--device", default="auto", choices=["auto", "cpu", "cuda"])
    parser.add_argument("--out", type=Path, help="the run's folder (default: runs/PRESET)")
    parser.add_argument(
        "--set", nargs="+", action="extend", default=[], metavar="FIELD=VALUE", help="change the preset"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start-from", type=Path, help="weights to fine-tune, or this run's own to go on from")
    parser.add_argument("--teacher", type=Path, help="a better lifter's weights, whose poses replace the true ones")
    parser.add_argument("--save-every", type=int, default=1000, metavar="STEPS")
    parser.add_argument("--stop-at", type=int, metavar="STEP", help="pause there, without changing the schedule")
    parser.add_argument("--compile", action="store_true", help="a little faster on a processor; needs a C++ compiler")
    args = parser.parse_args(arguments)
    preset, device = _changed(PRESETS[args.preset], args.set), torch_device(args.device)
    data, validation = (
        sources.open_split(args.data, split, preset, device, args.keypoints) for split in ("train", "val")
    )
    if not data:
        raise BadInputError(f"{args.data} holds no motion packs, BVH files or prepared data set. See docs/training.md.")
    (training,) = data.values()
    folder = args.out or Path("runs", args.preset)
    run = loop.Run(
        folder, device, args.seed, args.start_from, args.save_every, args.stop_at, args.compile, args.teacher
    )
    torch.set_flush_denormal(True)  # they are many times slower on a processor
    try:
        print(f"Weights: {loop.train(preset, training, validation, run)}")
    finally:
        torch.set_flush_denormal(False)


def _changed(preset: Preset, changes: list[str]) -> Preset:
    owners = {field.name: part for part in ("model", "recipe") for field in fields(getattr(preset, part))}
    for name, _, text in (change.partition("=") for change in changes):
        if name not in owners:
            raise BadInputError(f"This preset has no field {name}. It has: {', '.join(owners)}.")
        part = getattr(preset, owners[name])
        kind = type(getattr(part, name))
        try:
            value = text if kind is str else kind(json.loads(text.lower()))
        except ValueError as error:
            raise BadInputError(f"{name} takes a value like {getattr(part, name)}, not {text!r}.") from error
        preset = replace(preset, **{owners[name]: replace(part, **{name: value})})
    return preset


if __name__ == "__main__":
    main()
