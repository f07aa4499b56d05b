"""What every kind of destination is set up with, and must be able to do."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import ClassVar, Literal, Self

from pydantic import AnyHttpUrl, ConfigDict, model_validator

from agents.contract import Publish
from agents.editorial.model.edition import CitationStyle
from agents.editorial.model.publication import Publication
from agents.editorial.model.value import Value
from bot.settings import is_loopback

Cause = Literal[
    "no_secret", "bad_secret", "not_allowed", "not_found", "taken", "unreachable", "other"
]


Announce = Callable[[str], Awaitable[None]]
"""Is given a name for what is about to be created. Raises if an earlier try may yet create it."""


async def unannounced(_: str) -> None:
    """For a publication that can have had no earlier try."""


class Refusal(Exception):
    """The destination did not take it. `detail` is its own account, which is shown as text."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause)
        self.cause, self.detail = cause, detail


class EditedThere(Exception):
    """Someone has changed what we left there, and nobody has agreed to overwrite it."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.url = url


class Destination(Value, ABC):
    """One entry of the destinations file. A kind adds its own fields."""

    model_config = ConfigDict(extra="forbid")
    KINDS: ClassVar[tuple[str, ...]]
    """The values of `kind` that this class serves."""

    kind: str
    url: AnyHttpUrl
    secret_env: str
    citations: CitationStyle = "links"
    allow_http: bool = False
    """The secret may cross a network unencrypted."""

    @model_validator(mode="after")
    def _keeps_its_secret(self) -> Self:
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.secret_env):
            raise ValueError("secret_env is a variable's name in capitals, never the secret itself")
        if self.url.username or self.url.password:
            raise ValueError("url must have no login in it")
        if self.url.scheme == "http" and not (is_loopback(self.url.host or "") or self.allow_http):
            raise ValueError("http:// would expose the secret. Use https://, or set allow_http")
        return self

    @property
    def secret(self) -> str:
        if not (secret := os.environ.get(self.secret_env)):
            raise Refusal("no_secret", self.secret_env)
        return secret

    @abstractmethod
    async def publish(self, job: Publish, announce: Announce = unannounced) -> Publication:
        """Makes or updates the piece's one post. Raises `Refusal` or `EditedThere`.

        An earlier try may have been cut off at any point, so it finds by `job.key` what is there.
        It calls `announce` before each request that would do harm if it arrived twice.
        """

    @abstractmethod
    async def check(self) -> str:
        """Tries the address, the secret and its rights without writing, and says what it found."""
