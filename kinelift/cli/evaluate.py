"""`kinelift eval`."""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path

from kinelift.cli import flags
from kinelift.models.training import command
from kinelift.models.training.data import sources
from kinelift.options import Options, parse
from kinelift.settings import Settings
from kinelift.worker import evaluation
from kinelift.worker.engine import Engine

HEADINGS = ("frames", "MPJPE", "P-MPJPE", "velocity", "PCK %", "AUC %")


def main(arguments: list[str]) -> None:
    parser = flags.parser_for("eval")
    parser.add_argument(
        "model", nargs="?", default=Options().model, help="a served model's name, or a checkpoint's path"
    )
    command.add_data_arguments(parser)
    parser.add_argument("--live", action="store_true", help="score video as a stream, from past frames alone")
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    flags.add(parser, Options, ["quality", "head", "padding", "delay", "fov", "stature"])
    flags.add(parser, Settings, flags.ENGINE)
    args = parser.parse_args(arguments)
    settings, choices = flags.settings_from(args), flags.given(args, Options)
    with tempfile.TemporaryDirectory() as scratch:
        if (weights := Path(args.model)).is_file():
            Path(scratch, "checkpoint.safetensors").symlink_to(weights.resolve())
            settings, choices["model"] = settings.model_copy(update={"models_dir": Path(scratch)}), "checkpoint"
        options, engine = parse(Options, choices), Engine(settings)
        if any(args.data.glob("*/truth.npz")):
            scores = evaluation.table(evaluation.on_video(args.data, options, engine, args.live))
        else:
            scores = evaluation.table(
                evaluation.on_takes(sources.test_takes(args.data, args.keypoints), options, engine)
            )
    if args.json:
        return print(json.dumps({action: asdict(row) for action, row in scores.items()}, indent=1))
    print(f"{'distances in mm':28}" + "".join(f"{heading:>10}" for heading in HEADINGS))
    for action, row in scores.items():
        frames, *figures = asdict(row).values()
        print(f"{action:28}{frames:10}" + "".join(f"{figure:10.1f}" for figure in figures))
