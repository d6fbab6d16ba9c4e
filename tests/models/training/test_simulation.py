"""The made-up motion, its labels, and what the lifter is shown of it."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from kinelift.body import skeleton
from kinelift.body.keypoints import Keypoints
from kinelift.models.lifters import conventions
from kinelift.models.lifters.presets import PRESETS
from kinelift.models.training.data.motion import Clip
from kinelift.models.training.synthetic import postures, procedural, scenarios, support
from kinelift.models.training.synthetic.bank import MotionBank
from kinelift.models.training.synthetic.simulation import Simulation
from kinelift.worker.camera import Camera
from tests import helpers

STANDING = procedural.perform(
    postures.Activity("exercise", "standing", postures.FEET, "", "knee=0"), np.random.default_rng(0)
)[:1]
TIMES = np.arange(90) / 30


@pytest.fixture(scope="module")
def draw():
    bank = MotionBank([Clip("still", STANDING.repeat(90, 0))], torch.device("cpu"))

    def batch(scenario):
        torch.manual_seed(0)
        return Simulation(bank, scenario, "", PRESETS["gsformer-pretrain"]).draw(128, 16)

    return batch


@pytest.mark.parametrize("activity", postures.ACTIVITIES, ids=lambda activity: activity.kind)
def test_made_up_motion_is_smooth_and_stays_out_of_the_floor(activity):
    points = procedural.perform(activity, np.random.default_rng(0))
    assert np.linalg.norm(np.diff(points, axis=0), axis=-1).max() < 0.45
    if activity.stance != "held":
        assert -0.02 < (points[..., 1] - support.FLESH).min() < 0.01


def test_a_plank_rests_on_its_hands_and_toes():
    plank = next(activity for activity in postures.ACTIVITIES if activity.base.startswith("pitch=72"))
    resting = support.at_rest(procedural.perform(replace(plank, poses="arm_out=8"), np.random.default_rng(0))).mean(0)
    assert resting[skeleton.indices("*_wrist *_toe")].min() > 0.5 > resting[skeleton.indices("pelvis thorax")].max()


def test_feet_rest_on_a_box_as_on_the_floor_but_not_in_the_air():
    flight = np.maximum(0.3 - 4.9 * (TIMES - 1.5) ** 2, 0)
    for level in (0, 0.4):
        feet = support.at_rest(STANDING + (level + flight)[:, None, None] * helpers.UP)[:, skeleton.FEET]
        assert feet[:30].min() > 0.8
        assert feet[flight > 0.05].max() < 0.1


def test_a_desk_view_hides_the_feet_and_unseen_feet_are_not_planted(draw):
    batch = draw(scenarios.VALIDATION["desk"])
    seen = batch.features[..., conventions.CONFIDENCE] > 0
    hidden = ~seen[..., skeleton.indices("*_ankle") + skeleton.FEET].any(-1)
    assert hidden.float().mean() > 0.6
    assert seen[..., skeleton.SHOULDERS].float().mean() > 0.8
    assert batch.scene.support[hidden][:, skeleton.FEET].max() == 0


def test_pictures_are_upright_so_a_horizontal_body_lies(draw):
    for kind, least, most in (("recorded", 0.95, 1), ("floor", 0, 0.5)):
        batch = draw(scenarios.VALIDATION[kind])
        trunk = torch.nn.functional.normalize(batch.pose[:, :, skeleton.THORAX], dim=-1)
        assert least < (trunk * batch.scene.up).sum(-1).median() <= most
        assert torch.atan2(batch.scene.up[..., 0], -batch.scene.up[..., 1]).abs().quantile(0.99) < 0.9


def test_a_mirror_gives_the_mirrored_features():
    rays = Camera(1280, 720).rays(helpers.keypoints_of(helpers.squatting(TIMES)))
    rays = Keypoints.of(
        rays.xy + np.random.default_rng(0).normal(0, 0.01, rays.xy.shape).astype(np.float32),
        *np.random.default_rng(1).random((3, *rays.seen.shape), np.float32),
    )
    mirrored = rays.at(rays.xy * [-1, 1]).swapped()
    np.testing.assert_allclose(
        conventions.mirror_features(conventions.ray_features(rays, 30)[0]),
        conventions.ray_features(mirrored, 30)[0],
        atol=1e-3,
    )


def test_live_features_know_no_later_frame():
    rays = Camera(1280, 720).rays(helpers.keypoints_of(helpers.squatting(TIMES)))
    whole, early = (conventions.ray_features(part, 30, live=True)[0] for part in (rays, rays[:40]))
    np.testing.assert_allclose(whole[:40], early, atol=1e-4)
