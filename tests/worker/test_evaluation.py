import json
import subprocess

import numpy as np
import pytest

import kinelift
from kinelift.bench import clips
from kinelift.bench.cluster import KINELIFT
from kinelift.body import skeleton


@pytest.fixture(scope="module")
def takes(tmp_path_factory):
    """A walker who leaves after a second. The truth is our own result, a tenth larger."""
    take = tmp_path_factory.mktemp("takes") / "walk"
    take.mkdir()
    clip = clips.write(take / "cam0.mp4", (clips.scene(i, 360) * (i < 30) for i in range(50)))
    joints = kinelift.lift(clip).people[0].joints
    joints[30:] = joints[29]
    np.savez(take / "truth.npz", joints=1.1 * joints, joint_names=skeleton.JOINT_NAMES, R=[np.eye(3)], t=[[0, 0, 3]])
    return take.parent


def scores(takes, *flags):
    return json.loads(subprocess.check_output([*KINELIFT, "eval", "--data", takes, "--json", *flags]))["mean"]


def test_an_upload_is_scored_and_its_missed_frames_counted(takes):
    mean = scores(takes)
    assert (mean["frames"], mean["missed"], mean["shape"], mean["knee"]) == pytest.approx((50, 20, 0, 0), abs=0.1)
    assert 30 < mean["mpjpe"] < 60
    assert min(mean["by_confidence"].values()) < mean["mpjpe"] < max(mean["by_confidence"].values())


def test_a_stream_is_scored(takes):
    mean = scores(takes, "--live")
    assert 5 <= mean["missed"] <= 20  # a stream holds on to somebody for a moment
    assert 5 < mean["shape"] < 80


@pytest.mark.needs("KINELIFT_TEST_MEDIAPIPE")
def test_the_peer_is_scored(takes, mediapipe_python):
    assert 20 < scores(takes, "--peer", mediapipe_python)["shape"] < 160
