"""What every way of reaching a model has in common: one attempt, and how it can end."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from agents.editorial.model.value import Value
from agents.errors import SetupError, StepError
from agents.llm.job import Job

Listener = Callable[[str], None]
"""Is told the answer so far, as it grows. A transport that cannot stream tells it nothing."""


class Repair(Value):
    """An answer that could not be used, and why."""

    answer: str
    problem: str


class Completion(Value):
    """An answer as it came, before anything is checked."""

    text: str
    finish_reason: str | None
    model: str
    tokens: int


class Busy(Exception):
    """A fault that may pass."""

    def __init__(self, retry_after: float = 0) -> None:
        self.retry_after = retry_after


class NoKeyError(SetupError):
    """Each command adds its own way to do without a key."""


class Transport(Protocol):
    async def attempt(
        self, job: Job[Any, Any], given: Value, repair: Repair | None, listener: Listener | None
    ) -> Completion:
        """Asks once. Raises Busy, or a StepError if asking again cannot help."""

    async def close(self) -> None: ...


def fault(status: int, retry_after: str = "") -> Busy | StepError:
    """What an HTTP error means for a step."""
    if status in (408, 429) or status >= 500:
        with suppress(ValueError):
            return Busy(float(retry_after))
        return Busy()
    return StepError("bad_key" if status in (401, 403) else "refused")
