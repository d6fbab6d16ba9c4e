"""One JSON object a line, on standard error."""

import logging

from pythonjsonlogger.json import JsonFormatter

log = logging.getLogger("kinelift")


def configure(role: str) -> None:
    """Libraries log warnings only: their other lines quote URLs, which may hold keys."""
    handler = logging.StreamHandler()
    renamed = {"levelname": "level"}
    handler.setFormatter(
        JsonFormatter(
            "%(levelname)s %(message)s", rename_fields=renamed, static_fields={"role": role}, timestamp="time"
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    log.setLevel(logging.INFO)
