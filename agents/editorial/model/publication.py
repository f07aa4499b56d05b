"""A signed version as it stands on one of the team's sites."""

from datetime import datetime
from typing import Literal

from agents.editorial.model.value import Value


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
