import numpy as np
import pytest

import kinelift
from kinelift.body import skeleton
from tests import helpers

TIMES = np.arange(240) / 30


@pytest.mark.parametrize("roll", [0, 25])
def test_the_world_is_level_and_planted_feet_stay_put(roll):
    (person,) = kinelift.lift(helpers.document(TIMES, roll), space="world", stature=1.7, fov=64).people
    feet, true = person.positions[:, skeleton.FEET], helpers.squatting(TIMES)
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
