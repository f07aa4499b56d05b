"""The newest format that any release has written to this store."""

from redis.asyncio import Redis

from bot.store.keys import FORMAT, NewerFormatError, key

STAMP = key("format")
"""The key of that format. A release raises it only when it works, so it can be rolled back."""


async def refuse_newer_data(redis: Redis) -> None:
    """Raises NewerFormatError if a newer release has used the store. Nothing else checks this."""
    if (found := int(await redis.get(STAMP) or FORMAT)) > FORMAT:
        raise NewerFormatError(found)
