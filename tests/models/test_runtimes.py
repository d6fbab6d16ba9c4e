"""Each fast path against the plain torch one, and ours against the `mediapipe` package."""

import subprocess

import numpy as np
import pytest
import torch

from kinelift import catalogue, downloads, layouts, library, skeleton
from kinelift.bench import clips
from kinelift.bench.harness import PEER
from kinelift.models import conventions, lifters
from kinelift.models.blazepose import Region
from kinelift.models.picture import Picture
from kinelift.models.runtimes.cuda import TorchRuntime
from kinelift.options import Options
from kinelift.settings import Settings
from kinelift.worker.following import Follower
from kinelift.worker.video import Video
from tests import helpers


@pytest.fixture(scope="module")
def fastest():
    """In bf16 where the processor has it."""
    return library.engine(Settings(precision="auto")).runtime


@pytest.fixture(scope="module")
def plain(engine):
    return TorchRuntime(*downloads.BLAZEPOSE.files(engine.settings.cache), torch.device("cpu"))


@pytest.fixture(scope="module", params=["rgb", "yuv"])
def picture(request, clip, engine):
    with clip.open("rb") as file, Video(file, Options(start=0.5), engine.settings) as video:
        decoded = next(iter(video)).picture
    return decoded if request.param == "yuv" else Picture.from_rgb(decoded.rgb())


def test_landmarks_match_torch(fastest, plain, picture):
    crops = [(picture, Region(320, 190, 420, 0.1))]
    (slow,) = plain.poses(crops)
    for fast in fastest.poses(crops) + fastest.lone_poses(crops):
        assert min(fast.score, slow.score) > 0.9
        assert np.median(np.abs(fast.points - slow.points)[:, :2]) < 1.5


def test_candidates_match_torch(fastest, plain, picture):
    (fast, *_), (slow, *_) = (runtime.candidates([(picture, picture.whole)])[0] for runtime in (fastest, plain))
    assert (fast.region.x, fast.region.y) == pytest.approx((slow.region.x, slow.region.y), abs=6)


@pytest.mark.parametrize(
    ("name", "method"),
    [("gsformer", "forward"), ("gsformer", "newest"), ("gsformer", "centre"), ("sct", "forward"), ("sct", "newest")],
)
def test_lifters_match_torch(engine, name, method):
    slots = layouts.LAYOUTS["halpe-26"].to_slots(helpers.filmed(helpers.squatting(np.arange(243) / 30))[1])
    slots[..., :2] = (slots[..., :2] - [640, 360]) / 1024
    features, on_torch = (conventions.ray_features(given)[0] for given in (slots, torch.from_numpy(slots)))
    np.testing.assert_allclose(features, on_torch, atol=2e-3)
    (fast,) = engine.lifter(name, method)([features])
    slow = getattr(lifters.load(catalogue.find(name, engine.settings)), method)(on_torch[None])[0]
    assert helpers.millimetres(fast[..., :3], slow[..., :3].numpy()) < 5


def test_landmarks_are_within_a_hundredth_of_mediapipes(engine, mediapipe_python, folder, tmp_path):
    clip = clips.made(folder, 720, 3)
    subprocess.run([mediapipe_python, *PEER, clip, tmp_path / "theirs.npy"], check=True, capture_output=True)
    theirs = np.dstack([np.load(tmp_path / "theirs.npy") * [1280, 720], np.ones((90, 33))])
    theirs, follower = layouts.BLAZEPOSE.to_slots(theirs)[..., :2], Follower(engine, Options(), live=True)
    with clip.open("rb") as file, Video(file, Options(), engine.settings) as video:
        for frame in video:
            follower.see(frame.time, frame.picture)
    ours = np.array(list(follower.people.current[0].samples.values()))
    gaps = np.linalg.norm(ours[..., :2] - theirs, axis=-1)[:, skeleton.LIMBS][ours[:, skeleton.LIMBS, 2] > 0.5]
    height = np.nanmean(np.ptp(theirs[..., 1], axis=1)) / 0.93  # the ears are at 0.93 of it
    assert np.nanmean(gaps) < 0.01 * height
