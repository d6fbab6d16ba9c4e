"""`kinelift eval`."""

import subprocess
import tempfile
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import orjson

from kinelift.arrays import Array
from kinelift.bench.harness import PEER
from kinelift.body import skeleton
from kinelift.body.layouts import BLAZEPOSE
from kinelift.cli import flags
from kinelift.errors import BadInputError
from kinelift.models.training import command
from kinelift.models.training.data import sources
from kinelift.options import Options, parse
from kinelift.settings import Settings
from kinelift.worker import evaluation
from kinelift.worker.engine import Engine

HEADINGS = ("frames", "missed", "MPJPE", "P-MPJPE", "shape", "velocity", "accel.", "knee deg", "PCK %", "AUC %")


def main(arguments: list[str]) -> None:
    parser = flags.parser_for("eval")
    parser.add_argument(
        "model", nargs="?", default=Options().model, help="a served model's name, or a checkpoint's path"
    )
    command.add_data_arguments(parser)
    parser.add_argument("--live", action="store_true", help="score video as a stream, from past frames alone")
    parser.add_argument("--peer", metavar="PYTHON", help="score stock MediaPipe instead, in an interpreter that has it")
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
            ours = partial(evaluation.streamed if args.live else evaluation.uploaded, options=options, engine=engine)
            trials = list(evaluation.on_video(args.data, partial(_peer, args.peer) if args.peer else ours))
        elif args.live or args.peer:
            raise BadInputError("--live and --peer need video: a folder of takes, each with its truth.npz.")
        else:
            trials = list(evaluation.on_takes(sources.test_takes(args.data, args.keypoints), options, engine))
    scores, bands = evaluation.table(trials), evaluation.by_confidence(trials)
    if args.json:
        rows = {action: asdict(row) for action, row in scores.items()}
        rows["mean"]["by_confidence"] = bands
        return print(orjson.dumps(rows, option=orjson.OPT_INDENT_2).decode())
    print(f"{'distances in mm':28}" + "".join(f"{heading:>9}" for heading in HEADINGS))
    for action, row in scores.items():
        frames, missed, *figures = asdict(row).values()
        print(f"{action:28}{frames:9}{missed:9}" + "".join(f"{figure:9.1f}" for figure in figures))
    if bands:
        print("MPJPE by confidence: " + ", ".join(f"{band}: {error:.0f}" for band, error in bands.items()))


def _peer(python: str, video: Path) -> tuple[Array, Array]:
    """Its world landmarks. It has no confidence like ours."""
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        subprocess.run([python, *PEER, video, file.name, "world"], capture_output=True, check=True)
        landmarks = np.load(file.name)
    joints = np.full((len(landmarks), skeleton.JOINTS, 3), np.nan)
    joints[:, skeleton.LIMBS] = landmarks[
        :, [BLAZEPOSE.names.index(skeleton.JOINT_NAMES[joint]) for joint in skeleton.LIMBS]
    ]
    return joints, joints[..., 0] * np.nan
