"""The lifted motion of one clip, as arrays, and the file that stores it."""

import bisect
import mmap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any, Literal

import numpy as np
from pydantic import BaseModel

from kinelift import skeleton
from kinelift.angles import ANGLE_NAMES, joint_angles
from kinelift.arrays import Array
from kinelift.errors import BadInputError, KineliftError
from kinelift.options import Space

FORMAT = 1
PIECE = 512  # frames
# One person in one frame. Both spaces are kept, so that either can be chosen when the result is fetched.
ROW = np.dtype(
    [
        ("frame", "<i4"),  # an index into `times`
        ("id", "<i4"),
        ("joints", "<f4", (skeleton.JOINTS, 3)),  # in camera space
        ("root", "<f4", 3),
        ("keypoints", "<f4", (skeleton.JOINTS, 2)),
        ("confidence", "<f4", skeleton.JOINTS),
        ("contact", "<f4", 4),
        ("to_world", "<f4", (3, 3)),
        ("world_root", "<f4", 3),
    ]
)
Origin = Literal["given", "estimated"]


class Source(BaseModel):
    width: int
    height: int
    fps: float | None  # the mean rate; null for one image


class Lens(BaseModel):
    fov: float
    fov_source: Origin


class Subject(BaseModel):
    id: int
    stature: float
    stature_source: Origin


class Header(BaseModel):
    """Everything in a result but its frames."""

    schema_version: int = 1
    model: str
    units: Literal["m"] = "m"
    space: Space = "camera"
    source: Source | None = None
    camera: Lens | None = None
    mirrored: bool = False  # if so, keypoints are in the image as it is, and joints as the world is
    subjects: list[Subject] = []
    warnings: list[str] = []
    joint_names: list[str] = skeleton.JOINT_NAMES
    parents: list[int] = skeleton.PARENTS


@dataclass(frozen=True)
class Person:
    """One person over every frame of the clip, in metres. Frames without them hold NaN."""

    id: int
    present: Array  # (frames,)
    joints: Array  # (frames, 21, 3), from the pelvis
    root: Array  # (frames, 3)
    keypoints: Array  # (frames, 21, 2), in pixels
    confidence: Array  # (frames, 21)
    contact: Array  # (frames, 4): the left heel and toe, then the right
    angles: dict[str, Array]  # by name, (frames,) degrees

    @property
    def positions(self) -> Array:
        return np.asarray(self.joints + self.root[:, None])


@dataclass(frozen=True)
class Result:
    header: Header
    times: Array  # (frames,) seconds from the clip's first frame
    rows: Array  # of `ROW`, by frame, with the main subject first
    first_index: int = 0  # in the whole clip, when `start` trimmed it
    mapping: mmap.mmap | None = field(default=None, repr=False)  # behind the rows of an opened file
    video: Path | None = None  # the clip, for the overlay in an `mp4`

    @property
    def people(self) -> list[Person]:
        """Everybody, the most prominent first."""
        return [self.person(subject.id) for subject in self.header.subjects]

    def person(self, id: int, space: Space | None = None) -> Person:
        rows = self.rows[self.rows["id"] == id]
        present = np.zeros(len(self.times), bool)
        present[rows["frame"]] = True

        def spread(values: Array) -> Array:
            full = np.full((len(present), *values.shape[1:]), np.nan, np.float32)
            full[present] = values
            return full

        columns = (*in_space(rows, space or self.header.space), rows["keypoints"], rows["confidence"], rows["contact"])
        angles = dict(zip(ANGLE_NAMES, spread(angles_of(rows)).T, strict=True))
        joints, root, keypoints, confidence, contact = map(spread, columns)
        return Person(id, present, joints, root, keypoints, confidence, contact, angles)

    def only(self, id: int | None) -> "Result":
        """With just that person, if one is named."""
        if id is None:
            return self
        subjects = [subject for subject in self.header.subjects if subject.id == id]
        if not subjects:
            known = ", ".join(str(subject.id) for subject in self.header.subjects) or "none"
            raise BadInputError(f"The result has no person {id}. Its ids are: {known}.")
        return replace(self, header=self.header.model_copy(update={"subjects": subjects}))

    def cut(self, start: int, stop: int) -> "Result":
        """A copy of these frames, with the rows of the header's subjects."""
        first, last = (bisect.bisect_left(self.rows["frame"], frame) for frame in (start, stop))
        rows = self.rows[first:last]
        rows = rows[np.isin(rows["id"], [subject.id for subject in self.header.subjects])]
        rows["frame"] -= start
        if self.mapping is not None:
            self.mapping.madvise(mmap.MADV_DONTNEED)  # or the pages read so far would count as our memory
        return Result(self.header, self.times[start:stop], rows, self.first_index + start)

    def pieces(self) -> Iterator["Result"]:
        """The clip in order, in parts that are small enough to work on."""
        return (self.cut(start, start + PIECE) for start in range(0, len(self.times), PIECE))

    def save(self, path: str | Path, **view: Any) -> None:
        """Write the format that the extension names. `view` can have `space`, `person` and `angles`."""
        from kinelift.saving import save

        save(self, Path(path), view)

    def store(self, file: IO[bytes]) -> None:
        """Four `.npy` arrays end to end: the format and first index, the header's JSON, the times and the rows."""
        header = np.frombuffer(self.header.model_dump_json().encode(), np.uint8)
        for array in (np.array([FORMAT, self.first_index]), header, self.times, self.rows):
            np.lib.format.write_array(file, array, (1, 0), allow_pickle=False)

    @classmethod
    def open(cls, file: IO[bytes]) -> "Result":
        """The rows are mapped, not read. The file may be closed afterwards."""
        version, first_index = np.lib.format.read_array(file).tolist()
        if version > FORMAT:
            raise KineliftError(f"This result has format {version}. Upgrade Kinelift to read it.")
        header, times = (np.lib.format.read_array(file) for _ in range(2))
        np.lib.format.read_magic(file)
        (count,), _, dtype = np.lib.format.read_array_header_1_0(file)
        mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        rows = np.frombuffer(mapping, dtype, count, file.tell())
        return cls(Header.model_validate_json(header.tobytes()), times, rows, first_index, mapping)


def angles_of(rows: Array) -> Array:
    return joint_angles(in_space(rows, "world")[0])


def in_space(rows: Array, space: Space) -> tuple[Array, Array]:
    """The rows' joints and roots."""
    if space == "camera":
        return rows["joints"], rows["root"]
    return rows["joints"] @ rows["to_world"].swapaxes(1, 2), rows["world_root"]
