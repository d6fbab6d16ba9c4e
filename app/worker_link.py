"""The gateway's end of the channels between one stream and a worker."""

import asyncio
import math
import secrets
import time
from contextlib import suppress
from typing import Any

from redis import RedisError

from kinelift.app.context import Caller, Context
from kinelift.errors import BadInputError, UnavailableError
from kinelift.messages import Fault
from kinelift.options import Options
from kinelift.service import channels, presence

TAKEN_WITHIN = 5  # seconds in which a worker must say hello
CHECK_SECONDS = 0.5  # of silence, after which the worker's presence is checked
ANSWERED_WITHIN = 120  # a model's first use converts it, which takes a while


class LostError(Exception):
    """The worker died, left, or never came."""


class WorkerLink:
    def __init__(self, options: Options, caller: Caller, context: Context) -> None:
        self._options, self._caller, self._context = options, caller, context
        self._answers: Any = None
        self._worker = self.id = ""
        self.unanswered: tuple[channels.Parcel, bytes] | None = None

    async def open(self) -> str:
        """Find a worker, in place of any before it. Returns its `Ready` message."""
        await self.close()
        self.id, self._worker = f"{self._caller.client}:{secrets.token_hex(12)}", ""
        self._answers = self._context.redis.pubsub()
        await self._answers.subscribe(channels.answers(self.id))
        await self._answers.get_message(timeout=2)
        await self._check_room()
        await self._context.stream_queue.put(self.id)
        hello = await self._answers.get_message(timeout=TAKEN_WITHIN)
        if hello is None:
            raise LostError
        self._worker = hello["data"][1:].decode()
        await self._publish(self._options.model_dump_json().encode())
        unanswered = self.unanswered
        while not (reply := await self.receive())[0]:
            pass
        self.unanswered = unanswered
        return reply[1][0]

    async def send(self, frame: tuple[channels.Parcel, bytes]) -> None:
        self.unanswered = frame
        await self._publish(frame[0].pack(frame[1]))

    async def receive(self) -> tuple[bool, list[str]]:
        """Whether the worker is now free, and its messages for the client."""
        deadline = time.monotonic() + ANSWERED_WITHIN
        while (message := await self._answers.get_message(timeout=CHECK_SECONDS)) is None:
            if time.monotonic() > deadline or self._worker not in await presence.workers(self._context.redis):
                raise LostError
        if message["type"] != "message":
            raise LostError
        kind, lines = message["data"][:1], [line.decode() for line in message["data"][1:].splitlines()]
        if kind == channels.REFUSED:
            raise BadInputError(Fault.model_validate_json(lines[0]).detail)
        if kind == channels.LEAVING:
            raise LostError
        if kind == channels.DONE:
            self.unanswered = None
        return kind == channels.DONE, lines

    async def close(self) -> None:
        answers, self._answers = self._answers, None
        if answers is not None:
            await asyncio.shield(answers.aclose())
            with suppress(RedisError):
                await self._publish(channels.END)

    async def _publish(self, message: bytes) -> None:
        await self._context.redis.publish(channels.frames(self.id), message)

    async def _check_room(self) -> None:
        """Streams are counted by their subscriptions, so a gateway that dies leaves no count behind."""
        redis = self._context.redis
        room = sum(offer.streams for offer in (await presence.workers(redis)).values())
        streams = [name.decode() for name in await redis.pubsub_channels(channels.answers("*"))]
        if len(streams) > room:
            raise UnavailableError(f"The workers have room for {room} streams, and all are taken. Try again later.")
        settings = self._context.settings
        share = room if settings.has_one_client else math.ceil(room * settings.client_share)
        if sum(name.startswith(channels.answers(f"{self._caller.client}:")) for name in streams) > share:
            raise UnavailableError(f"One client may have {share} streams at once. Close one of yours.")
