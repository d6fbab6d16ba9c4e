"""The CUDA runtime against the same torch code on the processor. This needs no video library and no Redis."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pytest
import torch

from kinelift import downloads
from kinelift.models import lifters
from kinelift.models.blazepose import Region
from kinelift.models.picture import Picture
from kinelift.models.presets import PRESETS
from kinelift.models.runtimes.cuda import TorchRuntime

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")


@pytest.fixture(scope="module")
def runtimes():
    files = downloads.BLAZEPOSE.files(Path(os.environ.get("KINELIFT_CACHE", Path.home() / ".cache/kinelift")))
    return [TorchRuntime(*files, torch.device(device)) for device in ("cuda", "cpu")]


def drawn_person():
    image = np.full((720, 1280, 3), 200, np.uint8)
    skin, shirt, trousers = (224, 172, 140), (40, 80, 170), (40, 40, 50)
    for side in (-1, 1):
        for colour, width, points in (
            (trousers, 48, [(28, 380), (42, 520), (48, 650)]),
            (skin, 26, [(62, 200), (105, 290), (135, 375)]),
            (shirt, 62, [(32, 205), (24, 350)]),
        ):
            cv2.polylines(image, [np.array([(640 + side * x, y) for x, y in points])], False, colour, width)
    cv2.line(image, (640, 150), (640, 175), skin, 30)
    cv2.ellipse(image, (640, 102), (36, 40), 0, 0, 360, (50, 30, 20), -1)
    cv2.ellipse(image, (640, 118), (32, 40), 0, 0, 360, skin, -1)
    for centre, axes in (((627, 110), (6, 3)), ((653, 110), (6, 3)), ((640, 140), (11, 3)), ((640, 126), (4, 2))):
        cv2.ellipse(image, centre, axes, 0, 0, 360, (90, 50, 40), -1)
    return Picture.from_rgb(cv2.GaussianBlur(image, (7, 7), 0))


@pytest.mark.parametrize("count", [1, 3, 20])
def test_landmarks_match(runtimes, count):
    crops = [(drawn_person(), Region(640 + i, 380, 780, i / 100)) for i in range(count)]
    for fast, plain in zip(*(runtime.poses(crops) for runtime in runtimes), strict=True):
        assert plain.score > 0.5
        assert np.abs(fast.points - plain.points)[:, :2].mean() < 1


def test_candidates_match(runtimes):
    (fast,), (plain,) = (runtime.candidates([(drawn_person(), Region(640, 380, 800))]) for runtime in runtimes)
    assert fast[0].score == pytest.approx(plain[0].score, abs=0.02)
    assert fast[0].region.y == pytest.approx(plain[0].region.y, abs=3)


def test_threads_get_their_own_answers(runtimes):
    crops = [[(drawn_person(), Region(600 + 10 * i, 380, 780))] * (1 + 4 * i) for i in range(6)]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(runtimes[0].poses, crops * 4))
    for batch, poses in zip(crops * 4, together, strict=True):
        np.testing.assert_allclose(poses[-1].points, runtimes[0].poses(batch)[0].points, atol=0.05)


@pytest.mark.parametrize(("name", "method"), [("gsformer", "forward"), ("gsformer", "newest"), ("sct", "forward")])
def test_lifters_match(runtimes, tmp_path, name, method):
    torch.manual_seed(0)
    lifters.save(lifters.build(PRESETS[name].model), tmp_path / "weights", 30, {})
    windows = list(torch.randn(3, 243, 21, 11).numpy())
    fast, plain = (runtime.lifter(tmp_path / "weights", method)(windows) for runtime in runtimes)
    np.testing.assert_allclose(fast, plain, atol=0.02)
