"""The base class of the JSON records in Redis, each of which names its format."""

from typing import Self

from agents.editorial.model.value import Value
from bot.store.keys import FORMAT


class Record(Value):
    version: int = FORMAT

    @classmethod
    def read(cls, stored: str | bytes) -> Self:
        return cls.model_validate_json(stored)
