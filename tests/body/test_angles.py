import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from kinelift.body.angles import ANGLE_NAMES, joint_angles
from tests import helpers

LEG, SHANK, FOOT = "left_knee left_ankle left_heel left_toe", "left_ankle left_heel left_toe", "left_heel left_toe"
ARM, UPPER = "right_elbow right_wrist", "spine thorax neck head *_shoulder *_elbow *_wrist"


@pytest.mark.parametrize("heading", [0, 130])
@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ((LEG, "x", 0), {}),
        ((LEG, "x", -110), {"left_hip_flexion": 110}),
        ((LEG, "x", 15), {"left_hip_flexion": -15}),
        ((LEG, "z", 30), {"left_hip_abduction": 30}),
        ((SHANK, "x", 90), {"left_knee_flexion": 90}),
        ((FOOT, "x", -20), {"left_ankle_dorsiflexion": 20}),
        ((ARM, "x", -150), {"right_shoulder_flexion": 150}),
        ((ARM, "z", -90), {"right_shoulder_abduction": 90}),
        (("right_wrist", "x", -120), {"right_elbow_flexion": 120}),
        ((UPPER, "x", 40), {"trunk_flexion": 40, "left_hip_flexion": 40, "right_hip_flexion": 40}),
        ((UPPER, "z", 20), {"trunk_side_bend": 20}),
        ((UPPER, "y", 35), {"trunk_rotation": 35}),
        (("head", "x", 30), {"neck_flexion": 30}),
        (("head", "z", 15), {"neck_side_bend": 15}),
        (("head", "y", 60), {"neck_rotation": 60}),
    ],
)
def test_known_poses(turn, expected, heading):
    names, axis, degrees = turn
    face = Rotation.from_euler(axis, degrees * ("head" in names), degrees=True).apply(helpers.FORWARD)
    joints, face = map(Rotation.from_euler("y", heading, degrees=True).apply, (helpers.posed(turn), face))
    np.testing.assert_allclose(
        joint_angles(joints[None], face[None])[0], [expected.get(name, 0) for name in ANGLE_NAMES], atol=0.01
    )


def test_the_neck_has_no_angles_without_a_head_direction():
    angles = joint_angles(helpers.posed()[None], np.full((1, 3), np.nan))[0]
    assert np.isnan(angles).tolist() == [name.startswith("neck") for name in ANGLE_NAMES]
