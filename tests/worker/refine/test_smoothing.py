import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kinelift.body import skeleton
from kinelift.worker.lift.estimates import Estimates
from kinelift.worker.refine import smoothing

TIMES = np.arange(120) / 30


def test_smoothing_adds_no_lag_and_keeps_a_peak():
    parabola = (np.arange(30.0)[:, None] - 12) ** 2
    np.testing.assert_allclose(
        smoothing.local_parabola(parabola, np.array([0, 11.5, 12, 29]), smoothing.WIDTH)[:, 0],
        [144, 0.25, 0, 289],
        atol=0.1,
    )


def test_the_causal_filter_cuts_shake_and_does_not_lag_a_steady_move():
    path = TIMES[:, None, None] * np.ones((1, 3))
    shaky, filter = path + np.random.default_rng(0).normal(0, 0.01, path.shape), smoothing.AlphaBetaFilter()
    errors = (np.array([filter.follow(*sample) for sample in zip(TIMES, shaky, strict=False)]) - path)[20:]
    assert abs(errors.mean()) < 0.002
    assert np.diff(errors, 2, axis=0).std() < 0.55 * np.diff(shaky, 2, axis=0).std()


@given(st.integers(1, 19), st.floats(0.1, 3))
def test_no_joint_outruns_a_body_and_the_rest_is_untouched(at, metres):
    pose = np.zeros((20, skeleton.JOINTS, 3))
    pose[at:, skeleton.HEAD, 0] = metres
    limited = smoothing.possible(Estimates.of(pose), 1 / 30).pose
    assert (np.linalg.norm(np.diff(limited, axis=0), axis=-1) * 30 <= smoothing.FASTEST * 1.002).all()
    far = np.abs(np.arange(20) - at) > 9
    np.testing.assert_allclose(limited[far], pose[far], atol=1e-6)
    assert not np.delete(limited, skeleton.HEAD, 1).any()
