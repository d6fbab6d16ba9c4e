"""The shipped weights on made-up squats, whose 3D is known."""

import numpy as np
import pytest

import kinelift
from kinelift import layouts, skeleton
from kinelift.options import Options
from kinelift.worker import assembly, body
from kinelift.worker.live import Session
from kinelift.worker.steadying import Steadier
from tests import helpers

TIMES = np.arange(600) / 30


def truth(times, roll=0):
    seen = helpers.filmed(helpers.squatting(times), roll)[0]
    return seen - seen[:, :1]


@pytest.mark.parametrize("options", [{}, {"model": "sct"}, {"quality": "best"}, {"padding": "rolling"}], ids=str)
def test_close_to_the_truth_with_no_seam_and_one_skeleton(options):
    (person,) = kinelift.lift(helpers.document(TIMES), **options).people
    assert helpers.millimetres(person.joints, truth(TIMES)) < 80
    assert np.linalg.norm(np.diff(person.joints - truth(TIMES), 2, axis=0), axis=-1).mean(1).max() < 0.006
    assert np.ptp(skeleton.bone_lengths(person.joints), axis=0).max() < 1e-4


@pytest.mark.parametrize(
    "times", [[0], [0, 0.04], np.arange(25) / 5, np.arange(480) / 240], ids=["one", "two", "5 fps", "240 fps"]
)
def test_any_length_and_rate(times):
    result = kinelift.lift(helpers.document(times))
    np.testing.assert_allclose(result.times, times)
    assert helpers.millimetres(result.people[0].joints, truth(times)) < 110


def test_the_centre_head():
    (person,) = kinelift.lift(helpers.document(TIMES[:20]), head="centre").people
    assert helpers.millimetres(person.joints, truth(TIMES[:20])) < 120


@pytest.mark.parametrize("roll", [0, 25])
def test_the_world_is_level_and_planted_feet_stay_put(roll):
    (person,) = kinelift.lift(helpers.document(TIMES[:240], roll), space="world", stature=1.7, fov=64).people
    feet, true = person.positions[:, skeleton.FEET], helpers.squatting(TIMES[:240])
    assert np.abs(person.positions[..., 1] - true[..., 1]).mean() < 0.06
    assert np.linalg.norm(feet - np.median(feet, 0), axis=-1).mean() < 0.04
    assert np.linalg.norm(person.root.mean(0)[::2]) == pytest.approx(np.linalg.norm(true[:, 0].mean(0)[::2]), rel=0.1)


def test_a_jump_leaves_the_floor():
    times = TIMES[:150]
    flight = np.maximum(0.45 - 4.9 * (times - 2.5) ** 2, 0)
    positions = helpers.squatting(times - np.clip(times - 2.2, 0, 0.6) + 0.31) + flight[:, None, None] * helpers.UP
    given = helpers.document(times) | {"keypoints": helpers.filmed(positions)[1].tolist()}
    lowest = kinelift.lift(given, space="world").people[0].positions[:, skeleton.FEET, 1].min(1)
    assert lowest[75] == pytest.approx(0.47, abs=0.13)
    assert np.abs(lowest[:50]).max() < 0.07


def test_stature_sets_the_scale_and_the_result_says_so():
    short, tall = (kinelift.lift(helpers.document(TIMES[:30]), stature=metres) for metres in (1.2, 1.8))
    np.testing.assert_allclose(tall.rows["joints"], short.rows["joints"] * 1.5, atol=1e-4)
    assert (tall.header.subjects[0].stature_source, tall.header.camera.fov_source) == ("given", "estimated")


@pytest.mark.parametrize(("bone", "backwards"), [("left_ankle", -40), ("right_wrist", 40)])
def test_no_knee_or_elbow_bends_backwards(bone, backwards):
    for degrees, expected in ((backwards, 0), (-backwards, 40)):
        bones = skeleton.to_bones(body.fit(helpers.posed((bone, "x", degrees))[None], np.array(skeleton.BONE_LENGTHS)))
        x, y, z = bones[0, helpers.at(bone)]
        assert np.degrees(np.arctan2(np.hypot(x, z), -y)) == pytest.approx(expected, abs=5)


def test_smoothing_adds_no_lag_and_keeps_a_peak():
    parabola = (np.arange(30.0)[:, None] - 12) ** 2
    np.testing.assert_allclose(
        assembly.smoothed(parabola, np.array([0, 11.5, 12, 29]))[:, 0], [144, 0.25, 0, 289], atol=0.1
    )


@pytest.mark.parametrize("delay", [0, 0.2])
def test_live_answers_every_frame_from_the_first(engine, delay):
    slots = layouts.LAYOUTS["halpe-26"].to_slots(helpers.filmed(helpers.squatting(TIMES[:60]))[1])
    session = Session(engine, Options(delay=delay))
    rounds = [session.take(index, TIMES[index], slots[index : index + 1], (1280, 720)) for index in range(60)]
    assert [len(answers) for answers in rounds] == [0] * round(delay * 30) + [1] * (60 - round(delay * 30))
    joints = [answer.rows["joints"][0] for answers in [*rounds, session.flush()] for answer in answers]
    assert helpers.millimetres(joints, truth(TIMES[:60])) < 100


def test_steadying_cuts_shake_and_does_not_lag_a_steady_move():
    path = TIMES[:120, None, None] * np.ones((1, 3))
    shaky, steadier = path + np.random.default_rng(0).normal(0, 0.01, path.shape), Steadier()
    errors = (np.array([steadier.follow(*sample) for sample in zip(TIMES, shaky, strict=False)]) - path)[20:]
    assert abs(errors.mean()) < 0.002
    assert np.diff(errors, 2, axis=0).std() < 0.55 * np.diff(shaky, 2, axis=0).std()
