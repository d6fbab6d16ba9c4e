"""Which workers are there. A subscription shows a death at once, and a key that expires shows a frozen worker."""

from typing import Any

from pydantic import BaseModel

PREFIX = "kinelift:worker:"


class Offer(BaseModel):
    streams: int  # that it takes at once
    models: list[str]


async def workers(redis: Any) -> dict[str, Offer]:
    """By name."""
    names = await redis.pubsub_channels(f"{PREFIX}*")
    offers = await redis.mget(names) if names else []
    return {name.decode(): Offer.model_validate_json(offer) for name, offer in zip(names, offers, strict=True) if offer}


async def count(redis: Any, amounts: dict[str, float]) -> None:
    """Add to the counters that every gateway's `/metrics` shows. A name is `<family>:<label>`."""
    async with redis.pipeline(transaction=False) as pipeline:
        for name, amount in amounts.items():
            pipeline.hincrbyfloat("kinelift:metrics", name, amount)
        await pipeline.execute()


async def counted(redis: Any) -> dict[str, float]:
    return {name.decode(): float(value) for name, value in (await redis.hgetall("kinelift:metrics")).items()}
