"""Runs one model step: the request, its retries, and the checks on what comes back."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import tenacity
from google.adk import Context
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.plugins import BasePlugin
from pydantic import ValidationError

from agents.editorial.model.draft import Opinion
from agents.editorial.model.value import Value
from agents.errors import Setback, StepError
from agents.llm.agent import RoleModel, run_agent
from agents.llm.job import In, Job, Out, Role
from agents.llm.slots import Caller, HoldSlot, Slots
from agents.llm.transport import Busy, Completion, JobAttempt, Listener, Repair, Transport
from agents.settings import OPENAI, ModelSettings

if TYPE_CHECKING:
    from agents.llm.a2a.client import RemoteAgent

T = TypeVar("T")
Spent = Callable[[str, int], None]
"""A callback for the model and tokens of each answer, usable or not, and of a cancelled call."""
Admit = Callable[[JobAttempt, HoldSlot], AbstractAsyncContextManager[object]]
"""Holds a slot around each request, retries and repairs too. It may wait or refuse."""

log = logging.getLogger(__name__)

ATTEMPTS = 6
BROKEN_ANSWERS = 3
LONGEST_WAIT_SECONDS = 120
_QUOTED_RUN = 12
_backoff = tenacity.wait_exponential_jitter(initial=0.5, max=30, jitter=0.5)
_REFUSALS = (
    *("SAFETY", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR", "ESCALATION"),
    *("PUP_LIMITED_DISABLED", "HALTED_BY_PLUGIN"),
)
"""Endings that asking again would repeat. Others, such as RECITATION, often pass."""
_FENCE = re.compile(r"```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)


class Models:
    def __init__(
        self,
        settings: ModelSettings,
        roles: Collection[Role] = tuple(Role),
        plugins: Sequence[BasePlugin] = (),
    ) -> None:
        """Sets up only `roles`. `plugins` are for calls outside a turn, which has its runner's."""
        self._settings, self._plugins = settings, plugins
        self.slots = Slots(settings.copydesk_model_slots)
        self._transports = _transports(settings, roles)
        self.outside_reviewers = {it: _remote(settings, it) for it in settings.outside_reviewers}

    def identity(self, role: Role) -> str:
        """The model or the remote agent that plays a role."""
        return self._settings.address_for(role) or self._settings.model_for(role)

    async def close(self) -> None:
        for transport in {*self._transports.values(), *self.outside_reviewers.values()}:
            await transport.close()

    async def run(
        self,
        job: Job[In, Out],
        given: In,
        *,
        node: Context | None = None,
        caller: Caller | None = None,
        listener: Listener | None = None,
        spent: Spent = lambda model, tokens: None,
        admit: Admit = lambda attempt, hold_slot: hold_slot(),
    ) -> Out:
        """The job's checked answer. `node` is the running stage, if this is part of a turn."""
        repair = None
        for _ in ("first answer", "repair"):
            attempt = JobAttempt(job, given, repair, listener)
            for _ in range(BROKEN_ANSWERS):
                reply = await _retried(partial(self.attempt, attempt, node, caller, spent, admit))
                if reply.finish_reason in ("STOP", "MAX_TOKENS", *_REFUSALS):
                    break
            text = finished(reply)
            try:
                answer = job.gives.model_validate_json(text)
            except ValidationError as error:
                problem = error.json(include_input=False, include_url=False)
            else:
                if job.usable(given, answer):
                    return answer
                problem = "it is empty, or its numbers do not match those of the input"
            repair = Repair(answer=text, problem=problem)
        raise StepError("malformed") from ValueError(f"{job.name} by {reply.model}: {problem:.300}")

    async def attempt(
        self,
        attempt: JobAttempt,
        node: Context | None = None,
        caller: Caller | None = None,
        spent: Spent = lambda model, tokens: None,
        admit: Admit = lambda attempt, hold_slot: hold_slot(),
    ) -> Completion:
        """One request with no retry, which is all that a server does for a calling Copydesk."""
        send = partial(self._send, attempt, spent)
        model = RoleModel(model=self.identity(attempt.job.role), send=send)
        async with admit(attempt, partial(self.slots.hold, caller or Caller())):
            return await run_agent(attempt, model, node, self._plugins)

    async def opinion(self, address: str, draft_text: str) -> Opinion:
        """What one of the `outside_reviewers` says of a draft."""
        reviewer = self.outside_reviewers[address]
        return await _retried(lambda: self._in_time(reviewer.opinion(draft_text)))

    async def _send(self, attempt: JobAttempt, spent: Spent, request: LlmRequest) -> LlmResponse:
        job, given = attempt.job, attempt.given
        try:
            response = await self._in_time(self._transports[job.role].send(request, attempt))
        except asyncio.CancelledError:
            spent(self._settings.model_for(job.role), job.tokens_to_read(given))
            raise
        except (Setback, Busy) as failure:
            if said := _providers_words(failure.__cause__, given):
                log.warning("The model's provider said: %s", said)
            raise
        reply = Completion.of(response)
        spent(reply.model, reply.tokens)
        return response

    async def _in_time(self, call: Awaitable[T]) -> T:
        seconds = self._settings.copydesk_model_timeout
        try:
            async with asyncio.timeout(seconds):
                return await call
        except TimeoutError as error:
            error.args = (f"COPYDESK_MODEL_TIMEOUT ({seconds:g} s) ran out",)
            raise Busy from error


