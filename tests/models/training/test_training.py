import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

import kinelift
from kinelift.bench.cluster import KINELIFT, free_port
from kinelift.errors import BadInputError
from kinelift.models.lifters import architectures, checkpoints
from kinelift.models.lifters.presets import PRESETS
from kinelift.models.training import command, loop
from kinelift.models.training.data import sources
from tests import helpers

TINY = "width=32 heads=2 hidden=32 encoder_layers=1 part_hidden=16 frames=27 decoder_layers=3 batch=8".split()


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder, times = tmp_path_factory.mktemp("motion"), np.arange(150) / 30
    for split in ("squats", "val"):
        (folder / split).mkdir()
        helpers.result_of(times, helpers.squatting(times)).save(folder / split / "take.bvh")
    return folder


def arguments(data, out, steps, *more):
    return [
        "gsformer",
        "--data",
        str(data),
        "--out",
        str(out),
        "--device",
        "cpu",
        "--set",
        *TINY,
        f"steps={steps}",
        *more,
    ]


def test_a_resumed_run_repeats_an_unbroken_one(data, tmp_path):
    command.main(arguments(data, tmp_path / "whole", 6))
    command.main(arguments(data, tmp_path / "broken", 6, "--stop-at", "3"))
    command.main(arguments(data, tmp_path / "broken", 6))
    torch.testing.assert_close(
        *(load_file(tmp_path / run / "model.safetensors") for run in ("whole", "broken")), rtol=0, atol=0
    )
    with pytest.raises(BadInputError, match="other settings"):
        command.main(arguments(data, tmp_path / "broken", 7))


def test_a_run_goes_on_from_its_weights_alone(data, tmp_path, capsys):
    command.main(arguments(data, tmp_path / "lost", 6, "--stop-at", "4"))
    snapshot = str(tmp_path / "lost/model.safetensors")
    command.main(arguments(data, tmp_path / "new", 6, "--start-from", snapshot, "--save-every", "1"))
    assert [json.loads(line)["step"] for line in capsys.readouterr().out.splitlines() if line[0] == "{"] == [4, 5, 6]


def test_an_unknown_architecture_is_named(tmp_path):
    save_file({}, tmp_path / "odd", checkpoints.Card("mixer", {}, {}).metadata)
    with pytest.raises(BadInputError, match="'mixer' is unknown"):
        architectures.load(tmp_path / "odd")


def test_training_learns_and_its_checkpoint_is_served(data, tmp_path, capsys, keypoints):
    command.main(arguments(data, tmp_path, 100, "learning_rate=0.01", "--save-every", "20"))
    errors = [json.loads(line)["validation_mpjpe"] for line in capsys.readouterr().out.splitlines() if line[0] == "{"]
    assert errors[-1] < 0.7 * errors[0]
    assert checkpoints.read_card(tmp_path / "model.safetensors").training["steps"] == 100
    install = ["models", "--models-dir", tmp_path / "models", "--install", "mine", tmp_path / "model.safetensors"]
    subprocess.run([*KINELIFT, *install], check=True)
    result = kinelift.lift(
        json.loads(keypoints), model="mine", settings=kinelift.Settings(models_dir=tmp_path / "models")
    )
    assert (result.header.model, len(result.rows)) == ("mine", 60)


def test_a_student_learns_its_teachers_poses(data, tmp_path):
    preset = PRESETS["gsformer"]
    config = replace(preset.model, frames=27, width=32, heads=2, encoder_layers=1, decoder_layers=0)
    torch.manual_seed(0)
    teacher = architectures.build(config)
    torch.nn.init.constant_(teacher.sequence_head[1].bias, 0.5)  # far from any true pose
    architectures.save(teacher, tmp_path / "teacher", 30, {})
    command.main(arguments(data, tmp_path, 40, "learning_rate=0.02", "--teacher", str(tmp_path / "teacher")))
    batch = sources.open_split(data, "val", preset, torch.device("cpu"), "gt")["recorded"].draw(4, 27)
    pose, taught = (architectures.load(tmp_path / name)(batch.features)[..., :3] for name in (loop.WEIGHTS, "teacher"))
    assert (pose - taught).abs().mean() < 0.5 * (pose - batch.pose).abs().mean()
    with pytest.raises(BadInputError, match="27 frames at 10 Hz"):
        command.main(arguments(data, tmp_path / "slow", 1, "tempo=3", "--teacher", str(tmp_path / "teacher")))


def test_two_processes_train_together(data, tmp_path):
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={free_port()}",
    ]
    subprocess.run([*torchrun, "-m", "kinelift", "train", *arguments(data, tmp_path, 3)], check=True)
    assert checkpoints.read_card(tmp_path / "model.safetensors").training["steps"] == 3


def test_loading_never_unpickles(tmp_path):
    torch.save({"weight": torch.ones(3)}, tmp_path / "pickled")
    with pytest.raises(BadInputError, match="not a safetensors file"):
        architectures.load(tmp_path / "pickled")
