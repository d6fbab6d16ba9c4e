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
    clip = clips.write(tmp_path / "cut.mp4", (clips.walker()[i if i < 20 else i + 70] for i in range(45)))
    result = kinelift.lift(clip)
    assert [shot.index for shot in result.header.shots] == [0, 20]
    turns = [np.unique(result.rows["to_world"][(result.rows["frame"] < 20) == first], axis=0) for first in (1, 0)]
    assert [len(turn) for turn in turns] == [1, 1]
    assert not np.array_equal(*turns)
