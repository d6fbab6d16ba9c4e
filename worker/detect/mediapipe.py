"""The `mediapipe` package's own graph, which follows one person."""

from dataclasses import replace

import numpy as np

from kinelift.errors import UnavailableError
from kinelift.models.picture import Picture
from kinelift.worker.detect.blazepose import to_colours, to_keypoints
from kinelift.worker.detect.detection import Detection


class MediaPipeDetector:
    def __init__(self) -> None:
        try:
            from mediapipe.python.solutions.pose import Pose
        except ImportError as error:
            raise UnavailableError(
                "The mediapipe detector needs `pip install 'kinelift[mediapipe]'`, on Python 3.11 or 3.12."
            ) from error
        self._graph = Pose(smooth_landmarks=False)

    def everybody(self, picture: Picture) -> list[Detection]:
        found = self._graph.process(picture.rgb())
        if not found.pose_landmarks:
            return []
        pairs = zip(found.pose_landmarks.landmark, found.pose_world_landmarks.landmark, strict=True)
        points = np.array([(p.x * picture.width, p.y * picture.height, p.visibility, w.z) for p, w in pairs])
        keypoints = to_keypoints(points, picture)
        return [replace(Detection.of(keypoints), colours=to_colours(points, picture))] if keypoints.is_a_body else []

    def restart(self) -> None:
        self._graph.reset()

    def close(self) -> None:
        self._graph.close()
