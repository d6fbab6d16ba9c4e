import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from kinelift.models import metrics

TRUTH = np.random.default_rng(0).normal(0, 0.3, (10, 17, 3))


def score(*pairs):
    return metrics.score([metrics.Poses(pose, truth, list(range(17))) for pose, truth in pairs])


def test_a_steady_shift():
    scores = score((np.add(TRUTH, [0.048, 0, 0.037]), TRUTH))
    assert (scores.mpjpe, scores.p_mpjpe, scores.velocity) == pytest.approx((np.hypot(48, 37), 0, 0), abs=1e-6)
    assert (scores.pck, scores.auc) == pytest.approx((100, 100 * 18 / 31))


def test_procrustes_undoes_turn_and_scale_but_no_mirror():
    turned = 1.3 * TRUTH @ Rotation.from_rotvec([1, 2, 0.5]).as_matrix()
    assert score((turned, TRUTH)).p_mpjpe == pytest.approx(0, abs=1e-6)
    assert score((TRUTH * [-1, 1, 1], TRUTH)).p_mpjpe > 100


def test_velocity_is_never_taken_across_clips():
    drifting = TRUTH + np.arange(10)[:, None, None] * [0.02, 0, 0]
    scores = score((drifting, TRUTH), (drifting, TRUTH))
    assert (scores.velocity, scores.pck) == pytest.approx((20, 80))


def test_missed_frames_are_counted_and_left_out():
    pose = 1.1 * TRUTH
    pose[3:5] = np.nan
    scores = score((pose, TRUTH))
    assert (scores.frames, scores.missed, scores.shape, scores.knee) == pytest.approx((10, 2, 0, 0), abs=1e-3)
    assert score((TRUTH * np.nan, TRUTH)).missed == 10
