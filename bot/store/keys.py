"""The names that data is stored under, and the version of its layout."""

from typing import NamedTuple
from urllib.parse import quote

from agents.errors import SetupError

FORMAT = 2


class NewerFormatError(SetupError):
    """Stored data has a layout that this release does not know."""

    def __init__(self, found: int) -> None:
        super().__init__(
            f"This data was stored in format {found} by a newer Copydesk, and this one reads "
            f"format {FORMAT}. Upgrade Copydesk. Nothing was changed."
        )


class ThreadKey(NamedTuple):
    """A key that holds a thread's data. Each store lists its own in `keys_of`, for `forget`."""

    kind: str
    """The message under `forget` that describes the data to an operator."""
    name: str
    member: str | None = None
    """The thread's field or member, if the key is shared with other threads."""


def key(*parts: str) -> str:
    """The Redis key for these parts. No two tuples of parts share one."""
    escaped = (quote(part, safe="", errors="surrogatepass") for part in parts)
    return ":".join(("copydesk", *escaped))
