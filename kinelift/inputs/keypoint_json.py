"""2D keypoints in place of video: our own JSON, AlphaPose's and OpenPose's."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Any

import numpy as np
import pydantic_core
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from kinelift.arrays import Array
from kinelift.body.keypoints import Keypoints
from kinelift.body.layouts import LAYOUTS, Layout
from kinelift.errors import BadInputError, TooLargeError
from kinelift.options import Options, explain
from kinelift.settings import Settings

Side = Annotated[int, Field(gt=0, le=100_000)]
FARTHEST = 1e6  # pixels
OFTEN_OUTSIDE = 0.05  # of the points


class Document(BaseModel):
    """One person's keypoints. Options of the same names supply what is left out."""

    model_config = ConfigDict(allow_inf_nan=False)

    layout: str | None = Field(None, description=", ".join(LAYOUTS))
    image_size: tuple[Side, Side] | None = Field(None, description="Width and height")
    fps: float | None = Field(None, ge=0.1, le=1000)
    times: list[Annotated[float, Field(ge=-1e13, le=1e13)]] | None = Field(None, description="Seconds; wins over `fps`")
    keypoints: list[Any] = Field(
        description="Frames, joints, then x, y and confidence. Null marks a missing frame or joint"
    )


@dataclass(frozen=True)
class KeypointSequence:
    size: tuple[int, int]  # of the picture
    times: Array  # of every frame
    frames: Array  # (detections,) in rising order
    keypoints: Keypoints  # (detections,)
    alone: bool  # all detections are of one person
    first_index: int
    overruled: list[str]  # options for which the data states another value
    warnings: list[str]


def looks_like_json(file: IO[bytes]) -> bool:
    start = file.read(256)
    file.seek(0)
    return start.decode(json.detect_encoding(start), "replace").lstrip()[:1] in ("{", "[")


def read(file: IO[bytes], options: Options, settings: Settings) -> KeypointSequence:
    content = file.read(settings.max_keypoints + 1)
    if len(content) > settings.max_keypoints:
        raise TooLargeError(f"Keypoint JSON is limited to {settings.max_keypoints.human_readable(decimal=True)}.")
    return parse(_load(content, "The keypoints are"), options, settings)


def read_folder(folder: Path) -> list[Any]:
    """OpenPose's frames, from the numbered files of `--write_json`. A number that is missing has nobody."""
    files = {int(found[-1]): file for file in folder.glob("*.json") if (found := re.findall("[0-9]{1,15}", file.stem))}
    if not files or max(files) - min(files) > 100 * len(files) or len(files) < len(list(folder.glob("*.json"))):
        raise BadInputError("A folder must hold one clip's OpenPose files, one for each frame, and no other JSON.")
    frames = (files.get(number) for number in range(min(files), max(files) + 1))
    return [_load(file.read_bytes(), f"{file.name} is") if file else {"people": []} for file in frames]


def _load(content: bytes, subject: str) -> Any:
    try:
        return pydantic_core.from_json(content.decode(json.detect_encoding(content)))
    except ValueError as error:
        raise BadInputError(f"{subject} not valid JSON: {error}.") from None


def parse(data: Any, options: Options, settings: Settings) -> KeypointSequence:
    """From parsed JSON in any of the three forms."""
    if isinstance(data, dict) and "people" in data:
        data = [data]
    try:
        document = Document.model_validate(data if isinstance(data, dict) else {"keypoints": data})
    except ValidationError as error:
        raise BadInputError(explain(error.errors())) from None
    entries, name = document.keypoints, document.layout or options.layout
    if not entries:
        raise BadInputError("The keypoints hold no frames.")
    if alone := not isinstance(entries[0], dict):
        frames, count, people = np.arange(len(entries)), len(entries), entries
    else:
        frames, count, people, name = (_openpose if "people" in entries[0] else _alphapose)(entries, name)
    size = image_size(document.image_size, options)
    if count > settings.most_frames:
        raise TooLargeError(f"The keypoints reach frame {count}, over the limit of {settings.most_frames}.")
    times = _times(document, count, options)
    keypoints = to_keypoints(people, frames, name, size, options.mirrored, whole=True)
    kept = np.flatnonzero((times >= options.start - 1e-6) & (times <= (options.end or np.inf) + 1e-6))
    if not len(kept):
        raise BadInputError(f"No frame lies between `start` and `end`. The frames end at {times[-1]:.2f} s.")
    if times[kept[-1]] - times[kept[0]] > settings.max_seconds:
        raise TooLargeError(f"The keypoints span more than {settings.max_seconds:g} s. Are `times` in seconds?")
    order = np.flatnonzero((frames >= kept[0]) & (frames <= kept[-1]) & keypoints.is_a_body)
    order = order[np.argsort(frames[order], kind="stable")]
    keypoints, notes = keypoints[order], (_overruled(document, options), _outside(keypoints, size))
    return KeypointSequence(size, times[kept], frames[order] - kept[0], keypoints, alone, int(kept[0]), *notes)


