"""The second detector back end: the `mediapipe` package's own graph, which follows one person."""

import numpy as np

from kinelift.errors import UnavailableError
from kinelift.models.picture import Picture
from kinelift.worker.detector import to_slots
from kinelift.worker.people import People, Sighting


class MediaPipeDetector:
    def __init__(self) -> None:
        try:
            from mediapipe.python.solutions.pose import Pose
        except ImportError as error:
            raise UnavailableError(
                "The mediapipe detector needs `pip install 'kinelift[mediapipe]'`, on Python 3.11 or 3.12."
            ) from error
        self.people = People()
        self._graph = Pose(smooth_landmarks=False)

    def see(self, time: float, picture: Picture) -> None:
        found, sightings = self._graph.process(picture.rgb()), []
        if found.pose_landmarks:
            pairs = zip(found.pose_landmarks.landmark, found.pose_world_landmarks.landmark, strict=True)
            points = np.array([(p.x * picture.width, p.y * picture.height, p.visibility, w.z) for p, w in pairs])
            if (slots := to_slots(points, picture)).any():
                sightings.append(Sighting.of(slots))
        self.people.update(time, sightings, picture.width)

    def close(self) -> None:
        self._graph.close()
