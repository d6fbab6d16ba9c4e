import numpy as np
import pytest

from kinelift.body import skeleton
from kinelift.worker.refine import body_fit
from tests import helpers


@pytest.mark.parametrize(("bone", "backwards"), [("left_ankle", -40), ("right_wrist", 40)])
def test_no_knee_or_elbow_bends_backwards(bone, backwards):
    for degrees, expected in ((backwards, 0), (-backwards, 40)):
        bones = skeleton.to_bones(
            body_fit.fit(helpers.posed((bone, "x", degrees))[None], np.array(skeleton.BONE_LENGTHS))
        )
        x, y, z = bones[0, helpers.at(bone)]
        assert np.degrees(np.arctan2(np.hypot(x, z), -y)) == pytest.approx(expected, abs=5)
