"""Gemini, by key or on Vertex. Google's client reads its own variables to tell which."""

from collections.abc import Mapping
from typing import Any

import aiohttp
import httpx
from google import genai
from google.adk.models import Gemini
from google.auth import exceptions as auth
from google.genai import errors, types

from agents.editorial.model.value import Value
from agents.errors import SetupError, StepError
from agents.llm.job import Job, Role
from agents.llm.providers.prompting import prompt
from agents.llm.transport import Busy, Completion, Listener, NoKeyError, Repair, fault
from agents.messages import DEFAULT_LANGUAGE, say
from agents.settings import ModelSettings


class GeminiModels:
    def __init__(self, names: Mapping[Role, str], settings: ModelSettings) -> None:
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
            problem = say(DEFAULT_LANGUAGE, "models.no_key", roles=", ".join(names))
            raise NoKeyError(problem) from None
        except auth.GoogleAuthError:
            raise SetupError(say(DEFAULT_LANGUAGE, "models.no_vertex_login")) from None
        self._llms = {role: Gemini(model=name, client=self._client) for role, name in names.items()}

    async def close(self) -> None:
        await self._client.aio.aclose()

    async def attempt(
        self, job: Job[Any, Any], given: Value, repair: Repair | None, listener: Listener | None
    ) -> Completion:
        try:
            return await prompt(self._llms[job.role], job, given, repair, listener=listener)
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


def _retry_delay(error: errors.APIError) -> str:
    """The wait that Gemini asks for, which its own client ignores."""
    match error.details:
        case {"error": {"details": [*details]}}:
            for detail in details:
                if "retryDelay" in detail:
                    return str(detail["retryDelay"]).removesuffix("s")
    return ""
