"""Following people on a stream, where each frame must be answered at once."""

from concurrent.futures import Future, ThreadPoolExecutor

from kinelift.models.picture import Picture
from kinelift.worker.detect.detection import Detection
from kinelift.worker.detect.protocol import CropDetector
from kinelift.worker.track.following import CropFollower
from kinelift.worker.track.tracker import Track, Tracker


class StreamFollower(CropFollower):
    """Searches run aside, and are waited for only when there is nobody to report."""

    urgent, rival_seconds = True, 3

    def __init__(self, tracker: Tracker, detector: CropDetector, wanted: int) -> None:
        super().__init__(tracker, detector, wanted)
        self._aside = ThreadPoolExecutor(1, "search")
        self._searching: Future[list[Detection]] | None = None

    def close(self) -> None:
        self._aside.shutdown(wait=False)

    def _interval(self, track: Track) -> float:
        return 0

    def _see(self, time: float, picture: Picture) -> None:
        detections = self._collect(self._look(time, picture), time, picture)
        nobody = not detections and not self._present(time)
        if self._searching is None and self._search_due(time):
            self._searching = self._aside.submit(self._search, self._query(time, picture, detections, urgent=nobody))
        if self._searching and (nobody or self._searching.done()):
            detections += self._searching.result()
            self._searching = None
        self.tracker.update(time, detections, picture.width)

    def _end_shot(self) -> None:
        self._searching = None
        super()._end_shot()
