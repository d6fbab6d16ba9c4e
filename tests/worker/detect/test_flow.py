import cv2
import numpy as np
import pytest

from kinelift.bench import clips
from kinelift.models.picture import Picture
from kinelift.worker.detect.protocol import Query
from kinelift.worker.track.trail import Trail


@pytest.mark.parametrize(("shift", "degrees"), [((0, 0), 0), ((9, -4), 0), ((2, 3), 2)], ids=str)
def test_keypoints_and_crop_follow_a_known_motion(engine, shift, degrees):
    image = clips.scene(40, 360)
    (person,) = engine.blazepose.searcher()(Query(Picture.from_rgb(image), [], 1, thorough=True, urgent=False))
    trail = Trail(0, Picture.from_rgb(image), person, np.zeros(2))
    for step in range(1, 6):
        motion = cv2.getRotationMatrix2D((320, 180), -degrees * step, 1)
        motion[:, 2] += np.multiply(shift, step)
        trail.advance(step / 30, Picture.from_rgb(cv2.warpAffine(image, motion, (640, 360))))
    seen = person.keypoints.seen
    expected = person.keypoints.xy[seen] @ motion[:, :2].T + motion[:, 2]
    assert np.linalg.norm(trail.person.keypoints.xy[seen] - expected, axis=1).max() < 0.015 * person.size
    assert np.degrees(person.region.turn_to(trail.person.region)) == pytest.approx(5 * degrees, abs=1)
