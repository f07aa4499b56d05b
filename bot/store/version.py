"""The newest format that any release has written to this store."""

from redis.asyncio import Redis

from bot.store.keys import FORMAT, NewerFormatError, key

STAMP = key("format")
"""Set at a release's first turn, so that one which has done no work can be rolled back."""


async def refuse_newer_data(redis: Redis) -> None:
    if (found := int(await redis.get(STAMP) or FORMAT)) > FORMAT:
        raise NewerFormatError(found)
