"""The format of stored data, which each record names, and so does the store as a whole."""

from typing import Self

from redis.asyncio import Redis

from agents.editorial.model.value import Value
from agents.errors import SetupError
from bot.store.keys import key

FORMAT = 3
STAMP = key("format")
"""The key of the newest format written. A release raises it only when it works, so that one which
has only been started can be rolled back."""


class Record(Value):
    """The base class of the JSON records in Redis."""

    version: int = FORMAT

    @classmethod
    def read(cls, stored: str | bytes) -> Self:
        return cls.model_validate_json(stored)


class NewerFormatError(SetupError):
    """Stored data has a layout that this release does not know."""


async def refuse_newer_data(redis: Redis) -> None:
    """Raises NewerFormatError if a newer release has used the store. Nothing else checks this."""
    if (found := int(await redis.get(STAMP) or FORMAT)) > FORMAT:
        raise NewerFormatError(
            f"This data was stored in format {found} by a newer Copydesk, and this one reads "
            f"format {FORMAT}. Upgrade Copydesk. Nothing was changed."
        )
