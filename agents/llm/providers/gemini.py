"""Gemini, by key or on Vertex. Google's client reads its own variables to tell which."""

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
from agents.llm.transport import Busy, Completion, JobAttempt, NoKeyError, fault
from agents.messages import DEFAULT_LANGUAGE, say
from agents.settings import ModelSettings


class GeminiModels:
    def __init__(self, roles: Collection[Role], settings: ModelSettings) -> None:
        # When Vertex is chosen by a variable, the client overlooks Vertex's own base address.
        address = settings.google_vertex_base_url if settings.google_genai_use_vertexai else None
        options = types.HttpOptions(
            base_url=str(address) if address else None,
            # Left unset, it retries a broken connection by itself, after up to ten seconds.
            retry_options=types.HttpRetryOptions(attempts=1),
        )
        try:
            self._client = genai.Client(http_options=options)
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
        try:
            async for response in self._llm.generate_content_async(request, stream=bool(listener)):
                if listener and response.partial:
                    listener(so_far := so_far + Completion.of(response).text)
        except errors.APIError as error:
            if error.code == 400 and "API key" in str(error.message):
                raise StepError("bad_key") from error
            raise fault(error.code, _retry_delay(error)) from error
        except (aiohttp.ClientError, httpx.TransportError, auth.TransportError) as error:
            raise Busy from error
        except auth.GoogleAuthError as error:
            raise StepError("bad_key") from error
        except ValueError as error:  # Not JSON, as when a proxy answers with a page.
            raise StepError("refused") from error
        return response.model_copy(update={"model_version": request.model})


def _retry_delay(error: errors.APIError) -> str:
    """The wait that Gemini asks for, which its own client ignores."""
    match error.details:
        case {"error": {"details": [*details]}}:
            for detail in details:
                if "retryDelay" in detail:
                    return str(detail["retryDelay"]).removesuffix("s")
    return ""
