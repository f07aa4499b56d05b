"""The base of what lanes and posts store."""

from typing import Self

from agents.editorial.model.value import Value
from bot.store.keys import FORMAT


class Record(Value):
    version: int = FORMAT

    @classmethod
    def read(cls, stored: str | bytes) -> Self:
        return cls.model_validate_json(stored)
