"""The base of everything that is stored or passed between parts."""

import base64
import hashlib

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


def fingerprint(*texts: str, length: int = 26) -> str:
    """A name made of lower-case letters and digits that only these texts have."""
    digest = hashlib.sha256("\0".join(texts).encode(errors="replace")).digest()
    return base64.b32encode(digest).decode().lower()[:length]
