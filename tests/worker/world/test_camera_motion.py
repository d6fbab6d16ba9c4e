import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from kinelift.models.picture import Picture
from kinelift.worker.camera import Camera
from kinelift.worker.world.camera_motion import CameraMotion

TIMES, CAMERA = np.arange(90) / 30, Camera(640, 360)
WALL = cv2.resize(np.random.default_rng(0).integers(0, 255, (100, 160, 3), np.uint8), (1920, 1200))


def filmed(turn, zoom=1):
    lenses = (np.array([[f, 0, x], [0, f, y], [0, 0, 1]]) for f, x, y in ((512 * zoom, 319.5, 179.5), (512, 960, 600)))
    return cv2.warpPerspective(WALL, next(lenses) @ turn.T @ np.linalg.inv(next(lenses)), CAMERA.size)


def followed(images):
    motion = CameraMotion(CAMERA)
    for time, image in zip(TIMES, images, strict=True):
        motion.see(time, Picture.from_rgb(image), [])
    return motion.camera(TIMES)


def test_a_fixed_camera_stays_exactly_fixed_while_something_passes():
    def image(index):
        still = filmed(np.eye(3))
        still[100:300, 4 * index : 4 * index + 200] = WALL[:200, :200]
        return still

    camera = followed(map(image, range(len(TIMES))))
    assert (camera.moving, len(camera.views)) == (False, 1)


def test_turn_and_zoom():
    turns = Rotation.from_rotvec(np.c_[2 * np.sin(2 * TIMES), 6 * TIMES, 3 * np.sin(TIMES)], degrees=True)
    zoom = 1 + 0.05 * TIMES
    camera = followed(map(filmed, turns.as_matrix(), zoom))
    assert np.degrees((Rotation.from_matrix(camera.views["turn"]).inv() * turns).magnitude()).max() < 0.6
    assert camera.views["zoom"] == pytest.approx(zoom, abs=0.025)
    assert camera.views["parallax"].max() < 0.01


def test_a_quick_pan_that_starts_from_rest_is_noticed():
    yaw = np.radians(40) * (TIMES - 1.1).clip(0, 1)
    camera = followed(map(filmed, Rotation.from_rotvec(yaw[:, None] * [0, 1, 0]).as_matrix()))
    assert np.degrees(Rotation.from_matrix(camera.views["turn"][-1]).magnitude()) == pytest.approx(40, rel=0.3)


def test_travel_shows_as_parallax():
    def image(index):
        return np.vstack([WALL[:180, index : index + 640], WALL[500:680, 4 * index : 4 * index + 640]])

    assert np.median(followed(map(image, range(len(TIMES)))).views["parallax"]) > 0.015
