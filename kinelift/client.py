"""A client of a running service."""

import json
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import httpx
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import ClientConnection, connect

from kinelift.errors import KineliftError, RefusedError, UnavailableError
from kinelift.messages import Job, LiveFrame, Problem, Ready
from kinelift.options import Options, parse
from kinelift.result import Result

Progress = Callable[[float], None]
Answer = TypeVar("Answer")
PATIENCE = 60  # seconds for which a service that has been reached may be away


class Client:
    def __init__(self, url: str = "http://127.0.0.1:8000", api_key: str | None = None) -> None:
        self._url, self._headers = url.rstrip("/"), {"Authorization": f"Bearer {api_key}"} if api_key else {}

    def lift(
        self,
        path: str | Path,
        *,
        progress: Progress = lambda _: None,
        uploaded: Progress = lambda _: None,
        **options: Any,
    ) -> Result:
        """Upload a file, wait, and fetch the result. `uploaded` and then `progress` get the share done.

        It outlasts a restart of the service. The job is deleted afterwards, and cancelled by an interrupt.
        """
        path, query = Path(path), _query(options)
        headers = {
            "Prefer": "respond-async",
            "Idempotency-Key": secrets.token_hex(16),
            "Content-Length": str(path.stat().st_size),
        }
        with httpx.Client(base_url=self._url, headers=self._headers, timeout=60) as http:
            try:
                http.get("/healthz")
            except httpx.TransportError as error:
                raise UnavailableError(
                    f"No service answers at {self._url}: {error}. Is `kinelift serve` running?"
                ) from None
            job = _patiently(
                lambda: _checked(http.post("/lift", params=query, headers=headers, content=_pieces(path, uploaded)))
            )
            address = job.headers["location"]
            try:
                while not _patiently(lambda: _follow(http, address, progress)):
                    time.sleep(0.2)
                return replace(_patiently(lambda: _fetch(http, address)), video=path.resolve())
            finally:
                with suppress(httpx.TransportError):
                    http.delete(address)

    @contextmanager
    def stream(self, **options: Any) -> Iterator["Stream"]:
        address = f"ws{self._url.removeprefix('http')}/stream?{httpx.QueryParams(_query(options))}"
        with ExitStack() as stack:
            try:
                socket = stack.enter_context(connect(address, additional_headers=self._headers, compression=None))
            except InvalidStatus as error:
                raise _refusal(error.response.status_code, bytes(error.response.body or b"")) from None
            except OSError as error:
                raise UnavailableError(
                    f"No service answers at {self._url}: {error}. Is `kinelift serve` running?"
                ) from None
            yield Stream(socket)


class Stream:
    """One thread may send while another receives."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self.header = Ready(**self.receive())

    def send(self, frame: bytes | list[Any] | None, time: float | None = None) -> None:
        """A JPEG, PNG or WebP picture, or one person's keypoints (None for nobody). `time` is in seconds."""
        with suppress(ConnectionClosed):  # `receive` tells why
            if not isinstance(frame, bytes):
                return self._socket.send(json.dumps({"time": time, "keypoints": frame}))
            if time is not None:
                self._socket.send(json.dumps({"time": time}))
            self._socket.send(frame)

    def receive(self, timeout: float | None = None) -> dict[str, Any]:
        """The next message as it came. An `error` is raised, and a bad frame's does not end the stream."""
        try:
            message: dict[str, Any] = json.loads(self._socket.recv(timeout))
        except ConnectionClosed as error:
            raise UnavailableError(f"The stream has closed: {error}") from None
        if message["type"] == "error":
            raise KineliftError(message["detail"])
        return message

    def lift(self, frame: bytes | list[Any] | None, time: float | None = None) -> LiveFrame:
        """Send a frame and wait for its answer. With a `delay`, use `send` and `receive`."""
        self.send(frame, time)
        while (message := self.receive())["type"] != "frame":
            pass
        return LiveFrame(**message)


def _query(options: dict[str, Any]) -> dict[str, Any]:
    return parse(Options, options).model_dump(exclude_unset=True, exclude_none=True)


def _pieces(path: Path, uploaded: Progress) -> Iterator[bytes]:
    with path.open("rb") as file:
        size = path.stat().st_size
        while piece := file.read(1 << 20):
            yield piece
            uploaded(file.tell() / size)


def _follow(http: httpx.Client, address: str, progress: Progress) -> bool:
    """Whether the job ended before its events did."""
    with http.stream("GET", f"{address}/events") as events:
        for line in _checked(events).iter_lines():
            if line.startswith("data:"):
                job = Job.model_validate_json(line.removeprefix("data:"))
                progress(job.progress)
                if job.finished:
                    return True
    return False


def _fetch(http: httpx.Client, address: str) -> Result:
    with http.stream("GET", f"{address}/result?format=kinelift") as response, tempfile.TemporaryFile() as file:
        file.writelines(_checked(response).iter_bytes())
        file.seek(0)
        return Result.open(file)


def _checked(response: httpx.Response) -> httpx.Response:
    if not response.is_success:
        raise _refusal(response.status_code, response.read())
    return response


def _refusal(status: int, body: bytes) -> RefusedError:
    with suppress(ValueError):
        return RefusedError(status, Problem.model_validate_json(body).detail)
    return RefusedError(status, f"The server answered {status}. Is it a Kinelift service?")


def _patiently(call: Callable[[], Answer]) -> Answer:
    for _ in range(PATIENCE):
        try:
            return call()
        except httpx.TransportError as error:
            fault: KineliftError = UnavailableError(f"The service stopped answering: {error}")
        except RefusedError as error:
            if error.status not in (502, 503):
                raise
            fault = error
        time.sleep(1)
    raise fault
