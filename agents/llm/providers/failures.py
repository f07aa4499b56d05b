"""What a provider's error means, where its status alone does not say."""

import re

from agents.errors import Setback
from agents.llm.transport import Busy, failure_for, fault

_REASONS = (
    (402, "", "credit"),
    (429, "insufficient_quota|credits are depleted", "credit"),
    # Gemini may still ask for a retry in a few seconds.
    (429, "PerDay", "quota"),
    (400, "context[ _](length|size|window)|input token count|prompt is too long", "too_long"),
    (400, "content_filter", "blocked"),
)


def provider_fault(status: int, body: object, retry_after: str = "") -> Busy | Setback:
    for known, words, reason in _REASONS:
        if status == known and re.search(words, str(body)):
            return failure_for(reason)
    return fault(status, retry_after)
