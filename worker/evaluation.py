"""Scoring a lifter on takes, and the whole pipeline on video, against 3D truth."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from kinelift.arrays import Array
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
from kinelift.worker.world.calibration import Calibration

Pair = tuple[str, Array, Array]  # an action, and (frames, joints, 3) poses with their truth


def on_takes(takes: Iterable[Take], options: Options, engine: Engine) -> Iterator[Pair]:
    """The lifter alone, on each take's own frames, as the papers score it."""
    lifter = engine.lifter(options)
    for take in takes:
        assumed = Camera(*take.size, options.fov)
        estimates, calibration = lifter.whole(take.keypoints, assumed, lambda: None), Calibration(assumed)
        calibration.add(estimates)
        pose = estimates.pose @ to_camera(estimates, calibration.camera())
        pose = pose - pose[:, :1]
        yield take.action, pose[take.scored][:, take.joints], take.truth[take.scored][:, take.joints]


def on_video(folder: Path, options: Options, engine: Engine, live: bool) -> Iterator[Pair]:
    """The 12 limb joints from the hips' midpoint, in the frames that have both truth and a person."""
    for file in sorted(folder.glob("*/truth.npz")):
        with np.load(file) as take:
            names, cameras = take["joint_names"].tolist(), list(zip(take["R"], take["t"], strict=True))
            world = take["joints"][:, [names.index(skeleton.JOINT_NAMES[joint]) for joint in skeleton.LIMBS]]
        for number, (turn, shift) in enumerate(cameras):
            video, truth = file.parent / f"cam{number}.mp4", world @ turn.T + shift
            pose = (_streamed if live else _uploaded)(video, options, engine)[:, skeleton.LIMBS]
            if len(pose) != len(truth):
                raise BadInputError(f"{video} has {len(pose)} frames, and its truth has {len(truth)}.")
            truth = truth - truth[:, [skeleton.LIMBS.index(hip) for hip in skeleton.HIPS]].mean(1, keepdims=True)
            if (both := np.isfinite(pose + truth).all((1, 2))).any():
                yield f"{file.parent.name}/{video.stem}", pose[both], truth[both]


def table(pairs: Iterable[Pair]) -> dict[str, metrics.Scores]:
    """By action, and then their `mean`, in which each action counts the same."""
    actions = defaultdict(list)
    for action, pose, truth in pairs:
        actions[action].append((pose, truth))
    if not actions:
        raise BadInputError("There is nothing to score: no validation data, or nobody in the video.")
    scores = {action: metrics.score(clips) for action, clips in actions.items()}
    return scores | {"mean": metrics.mean(list(scores.values()))}


def _uploaded(video: Path, options: Options, engine: Engine) -> Array:
    with video.open("rb") as file:
        result = pipeline.lift(file, options, engine)
    joints = np.full((len(result.times), skeleton.JOINTS, 3), np.nan)
    joints[result.rows["frame"][::-1]] = result.rows["joints"][::-1]
    return joints


def _streamed(video: Path, options: Options, engine: Engine) -> Array:
    with video.open("rb") as file, closing(Session(engine, options)) as session:
        frames = Video(file, options, engine.settings)
        answers = [answer for frame in frames for answer in session.see(frame.index, frame.time, frame.picture)]
        answers += session.flush()
    nobody = np.full((skeleton.JOINTS, 3), np.nan)
    return np.array([answer.rows["joints"][0] if len(answer.rows) else nobody for answer in answers])
