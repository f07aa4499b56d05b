"""Runs one model step: the request, its retries, and the checks on what comes back."""

import asyncio
import logging
from datetime import date

import aiohttp
import httpx
import tenacity
from google import genai
from google.adk.models import BaseLlm, Gemini
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import errors, types
from pydantic import ValidationError

from agents.errors import SetupError, StepError
from agents.llm.jobs import In, Job, Out, Role
from agents.settings import FlowSettings

log = logging.getLogger(__name__)

ATTEMPTS = 6
LONGEST_WAIT_SECONDS = 120
_backoff = tenacity.wait_exponential_jitter(initial=0.5, max=30, jitter=0.5)


class Busy(Exception):
    """A fault that may pass."""

    def __init__(self, retry_after: float = 0) -> None:
        self.retry_after = retry_after


class Models:
    def __init__(self, settings: FlowSettings) -> None:
        try:
            self._client = genai.Client()
        except ValueError:
            raise SetupError(
                "GOOGLE_API_KEY is not set. Create a key at aistudio.google.com/apikey. "
                "To try Copydesk without one, use `copydesk write --sandbox`."
            ) from None
        self._timeout = settings.copydesk_model_timeout
        self._llms: dict[Role, BaseLlm] = {
            role: Gemini(model=settings.model_for(role), client=self._client) for role in Role
        }

    async def close(self) -> None:
        await self._client.aio.aclose()

    async def run(self, job: Job[In, Out], given: In) -> Out:
        today = f"Today is {date.today().isoformat()}."
        contents: list[types.Content] = [types.UserContent([given.model_dump_json(), today])]
        for _ in ("first answer", "repair"):
            text = await self._complete(job, contents)
            try:
                answer = job.gives.model_validate_json(text)
            except ValidationError as error:
                problem = error.json(include_input=False, include_url=False)
            else:
                if job.usable(given, answer):
                    return answer
                problem = "it is empty"
            contents += [
                types.ModelContent(text or "(nothing)"),
                types.UserContent(
                    f"That answer cannot be used: {problem}. Give it again, in full."
                ),
            ]
        raise StepError("malformed")

    async def _complete(self, job: Job[In, Out], contents: list[types.Content]) -> str:
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(Busy),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_wait,
            reraise=True,
        )
        try:
            response: LlmResponse = await retrying(self._request, job, contents)
        except Busy as busy:
            raise StepError("unavailable") from busy.__cause__
        # A cut-off or blocked answer raises nothing by itself.
        if response.finish_reason == types.FinishReason.MAX_TOKENS:
            raise StepError("cut_off")
        if response.finish_reason != types.FinishReason.STOP:
            raise StepError(
                "blocked" if response.finish_reason or response.error_code else "cut_off"
            )
        parts = response.content.parts if response.content else None
        return "".join(part.text for part in parts or () if part.text and not part.thought)

    async def _request(self, job: Job[In, Out], contents: list[types.Content]) -> LlmResponse:
        llm = self._llms[job.role]
        request = LlmRequest(
            model=llm.model,
            contents=list(contents),
            config=types.GenerateContentConfig(
                system_instruction=job.prompt,
                response_mime_type="application/json",
                response_schema=job.gives,
                automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
            ),
        )
        try:
            async with asyncio.timeout(self._timeout):
                return [response async for response in llm.generate_content_async(request)][-1]
        except errors.APIError as error:
            if error.code in (408, 429) or error.code >= 500:
                raise Busy(_retry_delay(error)) from error
            no_entry = error.code in (401, 403) or "API key" in str(error.message)
            raise StepError("bad_key" if no_entry else "refused") from error
        except ValueError as error:  # Not JSON, as when a proxy answers with a page.
            raise StepError("refused") from error
        except (TimeoutError, aiohttp.ClientError, httpx.TransportError) as error:
            raise Busy from error


def _retry_delay(error: errors.APIError) -> float:
    """The wait that Gemini asks for, which its own client ignores."""
    match error.details:
        case {"error": {"details": [*details]}}:
            for detail in details:
                if "retryDelay" in detail:
                    return float(detail["retryDelay"].removesuffix("s"))
    return 0


def _wait(state: tenacity.RetryCallState) -> float:
    busy = state.outcome.exception() if state.outcome else None
    asked = busy.retry_after if isinstance(busy, Busy) else 0
    if asked > LONGEST_WAIT_SECONDS:
        raise StepError("unavailable") from busy
    return max(asked, _backoff(state))
