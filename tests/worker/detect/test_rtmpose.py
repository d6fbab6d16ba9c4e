import functools
import hashlib
import http.server
import threading
import zipfile
from contextlib import closing
from dataclasses import replace

import numpy as np
import onnx
import pytest

import kinelift
from kinelift import downloads, library
from kinelift.bench import clips
from kinelift.body import skeleton
from kinelift.errors import BadInputError, UnavailableError
from kinelift.models.picture import Picture
from kinelift.options import Options
from kinelift.settings import Settings
from kinelift.worker.live import Session
from tests import helpers


@pytest.fixture(scope="module")
def settings(rtmpose_file):
    return Settings(detector="rtmpose", rtmpose_network=rtmpose_file)


@pytest.fixture(scope="module")
def pair(folder):
    return clips.made(folder, 360, 1.5, people=2)


def from_the_left(result):
    return sorted(result.people, key=lambda person: np.nanmean(person.keypoints[..., 0]))


@pytest.mark.parametrize("quality", ["standard", "best"])
def test_it_follows_the_same_two_people_as_blazepose(settings, pair, quality):
    result = kinelift.lift(pair, max_people=2, quality=quality, settings=settings)
    assert result.header.warnings == []
    for ours, usual in zip(from_the_left(result), from_the_left(kinelift.lift(pair, max_people=2)), strict=True):
        assert ours.present.all()
        assert 0 < np.linalg.norm(ours.keypoints - usual.keypoints, axis=-1)[:, skeleton.LIMBS].mean() < 12
        assert helpers.millimetres(ours.joints, usual.joints) < 120


@pytest.mark.parametrize("quality", ["standard", "best"])
def test_it_follows_two_people_live(settings, quality):
    with closing(Session(library.engine(settings), Options(max_people=2, quality=quality))) as session:
        answers = [session.see(i, i / 30, Picture.from_rgb(clips.scene(i, 360, 2)))[0] for i in range(30)]
    assert {tuple(sorted(answer.rows["id"])) for answer in answers} == {(1, 2)}


def test_a_coco_network_works_too(rtmpose_file, clip, tmp_path):
    """Halpe's first 17 points are COCO's, so the same network cut down to them stands in for one."""
    model = onnx.load(rtmpose_file)
    last = [node for node in model.graph.node if node.op_type == "Conv"][-1]
    for weights in model.graph.initializer:
        if weights.name in last.input:
            weights.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(weights)[:17], weights.name))
    onnx.save(model, tmp_path / "coco.onnx")
    (person,) = kinelift.lift(
        clip, settings=Settings(detector="rtmpose", rtmpose_network=tmp_path / "coco.onnx")
    ).people
    assert person.present.all()
    assert person.confidence[:, skeleton.FEET].max() <= 0.3 < np.median(person.confidence[:, skeleton.LIMBS])


def test_another_file_is_refused(clip):
    with pytest.raises(BadInputError, match="not an ONNX network"):
        library.engine(Settings(detector="rtmpose", rtmpose_network=clip))


def test_best_says_what_it_lacks(engine, clip, monkeypatch):
    monkeypatch.setattr(downloads, "RTMPOSE", replace(downloads.RTMPOSE, name="absent.onnx"))
    (warning,) = kinelift.lift(clip, quality="best").header.warnings
    assert "kinelift prepare --rtmpose" in warning


def test_the_download_is_checked(tmp_path):
    with zipfile.ZipFile(tmp_path / "network.zip", "w") as archive:
        archive.writestr("a/folder/end2end.onnx", b"weights")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        wrong = replace(downloads.RTMPOSE, url=f"http://127.0.0.1:{server.server_port}/network.zip")
        with pytest.raises(UnavailableError, match="SHA-256"):
            wrong.fetch(tmp_path / "cache")
        with pytest.raises(UnavailableError, match="could not be downloaded"):
            replace(wrong, url=wrong.url + "x").fetch(tmp_path / "cache")
        assert wrong.cached(tmp_path / "cache") is None
        right = replace(wrong, sha256=hashlib.sha256(b"weights").hexdigest())
        assert right.fetch(tmp_path / "cache").read_bytes() == b"weights"
        server.shutdown()
