"""Uploads and results, in a folder or in S3. A file is named `<job id>.<kind>`, and appears whole or not at all."""

import os
import re
import secrets
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, Literal, get_args

import fsspec

from kinelift.errors import UnavailableError
from kinelift.settings import Settings

Kind = Literal["upload", "result", "mp4"]
_OURS = re.compile(r"([0-9a-f]{32})\.(upload|result|mp4|[0-9a-f]{8}\.part)")
BLOCK = 8 << 20


class Storage(ABC):
    def __init__(self, url: str) -> None:
        self._files, self._root = fsspec.url_to_fs(url, use_listings_cache=False)

    @abstractmethod
    def create(self, job: str, kind: Kind) -> AbstractContextManager[IO[bytes]]:
        """The file is on disk, or in the bucket, once the block ends without an error."""

    @abstractmethod
    def on_disk(self, job: str, kind: Kind) -> IO[bytes]:
        """An open file that can be mapped, and outlives an erasure."""

    @abstractmethod
    def check(self) -> None:
        """Raises unless the folder or bucket is there."""

    @abstractmethod
    def unfinished(self) -> list[tuple[str, Callable[[], object]]]:
        """Broken-off writes that no listing shows: each one's job, and what discards it."""

    @abstractmethod
    def _modified(self, facts: dict[str, Any]) -> float: ...

    def open(self, job: str, kind: Kind) -> IO[bytes]:
        file: IO[bytes] = self._files.open(self._path(job, kind), "rb", block_size=BLOCK)
        return file

    def size(self, job: str, kind: Kind) -> int:
        """0 if there is no such file."""
        with suppress(FileNotFoundError):
            return int(self._files.size(self._path(job, kind)))
        return 0

    def erase(self, job: str, *kinds: str) -> None:
        """The job's files of these kinds, or of all."""
        for kind in kinds or get_args(Kind):
            with suppress(FileNotFoundError):
                self._files.rm_file(self._path(job, kind))

    def older_than(self, moment: float) -> list[tuple[str, str]]:
        """The job and kind of each of our files that has not changed since then. Others' files are left out."""
        entries = self._files.find(self._root, maxdepth=1, detail=True).items()
        old = (path for path, facts in entries if self._modified(facts) < moment)
        return [(found[1], found[2]) for path in old if (found := _OURS.fullmatch(Path(path).name))]

    def _path(self, job: str, kind: str) -> str:
        return f"{self._root}/{job}.{kind}"


class FolderStorage(Storage):
    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        Path(self._root).mkdir(0o700, parents=True, exist_ok=True)

    @contextmanager
    def create(self, job: str, kind: Kind) -> Iterator[IO[bytes]]:
        part = Path(self._path(job, f"{secrets.token_hex(4)}.part"))
        try:
            with open(part, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            part.replace(self._path(job, kind))
        finally:
            part.unlink(missing_ok=True)

    def on_disk(self, job: str, kind: Kind) -> IO[bytes]:
        return Path(self._path(job, kind)).open("rb")

    def check(self) -> None:
        self._files.info(self._root)

    def unfinished(self) -> list[tuple[str, Callable[[], object]]]:
        return []

    def _modified(self, facts: dict[str, Any]) -> float:
        return float(facts["mtime"])


class S3Storage(Storage):
    def __init__(self, url: str) -> None:
        try:
            super().__init__(url)
        except ImportError as error:
            raise UnavailableError("Storage in S3 needs the `s3` extra: pip install '.[s3]'.") from error
        self._bucket = self._root.split("/")[0]

    @contextmanager
    def create(self, job: str, kind: Kind) -> Iterator[IO[bytes]]:
        file = self._files.open(self._path(job, kind), "wb", block_size=BLOCK)
        try:
            yield file
        except BaseException:
            file.discard()
            file.closed = True  # or else its finaliser would store what it has
            raise
        file.close()

    def on_disk(self, job: str, kind: Kind) -> IO[bytes]:
        """A copy, which has no name to be left behind."""
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        with self.open(job, kind) as remote:
            shutil.copyfileobj(remote, copy, BLOCK)
        copy.seek(0)
        return copy

    def check(self) -> None:
        self._files.info(self._bucket)

    def unfinished(self) -> list[tuple[str, Callable[[], object]]]:
        abort = partial(self._files.call_s3, "abort_multipart_upload", Bucket=self._bucket)
        return [
            (found[1], partial(abort, Key=write["Key"], UploadId=write["UploadId"]))
            for write in self._files.list_multipart_uploads(self._bucket)
            if (found := _OURS.fullmatch(f"{self._bucket}/{write['Key']}".removeprefix(f"{self._root}/")))
        ]

    def _modified(self, facts: dict[str, Any]) -> float:
        return float(facts["LastModified"].timestamp())


def open_storage(settings: Settings) -> Storage:
    place = settings.storage or str(settings.data_dir / "storage")
    return S3Storage(place) if "://" in place else FolderStorage(place)
