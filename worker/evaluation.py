"""Scoring a lifter on takes, and the whole pipeline on video, against 3D truth."""

import itertools
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kinelift.arrays import Array, length
from kinelift.body import skeleton
from kinelift.errors import BadInputError
from kinelift.models import metrics
from kinelift.models.training.data.takes import Take
from kinelift.options import Options
from kinelift.worker import pipeline
from kinelift.worker.camera import Camera
from kinelift.worker.decode.video import Video
from kinelift.worker.engine import Engine
from kinelift.worker.live import Session
from kinelift.worker.refine.camera_space import to_camera

CONFIDENCE_BANDS = (0, 0.4, 0.6, 0.7, 0.8, 0.9, 1)

# A video's (frames, 21, 3) joints and (frames, 21) confidence. Both are NaN where nobody was found.
Estimator = Callable[[Path], tuple[Array, Array]]


@dataclass(frozen=True)
class Trial:
    action: str
    poses: metrics.Poses
    confidence: Array | None = None  # (frames, scored joints)


def on_takes(takes: Iterable[Take], options: Options, engine: Engine) -> Iterator[Trial]:
    """The lifter alone, on each take's own frames, as the papers score it."""
    lifter = engine.lifter(options)
    for take in takes:
        assumed = Camera(*take.size, options.fov)
        estimates = lifter.whole(take.keypoints, assumed, lambda: None)
        pose = estimates.pose @ to_camera(estimates, np.ones(1))
        pose, truth = (pose - pose[:, :1])[take.scored], take.truth[take.scored]
        yield Trial(take.action, metrics.Poses(pose[:, take.joints], truth[:, take.joints], take.joints))


def on_video(folder: Path, estimate: Estimator) -> Iterator[Trial]:
    """The 12 limb joints from the hips' midpoint, in the frames that have truth."""
    hips = [skeleton.LIMBS.index(hip) for hip in skeleton.HIPS]
    for file in sorted(folder.glob("*/truth.npz")):
        with np.load(file) as take:
            names, cameras = take["joint_names"].tolist(), list(zip(take["R"], take["t"], strict=True))
            world = take["joints"][:, [names.index(skeleton.JOINT_NAMES[joint]) for joint in skeleton.LIMBS]]
        for number, (turn, shift) in enumerate(cameras):
            video, known = file.parent / f"cam{number}.mp4", np.isfinite(world).all((1, 2))
            pose, confidence = (values[:, skeleton.LIMBS] for values in estimate(video))
            if len(pose) != len(world):
                raise BadInputError(f"{video} has {len(pose)} frames, and its truth has {len(world)}.")
            pose, truth = (
                own[known] - own[known][:, hips].mean(1, keepdims=True) for own in (pose, world @ turn.T + shift)
            )
            yield Trial(
                f"{file.parent.name}/{video.stem}", metrics.Poses(pose, truth, skeleton.LIMBS), confidence[known]
            )


def table(trials: list[Trial]) -> dict[str, metrics.Scores]:
    """By action, and then their `mean`, in which each action counts the same."""
    actions = defaultdict(list)
    for trial in trials:
        actions[trial.action].append(trial.poses)
    if not actions:
        raise BadInputError("There is nothing to score: the folder has no validation data.")
    scores = {action: metrics.score(clips) for action, clips in actions.items()}
    return scores | {"mean": metrics.mean(list(scores.values()))}


def by_confidence(trials: list[Trial]) -> dict[str, float]:
    """The mean error in millimetres, in each band of confidence that has any joint."""
    pairs = [
        (length(trial.poses.pose - trial.poses.truth).ravel(), trial.confidence.ravel())
        for trial in trials
        if trial.confidence is not None
    ]
    errors, confidence = np.concatenate(pairs, 1) if pairs else np.empty((2, 0))
    bands = {
        f"{low}-{high}": (low < confidence) & (confidence <= high) for low, high in itertools.pairwise(CONFIDENCE_BANDS)
    }
    return {name: 1000 * float(errors[inside].mean()) for name, inside in bands.items() if inside.any()}


def uploaded(video: Path, options: Options, engine: Engine) -> tuple[Array, Array]:
    with video.open("rb") as file:
        result = pipeline.lift(file, options, engine)
    frames, first = np.unique(result.rows["frame"], return_index=True)
    return _spread(len(result.times), frames, result.rows[first])


def streamed(video: Path, options: Options, engine: Engine) -> tuple[Array, Array]:
    """Frames come at the clip's own pace, since the detector works between them."""
    answers, began = [], time.monotonic()
    with video.open("rb") as file, closing(Session(engine, options)) as session:
        for frame in Video(file, options, engine.settings):
            time.sleep(max(began + frame.time - time.monotonic(), 0))
            began = time.monotonic() - frame.time
            answers += session.see(frame.index, frame.time, frame.picture)
            session.look_ahead()
        answers += session.flush()
    frames = np.flatnonzero([len(answer.rows) for answer in answers])
    return _spread(len(answers), frames, np.concatenate([answer.rows[:1] for answer in answers]))


def _spread(count: int, frames: Array, rows: Array) -> tuple[Array, Array]:
    joints, confidence = np.full((count, skeleton.JOINTS, 3), np.nan), np.full((count, skeleton.JOINTS), np.nan)
    joints[frames], confidence[frames] = rows["joints"], rows["confidence"]
    return joints, confidence
