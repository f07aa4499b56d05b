"""The base of what lanes and posts store."""

from typing import Self

from pydantic_core import from_json

from agents.editorial.model.value import Value
from bot.store.keys import FORMAT, NewerFormatError


class Record(Value):
    version: int = FORMAT

    @classmethod
    def read(cls, stored: str | bytes) -> Self:
        fields = from_json(stored)
        if fields["version"] > FORMAT:
            raise NewerFormatError(fields["version"])
        return cls.model_validate(fields)
