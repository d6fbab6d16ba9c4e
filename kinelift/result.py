"""The lifted motion of one clip, as arrays, and the file that stores it."""

from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

import numpy as np
from pydantic import BaseModel

from kinelift import skeleton
from kinelift.arrays import Array
from kinelift.errors import KineliftError
from kinelift.options import Space

FORMAT = 1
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

    @property
    def positions(self) -> Array:
        return np.asarray(self.joints + self.root[:, None])

    @property
    def angles(self) -> dict[str, Array]:
        """Each joint angle's (frames,) degrees."""
        from kinelift.angles import ANGLE_NAMES, joint_angles

        return dict(zip(ANGLE_NAMES, joint_angles(self.joints).T, strict=True))


@dataclass(frozen=True)
class Result:
    header: Header
    times: Array  # (frames,) seconds from the clip's first frame
    rows: Array  # of `ROW`, by frame, with the main subject first
    first_index: int = 0  # in the whole clip, when `start` trimmed it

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
        return Person(id, present, *map(spread, columns))

    def save(self, path: str | Path, space: Space | None = None, person: int | None = None, video: str | Path | None = None) -> None:
        """Write the format that the extension names. `video` is the clip, for the overlay in an `mp4`."""
        from kinelift.saving import save

        save(self, Path(path), space, person, Path(video) if video else None)

    def store(self, file: IO[bytes]) -> None:
        """Four `.npy` arrays end to end: the format and first index, the header's JSON, the times and the rows."""
        header = np.frombuffer(self.header.model_dump_json(exclude_unset=True).encode(), np.uint8)
        for array in (np.array([FORMAT, self.first_index]), header, self.times, self.rows):
            np.lib.format.write_array(file, array, (1, 0), allow_pickle=False)

    @classmethod
    def open(cls, path: Path) -> "Result":
        """The rows are mapped, not read."""
        with path.open("rb") as file:
            version, first_index = np.lib.format.read_array(file).tolist()
            if version > FORMAT:
                raise KineliftError(f"This result has format {version}. Upgrade Kinelift to read it.")
            header, times = (np.lib.format.read_array(file) for _ in range(2))
            np.lib.format.read_magic(file)
            shape, _, dtype = np.lib.format.read_array_header_1_0(file)
            rows = np.memmap(file, dtype, "r", file.tell(), shape) if shape[0] else np.empty(0, ROW)
        return cls(Header.model_validate_json(header.tobytes()), times, np.asarray(rows), first_index)


def in_space(rows: Array, space: Space) -> tuple[Array, Array]:
    """The rows' joints and roots."""
    if space == "camera":
        return rows["joints"], rows["root"]
    return rows["joints"] @ rows["to_world"].swapaxes(1, 2), rows["world_root"]