def _overruled(document: Document, options: Options) -> list[str]:
    stated = {
        "layout": document.layout and options.layout and _layout(document.layout)[0] != _layout(options.layout)[0],
        "image_size": document.image_size and options.image_size and document.image_size != image_size(None, options),
        "fps": options.fps and (document.times or document.fps not in (None, options.fps)),
    }
    return [name for name, differs in stated.items() if differs]


def _outside(keypoints: Keypoints, size: tuple[int, int]) -> list[str]:
    """Detectors guess at a few points beyond the edge. More mean that the size is wrong."""
    points = keypoints.xy[keypoints.confidence > 0.5]
    outside = (np.abs(points / size - 0.5) > 0.52).any(1)
    if outside.sum() <= OFTEN_OUTSIDE * len(points):
        return []
    return [
        f"{outside.mean():.0%} of the sure keypoints lie outside the {size[0]}x{size[1]} picture: they reach "
        f"{points[:, 0].max():.0f}x{points[:, 1].max():.0f}. If `image_size` is wrong, so are the poses."
    ]


def image_size(given: tuple[int, int] | None, options: Options) -> tuple[int, int]:
    if given:
        return given
    if options.image_size is None:
        raise BadInputError("Keypoints need the picture's size: give `image_size`, or the option image_size=1280x720.")
    width, height = options.image_size.split("x")
    return int(width), int(height)


def to_keypoints(
    people: list[Any], frames: Array, name: str | None, size: tuple[int, int], mirrored: bool, whole: bool = False
) -> Keypoints:
    """From each one's nested or flat list of x, y and confidence. They are a `whole` clip's, or one frame's."""
    name, layout = _layout(name)
    count = len(layout.names)
    try:
        points = np.array(people)
        clean = points.dtype.kind in "if" and points.shape[1:] in ((count, 3), (count * 3,))
    except (ValueError, OverflowError):
        clean = False
    if not clean:
        points = np.array([_person(person, frame, name, count) for person, frame in zip(people, frames, strict=True)])
    points = points.reshape(-1, count, 3)
    for wrong, rule in (
        (~(np.abs(points) < FARTHEST).all(2), "numbers must be finite pixels; write null for a missing joint"),
        (points[..., 2] > 2, "confidence goes from 0 to 1. If this is a depth, leave it out"),
        (
            (points[..., 2] < 0) & (points[..., 2] != -1),
            "confidence is never negative. If this is a depth, leave it out",
        ),
    ):
        if wrong.any():
            person, joint = np.argwhere(wrong)[0]
            where = f"Frame {frames[person]}, joint {joint} ({layout.names[joint]})"
            raise BadInputError(f"{where} is {points[person, joint].tolist()}, but {rule}.")
    placed = (points[..., :2] != 0).any(2)  # some detectors put a joint that they doubt at (0, 0)
    if whole and placed.any() and not (points[..., 2] > 0).any():
        raise BadInputError("Every joint's third number, its confidence, is 0. If you have none, leave it out.")
    points = points * placed[..., None]
    seen = points[..., 2] > 0
    if seen.any() and min(size) > 16 and np.abs(points[seen][:, :2]).max() < 3:
        raise BadInputError(
            "Every keypoint is within 3 pixels of the corner. Multiply x by the width and y by the height."
        )
    keypoints = layout.to_keypoints(points)
    if mirrored:
        keypoints = keypoints.at(keypoints.xy * [-1, 1] + [size[0], 0]).swapped()
    return keypoints


