"""The shipped weights on made-up squats, whose 3D is known."""

import numpy as np
import pytest

import kinelift
from kinelift.bench import clips
from kinelift.body import skeleton
from tests import helpers

TIMES = np.arange(600) / 30


@pytest.mark.parametrize("options", [{}, {"model": "sct"}, {"quality": "best"}, {"padding": "rolling"}], ids=str)
def test_close_to_the_truth_with_no_seam_and_one_skeleton(options):
    (person,) = kinelift.lift(helpers.document(TIMES), **options).people
    assert helpers.millimetres(person.joints, helpers.squat_truth(TIMES)) < 80
    assert np.linalg.norm(np.diff(person.joints - helpers.squat_truth(TIMES), 2, axis=0), axis=-1).mean(1).max() < 0.006
    assert np.ptp(skeleton.bone_lengths(person.joints), axis=0).max() < 1e-4


@pytest.mark.parametrize(
    "times", [[0], [0, 0.04], np.arange(25) / 5, np.arange(480) / 240], ids=["one", "two", "5 fps", "240 fps"]
)
def test_any_length_and_rate(times):
    result = kinelift.lift(helpers.document(times))
    np.testing.assert_allclose(result.times, times)
    assert helpers.millimetres(result.people[0].joints, helpers.squat_truth(times)) < 110


def test_the_centre_head():
    (person,) = kinelift.lift(helpers.document(TIMES[:20]), head="centre").people
    assert helpers.millimetres(person.joints, helpers.squat_truth(TIMES[:20])) < 120


def test_stature_sets_the_scale_and_the_result_says_so():
    short, tall = (kinelift.lift(helpers.document(TIMES[:30]), stature=metres) for metres in (1.2, 1.8))
    np.testing.assert_allclose(tall.rows["joints"], short.rows["joints"] * 1.5, atol=1e-4)
    assert (tall.header.subjects[0].stature_source, tall.header.camera.fov_source) == ("given", "assumed")


def test_each_shot_has_its_own_camera(tmp_path):
    """The first follows the walker, and the second is a held frame."""
    result = kinelift.lift(clips.write(tmp_path / "cut.mp4", (clips.walker()[i if i < 20 else 90] for i in range(45))))
    assert [(shot.index, shot.camera.moving) for shot in result.header.shots] == [(0, True), (20, False)]
    assert len(np.unique(result.cameras[20:])) == 1 < len(np.unique(result.cameras[:20]))


def test_the_head_faces_the_way_that_they_do():
    (person,) = kinelift.lift(helpers.document(TIMES[:60]), space="world").people
    heading = np.degrees(np.arctan2(person.head_direction[:, 0], person.head_direction[:, 2]))
    assert np.median(heading) == pytest.approx(40, abs=20)
    assert np.abs(np.median(person.angles["neck_rotation"])) < 15
