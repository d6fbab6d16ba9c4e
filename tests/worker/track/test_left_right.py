import numpy as np
import pytest

import kinelift
from kinelift.body import keypoints, layouts, skeleton
from kinelift.body.keypoints import Keypoints
from kinelift.worker.track import left_right
from tests import helpers

TIMES = np.arange(90) / 30


@pytest.mark.parametrize("group", [list(range(keypoints.POINTS)), left_right.LEGS], ids=["body", "legs"])
def test_swapped_sides_are_mended(group):
    clean = helpers.keypoints_of(helpers.squatting(TIMES))[:, None]
    swapped = clean.values.copy()
    swapped[30:45, :, group] = clean.swapped().values[30:45, :, group]
    np.testing.assert_array_equal(left_right.repair(TIMES, Keypoints(swapped), 430).values, clean.values)


def test_turning_round_is_no_swap():
    turning = np.array([helpers.posed((" ".join(skeleton.JOINT_NAMES), "y", 4 * i)) for i in range(90)])
    seen = helpers.keypoints_of(np.add(turning, [0, 0.9, -4]))[:, None]
    np.testing.assert_array_equal(left_right.repair(TIMES, seen, 430).values, seen.values)


def test_sides_that_are_wrong_for_most_of_a_clip():
    times = np.arange(60) / 30
    document = helpers.document(times)
    names = layouts.LAYOUTS["halpe-26"].names
    other = [names.index(name.replace("left", "?").replace("right", "left").replace("?", "right")) for name in names]
    points = np.array(document["keypoints"])
    points[24:] = points[24:, other]
    (person,) = kinelift.lift(document | {"keypoints": points.tolist()}).people
    assert helpers.millimetres(person.joints, helpers.squat_truth(times)) < 90
