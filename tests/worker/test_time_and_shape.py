"""Pauses, time-lapses, slow motion, and pictures that change their shape."""

import av
import cv2
import numpy as np
import pytest

import kinelift
from kinelift.bench import clips
from tests import helpers
from tests.worker.decode.test_files import encode

TIMES = np.arange(40) / 30


def lift(tmp_path, content, **options):
    (tmp_path / "clip").write_bytes(content)
    return kinelift.lift(tmp_path / "clip", **options)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return lift(tmp_path_factory.mktemp("clean"), encode(times=TIMES)).people[0]


def test_a_pause_neither_loses_nor_doubles_anybody(tmp_path, clean):
    result = lift(tmp_path, encode(times=TIMES + 3 * (TIMES > 0.6)), max_people=2)
    (person,) = result.people
    assert person.present.all()
    assert (result.header.source.fps, result.times[-1]) == pytest.approx((30, 4.3), abs=0.01)
    assert helpers.millimetres(person.joints, clean.joints) < 40


def test_a_time_lapse_follows_somebody_who_jumps_about(tmp_path):
    images = (np.roll(clips.scene(9 * index, 360), 90 * (index % 3), 1) for index in range(10))
    (person,) = kinelift.lift(clips.write(tmp_path / "lapse.mp4", images, rate=1), max_people=2).people
    assert person.present.all()


def test_slow_motion_gives_real_times_and_a_right_pose_either_way(tmp_path, clean):
    told, untold = (lift(tmp_path, encode(times=TIMES * 6), slow_motion=times) for times in (6, 1))
    np.testing.assert_allclose(told.times, TIMES, atol=1e-4)
    assert helpers.millimetres(told.people[0].joints, clean.joints) < 25
    assert helpers.millimetres(untold.people[0].joints, clean.joints) < 70
    told.save(tmp_path / "drawn.mp4")
    with av.open(tmp_path / "drawn.mp4") as drawn:
        assert [frame.time for frame in drawn.decode(video=0)] == pytest.approx(TIMES * 6, abs=1e-3)


@pytest.mark.parametrize(
    ("change", "shots"),
    [
        (lambda image: cv2.resize(image, (640, 360)), [(320, 180)]),
        (lambda image: cv2.resize(image[:, 100:220], (240, 360)), [(320, 180), (240, 360)]),
    ],
    ids=["sharper", "turned"],
)
def test_a_picture_that_changes_is_never_squashed(tmp_path, clean, change, shots):
    result = lift(tmp_path, encode("mpegts", times=TIMES) + encode("mpegts", times=TIMES + 40 / 30, change=change))
    assert [(shot.width, shot.height) for shot in result.header.shots] == shots
    (person,) = result.people
    assert helpers.millimetres(person.joints[45:], clean.joints[5:]) < 70
    result.save(tmp_path / "drawn.mp4")
