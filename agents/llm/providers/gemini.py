"""Gemini, by key or on Vertex. Google's client reads its own variables for the credentials."""

import re
from collections.abc import Collection

import aiohttp
import httpx
from google import genai
from google.adk.models import Gemini
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.auth import exceptions as auth
from google.genai import errors, types

from agents.errors import SetupError, StepError
from agents.llm.job import Role
from agents.llm.providers.failures import provider_fault
from agents.llm.transport import Busy, Completion, JobAttempt, NoKeyError
from agents.messages import DEFAULT_LANGUAGE, say
from agents.settings import ModelSettings

_TAKES_A_LEVEL = re.compile(r"gemini-([3-9]|[\w-]+-latest)")
"""Older models refuse a thinking level, and some of them our caps."""
_PROMPT_BLOCKS = {reason.value for reason in types.BlockedReason}


class GeminiModels:
    def __init__(self, roles: Collection[Role], settings: ModelSettings) -> None:
        # When Vertex is chosen by a variable, the client overlooks Vertex's own base address.
        address = settings.google_vertex_base_url if settings.on_vertex else None
        options = types.HttpOptions(
            base_url=str(address) if address else None,
            # Left unset, it retries a broken connection by itself, after up to ten seconds.
            retry_options=types.HttpRetryOptions(attempts=1),
        )
        try:
            self._client = genai.Client(vertexai=settings.on_vertex, http_options=options)
        except ValueError:
            problem = say(DEFAULT_LANGUAGE, "models.no_key", roles=", ".join(roles))
            raise NoKeyError(problem) from None
        except auth.GoogleAuthError:
            raise SetupError(say(DEFAULT_LANGUAGE, "models.no_vertex_login")) from None
        self._llm = Gemini(client=self._client)

    async def close(self) -> None:
        await self._client.aio.aclose()

    async def send(self, request: LlmRequest, attempt: JobAttempt) -> LlmResponse:
        response, so_far, listener = LlmResponse(), "", attempt.listener
        if _TAKES_A_LEVEL.search(str(request.model)):
            config, level = request.config, types.ThinkingLevel(attempt.job.thinking.upper())
            thinking = types.ThinkingConfig(thinking_level=level)
            config.thinking_config = config.thinking_config or thinking
            config.max_output_tokens = config.max_output_tokens or attempt.job.most_tokens
        try:
            async for response in self._llm.generate_content_async(request, stream=bool(listener)):
                if listener and response.partial:
                    listener(so_far := so_far + Completion.of(response).text)
        except errors.APIError as error:
            if error.code == 400 and "API key" in str(error.message):
                raise StepError("bad_key") from error
            if error.code == 404 and self._client.vertexai:
                raise StepError("vertex_location") from error
            raise provider_fault(error.code or 502, error.details, _retry_delay(error)) from error
        except (aiohttp.ClientError, httpx.TransportError, auth.TransportError) as error:
            raise Busy from error
        except auth.GoogleAuthError as error:
            raise StepError("bad_key") from error
        except ValueError as error:  # Not JSON, as when a proxy answers with a page.
            raise StepError("refused") from error
        if not response.finish_reason and response.error_code in _PROMPT_BLOCKS:
            # OTHER is a refusal when said of a prompt, and a passing fault when said of an answer.
            response.finish_reason = types.FinishReason.SAFETY
        return response.model_copy(update={"model_version": request.model})


def _retry_delay(error: errors.APIError) -> str:
    """The wait that Gemini asks for, which its own client ignores."""
    match error.details:
        case {"error": {"details": [*details]}}:
            for detail in details:
                if "retryDelay" in detail:
                    return str(detail["retryDelay"]).removesuffix("s")
    return ""
