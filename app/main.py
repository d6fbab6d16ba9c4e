"""`kinelift gateway`."""

import asyncio
import gc
import sys

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from kinelift.app import application
from kinelift.service import logs
from kinelift.settings import Settings


def run(settings: Settings) -> None:
    settings.check_exposure()
    logs.configure("gateway")
    sys.setswitchinterval(0.0005)  # so that an export's thread holds up no live frame
    app = application.create(settings)
    gc.freeze()
    logs.log.info("Gateway started", extra={"host": settings.host, "port": settings.port})
    uvicorn.run(
        app,
        host=settings.host,
        port=settings.port,
        http=_impatient(settings.idle_seconds),
        ws_max_size=settings.max_stream_frame,
        ws_per_message_deflate=False,  # it costs 2 ms for each JPEG, and saves nothing
        timeout_graceful_shutdown=round(settings.drain_seconds),
        log_config=None,
        access_log=False,
        server_header=False,
    )


def _impatient(seconds: float) -> type[asyncio.Protocol]:
    class Protocol(HttpToolsProtocol):
        """Drops a client that does not finish its headers, or stops reading. uvicorn would wait for ever."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._check(None)

        def connection_lost(self, exc: Exception | None) -> None:
            self._timer.cancel()
            super().connection_lost(exc)

        def resume_writing(self) -> None:
            self._timer.cancel()
            self._check(None)
            super().resume_writing()

        def _check(self, before: object) -> None:
            waiting = self.cycle is None or self.cycle.response_complete or self.flow.write_paused
            now = (id(self.cycle), self.transport.get_write_buffer_size()) if waiting else None
            if self.transport.get_protocol() is not self:  # it became a WebSocket
                return
            if now is not None and now == before:
                self.transport.abort()
            self._timer = self.loop.call_later(seconds, self._check, now)

    return Protocol
