import numpy as np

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
