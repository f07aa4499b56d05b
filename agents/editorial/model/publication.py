"""A signed version as it stands on one of the team's sites."""

from datetime import datetime
from typing import Literal

from agents.editorial.model.edition import CitationStyle
from agents.editorial.model.value import Value


class Order(Value):
    """What someone asks to have published, and how. With no `live` or `at`, nothing goes live."""

    version: int | None = None
    destination: str | None = None
    live: bool = False
    at: datetime | None = None
    time_zone: str = "UTC"
    citations: CitationStyle | None = None


class Publication(Value):
    destination: str
    version: int
    url: str
    state: Literal["draft", "scheduled", "live", "pull_request"]
    goes_live_at: datetime | None = None
    remote_id: str
    """The destination's own name for the post or the pull request."""
    mark: str
    """Stands for what we left there, so that someone else's edit can be told."""
    citations: CitationStyle | None = None
    """The style that someone chose for it, which later versions keep."""
    missing_author: str = ""
    """The piece's author, if the post could not be put under that name."""
