"""A finished job's result as a response, in any format. It is written in threads, a piece at a time."""

import asyncio
from collections.abc import Iterator
from typing import IO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from kinelift import exports
from kinelift.app import submission
from kinelift.app.context import Caller, Context
from kinelift.errors import RefusedError
from kinelift.options import View
from kinelift.poses import PoseSequence
from kinelift.service.jobs import Record

SMALL = 256 << 10  # bytes that are sent at once, with their length


async def respond(record: Record, view: View, request: Request, caller: Caller, context: Context) -> Response:
    _check(record)
    view = view.model_copy(
        update={"space": view.space or record.options.space, "angles": view.angles or record.options.angles}
    )
    headers = {"Content-Location": f"/jobs/{record.id}/result", "Cache-Control": "no-store"}
    if view.format != "json":
        headers["Content-Disposition"] = f'attachment; filename="kinelift-{record.id[:8]}.{view.format}"'
    try:
        if view.format == "mp4":
            pieces = exports.pieces_of(await _movie(record, view, request, caller, context))
        else:
            pieces = _export(record.id, view, context)
        start, whole = await asyncio.to_thread(_start, pieces)
    except FileNotFoundError:
        raise RefusedError(404, "The job's result has been erased.") from None
    media_type = exports.MEDIA_TYPES[view.format]
    return (
        Response(start, 200, headers, media_type)
        if whole
        else StreamingResponse(_after(start, pieces), 200, headers, media_type)
    )


def _check(record: Record) -> None:
    if record.status == "failed":
        raise RefusedError(record.error_status, record.error or "")
    if record.status != "succeeded":
        raise RefusedError(409, f"The job is {record.status}, so it has no result. Its state is at /jobs/{record.id}.")


def _export(id: str, view: View, context: Context) -> Iterator[bytes]:
    with context.storage.on_disk(id, "result") as file:
        result = PoseSequence.open(file)
    yield from exports.export(result, view)


def _start(pieces: Iterator[bytes]) -> tuple[bytes, bool]:
    """The first bytes, and whether they are all. Whatever is wrong with the request is raised here."""
    start = b""
    for piece in pieces:
        if len(start := start + piece) > SMALL:
            return start, False
    return start, True


def _after(start: bytes, pieces: Iterator[bytes]) -> Iterator[bytes]:
    yield start
    yield from pieces


async def _movie(record: Record, view: View, request: Request, caller: Caller, context: Context) -> IO[bytes]:
    """The `mp4` that the job drew, or else one that a worker draws now, which is not kept."""
    if record.mp4 and (view.space, view.person) == (record.options.space, record.person):
        return await asyncio.to_thread(context.storage.on_disk, record.id, "mp4")
    options = record.options.model_copy(update={"space": view.space})
    drawing = Record(
        owner=caller.owner, client=caller.client, options=options, mp4=True, person=view.person, draws=record.id
    )
    id = await submission.submit(drawing, context)
    try:
        _check(await submission.wait(id, request, caller, context))
        return await asyncio.to_thread(context.storage.on_disk, id, "mp4")
    finally:
        await context.erase(id)
