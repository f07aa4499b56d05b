"""Roles and reviewers on other machines, reached over A2A."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx
from a2a import types as a2a
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory, minimal_agent_card
from a2a.helpers import get_message_text, get_stream_response_text, new_text_message
from a2a.utils.errors import InternalError
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types
from pydantic import SecretStr, ValidationError
from yarl import URL

from agents.editorial.model.draft import Opinion
from agents.editorial.model.value import Value
from agents.errors import Setback, StepError
from agents.llm.transport import Busy, Completion, JobAttempt, Repair, failure_for, fault

LONGEST_OPINION = 6000
LONGEST_NAME = 80
POLL_SECONDS = 0.5
_UNFINISHED = (a2a.TaskState.TASK_STATE_SUBMITTED, a2a.TaskState.TASK_STATE_WORKING)
_PASSED_ON = ("bad_key", "blocked", "quota", "credit", "too_long", "prompt_cut", "vertex_location")
_BINDINGS = ["JSONRPC", "HTTP+JSON"]


class Order(Value):
    """The text of a request to a role."""

    job: str
    given: dict[str, Any]
    once: bool = False
    """The caller does the retrying and repairing, and wants a Completion or a Failure."""
    repair: Repair | None = None


class Failure(Value):
    failure: str
    retry_after: float = 0

    def error(self) -> Busy | Setback:
        if self.failure == "unavailable":
            return Busy(self.retry_after)
        return failure_for(self.failure if self.failure in _PASSED_ON else "refused")


class RemoteAgent:
    def __init__(self, address: str, token: SecretStr | None) -> None:
        self._address = address
        self._token = token
        # Models sets the deadline, and a call never waits for a free connection.
        self._http = httpx.AsyncClient(
            auth=self._sign, timeout=None, limits=httpx.Limits(max_connections=None)
        )
        self._clients = ClientFactory(
            ClientConfig(
                streaming=False, httpx_client=self._http, supported_protocol_bindings=_BINDINGS
            )
        )

    async def close(self) -> None:
        await self._http.aclose()

    async def send(self, request: LlmRequest, attempt: JobAttempt) -> LlmResponse:
        with _faults():
            # The input is read from the request, since a plugin may have changed it there.
            given = json.loads((request.contents[0].parts or [])[0].text or "")
            order = Order(job=attempt.job.name, given=given, once=True, repair=attempt.repair)
            card = minimal_agent_card(self._address, ["JSONRPC"])
            text = await self._exchange(card, order.model_dump_json())
        with suppress(ValidationError):
            failure = Failure.model_validate_json(text)
            raise failure.error() from RuntimeError(f"{self._address} has the cause in its log")
        # An agent that is not Copydesk may give the job's answer and nothing more.
        reply = Completion(text=text, finish_reason="STOP", model=self._address, tokens=0)
        with suppress(ValidationError):
            reply = Completion.model_validate_json(text)
        return LlmResponse(
            content=types.ModelContent(reply.text),
            finish_reason=reply.finish_reason,
            model_version=reply.model,
            usage_metadata={"total_token_count": reply.tokens},
        )

    async def opinion(self, draft: str) -> Opinion:
        with _faults():
            card = await A2ACardResolver(self._http, self._address).get_agent_card()
            text = (await self._exchange(card, draft)).strip()
        if not text:
            raise StepError("malformed")
        name = " ".join(card.name.split()) or self._address
        return Opinion(reviewer=_cut(name, LONGEST_NAME), text=_cut(text, LONGEST_OPINION))

    def _sign(self, request: httpx.Request) -> httpx.Request:
        # A card can name any address, and the token is for the one that the team gave.
        if self._token and URL(str(request.url)).origin() == URL(self._address).origin():
            request.headers["Authorization"] = f"Bearer {self._token.get_secret_value()}"
        return request

    async def _exchange(self, card: a2a.AgentCard, text: str) -> str:
        client = self._clients.create(card)
        request = a2a.SendMessageRequest(message=new_text_message(text, role=a2a.Role.ROLE_USER))
        [response] = [response async for response in client.send_message(request)]
        if not response.HasField("task"):
            return get_stream_response_text(response)
        task = response.task
        while task.status.state in _UNFINISHED:
            await asyncio.sleep(POLL_SECONDS)
            task.CopyFrom(await client.get_task(a2a.GetTaskRequest(id=task.id)))
        said = get_message_text(task.status.message)
        if task.status.state != a2a.TaskState.TASK_STATE_COMPLETED:
            state = a2a.TaskState.Name(task.status.state)
            raise StepError("refused") from RuntimeError(f"{state}: {_cut(said, 300)}")
        return get_stream_response_text(response) or said


@contextmanager
def _faults() -> Iterator[None]:
    try:
        yield
    except StepError:
        raise
    except Exception as error:
        # The SDK wraps the cause, and trips in several ways over a body that is not A2A.
        cause = error.__cause__
        if isinstance(cause, httpx.HTTPStatusError):
            response = cause.response
            raise fault(response.status_code, response.headers.get("retry-after", "")) from error
        if isinstance(cause, httpx.TransportError) or isinstance(error, InternalError):
            raise Busy from error
        raise StepError("refused") from error


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