def _layout(name: str | None) -> tuple[str, Layout]:
    def plain(text: str) -> str:
        return re.sub("[^a-z0-9]", "", text.lower()).replace("h36m", "human36m")

    for known, layout in LAYOUTS.items():
        if name and plain(name) in (plain(known), plain(known.split("-")[0]).replace("openpose", "?")):
            return known, layout
    fault = f"The layout {name!r} is unknown" if name else "The keypoints name no `layout`"
    raise BadInputError(f"{fault}. Choose from: {', '.join(LAYOUTS)}.")


def _person(person: Any, frame: int, name: str, count: int) -> list[list[float]]:
    """The slow path, for nulls and for saying where a fault is."""
    if person is None or person == []:
        return [[0.0] * 3] * count
    if isinstance(person, list) and len(person) == 3 * count and not isinstance(person[0], list):
        person = [person[start : start + 3] for start in range(0, len(person), 3)]
    if not isinstance(person, list) or len(person) != count:
        found = f"{len(person)} entries" if isinstance(person, list) else f"{person!r:.40}"
        raise BadInputError(f"Frame {frame} has {found}, but {name} needs a list of {count} joints.")
    joints = []
    for index, joint in enumerate(person):
        if joint is None or joint == [] or (isinstance(joint, list) and None in joint):
            joints.append([0.0] * 3)
        elif isinstance(joint, list) and len(joint) in (2, 3) and all(type(value) in (int, float) for value in joint):
            joints.append([float(min(max(value, -1e300), 1e300)) for value in [*joint, 1][:3]])
        else:
            raise BadInputError(
                f"Frame {frame}, joint {index} is {joint!r:.60}, but a joint is the numbers [x, y, confidence]."
            )
    return joints


def _times(document: Document, count: int, options: Options) -> Array:
    if document.times is None:
        fps = document.fps or options.fps
        if fps is None and count > 1:
            raise BadInputError("Keypoints need their timing: give `fps` or `times`, or the option fps=30.")
        return np.arange(count) / (fps or 1)
    times = np.array(document.times)
    if len(times) != count:
        raise BadInputError(f"There are {len(times)} `times` for {count} frames.")
    if len(stalled := np.flatnonzero(np.diff(times) < 1e-4)):
        raise BadInputError(
            f"`times` must rise, but frame {stalled[0] + 1} is at {times[stalled[0] + 1]}, after {times[stalled[0]]}."
        )
    return np.asarray(times - times[0])


def _openpose(entries: list[Any], name: str | None) -> tuple[Array, int, list[Any], str | None]:
    """One object for each frame, as in the files of `--write_json`."""
    try:
        found = [
            (frame, person["pose_keypoints_2d"]) for frame, entry in enumerate(entries) for person in entry["people"]
        ]
        name = name or ("openpose-18" if found and len(found[0][1]) == 54 else "openpose-25")
    except (KeyError, TypeError):
        raise BadInputError("Each OpenPose frame needs `people`, and each person `pose_keypoints_2d`.") from None
    return np.array([frame for frame, _ in found], int), len(entries), [person for _, person in found], name


def _alphapose(entries: list[Any], name: str | None) -> tuple[Array, int, list[Any], str | None]:
    """One object for each person in each frame, which is the last number in its `image_id`."""
    try:
        frames = np.array(
            [int(re.findall(r"[0-9]{1,15}", str(entry["image_id"]).rsplit(".", 1)[0])[-1]) for entry in entries]
        )
        people = [entry["keypoints"] for entry in entries]
        name = name or ("coco-17" if len(people[0]) == 51 else "halpe-26")
    except (KeyError, TypeError, IndexError):
        raise BadInputError(
            "A list of objects must be OpenPose's frames, with `people`, or AlphaPose's results, "
            "each with `keypoints` and a numbered `image_id` such as 12.jpg."
        ) from None
    return frames, int(frames.max()) + 1, people, name
