"""The base of everything that is stored or passed between parts."""

import base64
import hashlib
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict
from pydantic_core import core_schema


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


V = TypeVar("V", bound=Value)


class Ref(str, Generic[V]):
    """The name of an artifact that holds a `V`. It is stored as a plain string."""

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())


def fingerprint(*texts: str, length: int = 26) -> str:
    """A name made of lower-case letters and digits that only these texts have."""
    digest = hashlib.sha256("\0".join(texts).encode(errors="replace")).digest()
    # Encoding is slow, and later bytes do not change the first `length` letters.
    return base64.b32encode(digest[:length]).decode().lower()[:length]
