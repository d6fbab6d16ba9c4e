"""Connections to Redis that fail at once, so that the caller can answer 503 or fail over."""

from typing import Any

import redis
import redis.asyncio
import redis.asyncio.retry
import redis.retry
from redis.backoff import NoBackoff

_SETTINGS: dict[str, Any] = {"socket_timeout": 4, "socket_connect_timeout": 2, "max_connections": 10_000}


def connect(url: str) -> Any:
    return redis.asyncio.Redis.from_url(url, retry=redis.asyncio.retry.Retry(NoBackoff(), 0), **_SETTINGS)


def connect_blocking(url: str) -> Any:
    return redis.Redis.from_url(url, retry=redis.retry.Retry(NoBackoff(), 0), socket_read_size=1 << 19, **_SETTINGS)
