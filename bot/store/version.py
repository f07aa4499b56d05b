"""The newest format that any release has written to this store."""

from redis.asyncio import Redis

from bot.store.keys import FORMAT, NewerFormatError, key

STAMP = key("format")
"""Raised by a release's first request or turn, so that one which had none can be rolled back."""


async def refuse_newer_data(redis: Redis) -> None:
    """The one check of the format. Records carry theirs only for the first release to read."""
    if (found := int(await redis.get(STAMP) or FORMAT)) > FORMAT:
        raise NewerFormatError(found)