def _transports(settings: ModelSettings, roles: Collection[Role]) -> dict[Role, Transport]:
    """Each client is imported only if a role uses it, since each is slow to load."""
    addresses = {role: address for role in roles if (address := settings.address_for(role))}
    local = [role for role in roles if role not in addresses]
    on_openai = [role for role in local if settings.model_for(role).startswith(OPENAI)]
    on_gemini = [role for role in local if role not in on_openai]
    transports: dict[Role, Transport] = {}
    if on_gemini:
        from agents.llm.providers.gemini import GeminiModels

        transports |= dict.fromkeys(on_gemini, GeminiModels(on_gemini, settings))
    if on_openai:
        from agents.llm.providers.openai import OpenAiModels

        transports |= dict.fromkeys(on_openai, OpenAiModels(settings))
    return transports | {role: _remote(settings, address) for role, address in addresses.items()}


def _remote(settings: ModelSettings, address: str) -> "RemoteAgent":
    from agents.llm.a2a.client import RemoteAgent

    return RemoteAgent(address, settings.token_for(address))


def _providers_words(error: BaseException | None, given: Value) -> str:
    """The provider's reason for a refusal, up to where it starts to quote the request."""
    said, sent = str(getattr(error, "message", None) or "")[:300], given.model_dump_json()
    run = _QUOTED_RUN
    quotes = (start for start in range(len(said) - run + 1) if said[start : start + run] in sent)
    return said[: next(quotes, None)]


def finished(reply: Completion) -> str:
    """The answer's JSON. Raises if it was cut off or blocked, which no client does by itself."""
    if reply.finish_reason != "STOP":
        reason = "blocked" if reply.finish_reason in _REFUSALS else "cut_off"
        raise StepError(reason) from ValueError(f"{reply.model} ended with {reply.finish_reason}")
    fenced = _FENCE.fullmatch(reply.text.strip())
    return fenced[1] if fenced else reply.text


async def _retried(call: Callable[[], Awaitable[T]]) -> T:
    try:
        async for attempt in tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(Busy),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_wait,
            reraise=True,
        ):
            with attempt:
                result = await call()
    except Busy as busy:
        raise StepError("unavailable") from busy.__cause__
    return result


def _wait(state: tenacity.RetryCallState) -> float:
    busy = state.outcome.exception() if state.outcome else None
    asked = busy.retry_after if isinstance(busy, Busy) else 0
    if asked > LONGEST_WAIT_SECONDS:
        raise StepError("unavailable") from busy
    return max(asked, _backoff(state))
