import numpy as np
import pytest

from kinelift.errors import BadInputError
from kinelift.options import Options
from kinelift.worker.live import Session
from tests import helpers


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


@pytest.mark.parametrize("option", [{"head": "centre"}, {"start": 1}, {"end": 2}], ids=str)
def test_an_option_for_uploads_is_refused(engine, option):
    with pytest.raises(BadInputError, match=f"`{next(iter(option))}` is for uploads"):
        Session(engine, Options(**option))
