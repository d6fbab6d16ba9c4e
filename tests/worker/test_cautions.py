"""Saying what is a guess."""

import cv2
import numpy as np
import pytest

import kinelift
from kinelift import downloads
from kinelift.bench import clips
from tests import helpers

TIMES = np.arange(150) / 30
HALPE_LEGS = [13, 14, 15, 16, *range(20, 26)]


def test_unseen_legs_and_a_filled_gap_are_named_with_their_times():
    document = helpers.document(TIMES)
    points = np.array(document["keypoints"])
    points[30:61, HALPE_LEGS], points[100:113] = 0, 0
    result = kinelift.lift(document | {"keypoints": points.tolist()})
    legs, gap = result.header.warnings
    assert "legs out of view from 1.0 to 2.0 s" in legs
    assert "not seen from 3.3 to 3.7 s" in gap
    (person,) = result.people
    knee, elbow = (person.angle_confidence[f"left_{joint}_flexion"] for joint in ("knee", "elbow"))
    assert knee[31:60].max() < 0.3 < 0.45 < min(knee[:28].min(), elbow[:95].min())
    assert person.contact[31:60].max() == 0
    assert person.contact[:28].mean() > 0.5


def test_somebody_small_is_named():
    document = helpers.document(TIMES[:30])
    small = {"keypoints": (np.array(document["keypoints"]) * [0.2, 0.2, 1]).tolist(), "image_size": [256, 144]}
    (warning,) = kinelift.lift(document | small).header.warnings
    assert "under 110 pixels tall" in warning


@pytest.mark.parametrize(("most", "warned"), [(1, True), (2, False)])
def test_more_people_than_were_asked_for(folder, most, warned):
    warnings = kinelift.lift(clips.made(folder, 360, 1.5, people=2), max_people=most).header.warnings
    assert ["Raise `max_people`" in warning for warning in warnings] == [True] * warned


def test_a_hand_is_nobody(tmp_path):
    def hand(index):
        image = np.full((360, 640, 3), 150, np.uint8)
        image[100:340, :160] = cv2.resize(clips.walker()[index][220:310, 130:190], (160, 240))
        return image

    result = kinelift.lift(clips.write(tmp_path / "hand.mp4", map(hand, range(20, 60))))
    assert result.people == []
    assert "Nobody was found" in result.header.warnings[0]


def test_head_and_shoulders_are_upright_and_calm(tmp_path, engine):
    sample = downloads.SAMPLE.files(engine.settings.cache)[0]
    neck = kinelift.lift(sample, max_people=2).people[1].keypoints[:, 9].round()[54:94].astype(int)
    images = (
        cv2.resize(tile[y - 460 - 55 : y - 460 + 65, x - left - 80 : x - left + 80], (640, 480))
        for tile, (x, y), left in zip(clips.walker(), neck, np.linspace(1200, 110, 120).astype(int), strict=False)
    )
    result = kinelift.lift(clips.write(tmp_path / "near.mp4", images))
    (person,) = result.people
    assert person.present.mean() > 0.9
    assert np.nanmax(np.abs(person.angles["trunk_flexion"])) < 35
    assert np.nanmean(np.linalg.norm(np.diff(person.joints, axis=0), axis=-1)) < 0.025
    assert result.header.warnings
