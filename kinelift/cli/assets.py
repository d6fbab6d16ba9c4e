"""`sample`, `prepare` and `models`: the files that Kinelift runs on."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from kinelift import catalogue, downloads
from kinelift.cli import flags
from kinelift.errors import BadInputError
from kinelift.settings import Settings


def sample(arguments: list[str]) -> None:
    parser = flags.parser_for("sample")
    parser.add_argument("path", nargs="?", type=Path, default=Path("sample.mp4"), help="(default: sample.mp4)")
    path = parser.parse_args(arguments).path
    (clip,) = downloads.SAMPLE.files(Settings().cache)
    if path.exists() and path.read_bytes() != clip.read_bytes():
        raise BadInputError(f"{path} is another file. Give a new name, as in `kinelift sample clip.mp4`.")
    print(shutil.copyfile(clip, path))


def prepare(arguments: list[str]) -> None:
    from kinelift.worker.engine import Engine

    parser = flags.parser_for("prepare")
    flags.add(parser, Settings, flags.ENGINE)
    parser.add_argument("--rtmpose", action="store_true", help="also download RTMPose-s from its makers")
    args = parser.parse_args(arguments)
    settings = flags.settings_from(args)
    if args.rtmpose:
        downloads.RTMPOSE.fetch(settings.cache)
    engine = Engine(settings)
    if engine.rtmpose_file:
        print(f"RTMPose is installed, with {engine.rtmpose.points} points")
    for name in catalogue.available(settings):
        engine.warm(name)
    print(f"The networks are ready, in {engine.settings.cache}")


def models(arguments: list[str]) -> None:
    parser = flags.parser_for("models")
    parser.add_argument("--json", action="store_true", help="print an array of objects")
    parser.add_argument("--install", nargs=2, metavar=("NAME", "WEIGHTS"), help="serve a checkpoint as ?model=NAME")
    flags.add(parser, Settings, ["models_dir"])
    args = parser.parse_args(arguments)
    settings = flags.settings_from(args)
    if args.install:
        return _install(args.install[0], Path(args.install[1]), settings)
    rows = _listing(settings)
    if args.json:
        return print(json.dumps(rows, indent=1))
    print(f"{'name':20} frames  parameters    GMACs  weights")
    for row in rows:
        name, frames, parameters, macs, trained = row.values()
        print(f"{name:20} {frames:6} {parameters:11,} {macs / 1e9:8.3f}  {'yes' if trained else 'no'}")


def _listing(settings: Settings) -> list[dict[str, Any]]:
    from kinelift.models.lifters import architectures, checkpoints, presets

    trained = {
        name: architectures.config_of(checkpoints.read_card(path))
        for name, path in catalogue.available(settings).items()
    }
    configs = {name: preset.model for name, preset in presets.PRESETS.items()} | trained
    costs = {name: architectures.cost(config) for name, config in configs.items()}
    return [
        {
            "name": name,
            "frames": configs[name].frames,
            "parameters": parameters,
            "macs": macs,
            "trained": name in trained,
        }
        for name, (parameters, macs) in costs.items()
    ]


def _install(name: str, weights: Path, settings: Settings) -> None:
    from kinelift.models.lifters import architectures

    if not re.fullmatch(r"\w[\w.-]{0,63}", name) or (catalogue.SHIPPED / f"{name}.safetensors").exists():
        raise BadInputError("Choose a name of letters, digits, dots and dashes, other than a shipped model's.")
    architectures.load(weights)
    settings.models_dir.mkdir(parents=True, exist_ok=True)
    part = Path(shutil.copyfile(weights, settings.models_dir / f"{name}.part"))
    print(part.replace(part.with_suffix(".safetensors")))
