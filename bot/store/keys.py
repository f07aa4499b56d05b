"""The names that data is stored under."""

from typing import NamedTuple
from urllib.parse import quote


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
