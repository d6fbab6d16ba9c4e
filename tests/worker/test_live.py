from contextlib import closing

import numpy as np
import pytest

from kinelift.bench import clips
from kinelift.body import skeleton
from kinelift.errors import BadInputError
from kinelift.models.picture import Picture
from kinelift.options import Options
from kinelift.worker.live import Session
from tests import helpers
from tests.worker.track.test_following import placed


def streamed(engine, times, **options):
    """Each frame's answers, and at the end those that were still waiting."""
    keypoints, session = helpers.keypoints_of(helpers.squatting(times)), Session(engine, Options(**options))
    return [session.take(index, time, keypoints[index], (1280, 720)) for index, time in enumerate(times)] + [
        session.flush()
    ]


def joints_of(rounds):
    return np.array([answer.rows["joints"][0] for answers in rounds for answer in answers])


@pytest.mark.parametrize("options", [{}, {"delay": 0.2}, {"model": "sct"}, {"quality": "best"}], ids=str)
def test_every_frame_is_answered_from_the_first(engine, options):
    times, late = np.arange(60) / 30, round(options.get("delay", 0) * 30)
    rounds = streamed(engine, times, **options)
    assert [len(answers) for answers in rounds] == [0] * late + [1] * (60 - late) + [late]
    assert helpers.millimetres(joints_of(rounds), helpers.squat_truth(times)) < 100


@pytest.mark.parametrize("fps", [4, 24, 60])
def test_any_rate(engine, fps):
    times = np.arange(4 * fps) / fps
    assert helpers.millimetres(joints_of(streamed(engine, times)), helpers.squat_truth(times)) < 100


@pytest.mark.parametrize("option", [{"head": "centre"}, {"start": 1}, {"end": 2}, {"slow_motion": 4}], ids=str)
def test_an_option_for_uploads_is_refused(engine, option):
    with pytest.raises(BadInputError, match=f"`{next(iter(option))}` is for uploads"):
        Session(engine, Options(**option))


def test_delayed_keypoints_are_their_own_frames(engine):
    times = np.arange(300) / 60
    rows = np.concatenate([answer.rows for answers in streamed(engine, times, delay=2) for answer in answers])
    given = helpers.keypoints_of(helpers.squatting(times)).xy
    np.testing.assert_allclose(rows["keypoints"][:, skeleton.LIMBS], given[:, skeleton.LIMBS], atol=0.01)


@pytest.mark.parametrize(
    "times", [np.arange(30) / 30 + 3 * (np.arange(30) > 14), np.arange(12)], ids=["pause", "1 fps"]
)
def test_long_steps_lose_nobody(engine, times):
    step = 1 if times[1] < 1 else 9
    with closing(Session(engine, Options(max_people=2))) as session:
        answers = [
            session.see(i, time, Picture.from_rgb(clips.scene(i * step, 360)))[0] for i, time in enumerate(times)
        ]
    assert [answer.rows["id"].tolist() for answer in answers] == [[1]] * len(times)


def test_a_stream_is_told_once_that_legs_are_out_of_view(engine):
    times, session = np.arange(60) / 30, Session(engine, Options())
    keypoints = helpers.keypoints_of(helpers.squatting(times))
    keypoints = keypoints.only(~np.isin(np.arange(23), skeleton.indices("*_knee *_ankle *_heel *_toe")))
    answers = [session.take(index, time, keypoints[index], (1280, 720))[0] for index, time in enumerate(times)]
    (warning,) = (warning for answer in answers for warning in answer.warnings)
    assert "legs out of view since 0.0 s" in warning
    assert not any(answer.rows["contact"].any() for answer in answers)


def test_the_reported_person_is_seen_in_every_frame_beside_a_slightly_larger_one(engine):
    def picture(index):
        return Picture.from_rgb(placed((index, 60, 320), *[(index + 9, 270, 360)] * (index > 2)))

    with closing(Session(engine, Options())) as session:
        answers = [session.see(index, index / 30, picture(index))[0] for index in range(100)]
    assert all(answer.rows["seen"].any() for answer in answers)
