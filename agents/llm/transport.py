"""What every way of reaching a model has in common: one request, and how it can end."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse

from agents.editorial.model.value import Value
from agents.errors import OverBudget, Setback, SetupError, StepError
from agents.llm.job import Job

Listener = Callable[[str], None]
"""A callback for the answer so far, as it grows. A transport that cannot stream never calls it."""


class Repair(Value):
    """An answer that could not be used, and why."""

    answer: str
    problem: str


@dataclass(frozen=True)
class JobAttempt:
    """One request for a job's answer."""

    job: Job[Any, Any]
    given: Value
    repair: Repair | None = None
    listener: Listener | None = None


class Completion(Value):
    """An answer as it came, before anything is checked."""

    text: str
    finish_reason: str | None
    model: str
    tokens: int

    @classmethod
    def of(cls, response: LlmResponse) -> "Completion":
        parts = response.content.parts if response.content else None
        usage, model = response.usage_metadata, response.model_version
        # A blocked prompt has only an error code, and a plugin's own answer not even a model.
        ending = response.finish_reason or response.error_code or (None if model else "STOP")
        return cls(
            text="".join(part.text for part in parts or () if part.text and not part.thought),
            finish_reason=ending,
            model=model or "a plugin",
            tokens=(usage.total_token_count if usage else None) or 0,
        )


class Busy(Exception):
    """A fault that may pass."""

    def __init__(self, retry_after: float = 0) -> None:
        self.retry_after = retry_after


class NoKeyError(SetupError):
    """A model's key is missing. Each command adds its own way to do without one."""


class Transport(Protocol):
    async def send(self, request: LlmRequest, attempt: JobAttempt) -> LlmResponse:
        """The whole answer, with the name to count its cost under as `model_version`.

        Raises Busy, or a Setback if asking again cannot help.
        """

    async def close(self) -> None: ...


def failure_for(reason: str) -> Setback:
    """A spent quota or credit ends the turn, since each further step would fail too."""
    return OverBudget(reason) if reason in ("quota", "credit") else StepError(reason)


def fault(status: int, retry_after: str = "") -> Busy | StepError:
    """What an HTTP error means for a step."""
    if status in (408, 429) or status >= 500:
        with suppress(ValueError):
            return Busy(float(retry_after))
        return Busy()
    return StepError("bad_key" if status in (401, 403) else "refused")
