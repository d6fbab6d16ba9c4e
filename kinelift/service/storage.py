"""Uploads and results, in a folder or in S3. A file is named `<job id>.<kind>`, and appears whole or not at all."""

import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal, get_args

import fsspec

from kinelift.errors import UnavailableError
from kinelift.settings import Settings

Kind = Literal["upload", "result", "mp4"]
_OURS = re.compile(r"([0-9a-f]{32})\.(upload|result|mp4|[0-9a-f]{8}\.part)")
BLOCK = 8 << 20


class Storage:
    def __init__(self, settings: Settings) -> None:
        url = settings.storage or str(settings.data_dir / "storage")
        self._local = "://" not in url
        try:
            self._files, self._root = fsspec.url_to_fs(url, use_listings_cache=False)
        except ImportError as error:
            raise UnavailableError("Storage in S3 needs the `s3` extra: pip install '.[s3]'.") from error
        if self._local:
            Path(self._root).mkdir(0o700, parents=True, exist_ok=True)

    @contextmanager
    def create(self, job: str, kind: Kind) -> Iterator[IO[bytes]]:
        """The file is on disk, or in the bucket, once the block ends without an error."""
        with (self._create_local if self._local else self._create_remote)(job, self._path(job, kind)) as file:
            yield file

    def open(self, job: str, kind: Kind) -> IO[bytes]:
        file: IO[bytes] = self._files.open(self._path(job, kind), "rb", block_size=BLOCK)
        return file

    def on_disk(self, job: str, kind: Kind) -> IO[bytes]:
        """An open file that can be mapped, and outlives an erasure. A copy from S3 has no name to be left behind."""
        if self._local:
            return Path(self._path(job, kind)).open("rb")
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        with self.open(job, kind) as remote:
            shutil.copyfileobj(remote, copy, BLOCK)
        copy.seek(0)
        return copy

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
        old = (
            path
            for path, facts in entries
            if (facts["mtime"] if self._local else facts["LastModified"].timestamp()) < moment
        )
        return [(found[1], found[2]) for path in old if (found := _OURS.fullmatch(Path(path).name))]

    def unfinished(self) -> list[tuple[str, dict[str, str]]]:
        """S3 keeps the parts of a broken-off write out of sight: their job, and what `abandon` needs."""
        if self._local:
            return []
        bucket = self._root.split("/")[0]
        return [
            (found[1], {"Bucket": bucket, "Key": write["Key"], "UploadId": write["UploadId"]})
            for write in self._files.list_multipart_uploads(bucket)
            if (found := _OURS.fullmatch(f"{bucket}/{write['Key']}".removeprefix(f"{self._root}/")))
        ]

    def abandon(self, write: dict[str, str]) -> None:
        self._files.call_s3("abort_multipart_upload", **write)

    def check(self) -> None:
        """Raises unless the folder or bucket is there."""
        self._files.info(self._root if self._local else self._root.split("/")[0])

    def _path(self, job: str, kind: str) -> str:
        return f"{self._root}/{job}.{kind}"

    @contextmanager
    def _create_local(self, job: str, path: str) -> Iterator[IO[bytes]]:
        part = Path(self._path(job, f"{secrets.token_hex(4)}.part"))
        try:
            with open(part, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)

    @contextmanager
    def _create_remote(self, job: str, path: str) -> Iterator[IO[bytes]]:
        file = self._files.open(path, "wb", block_size=BLOCK)
        try:
            yield file
        except BaseException:
            file.discard()
            file.closed = True  # or else its finaliser would store what it has
            raise
        file.close()
