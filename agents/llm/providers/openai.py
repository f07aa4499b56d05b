"""Any server that speaks OpenAI's chat-completions API."""

import json
from typing import Any

import openai
from google.adk.integrations.openai import OpenAILlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from openai.types.chat import ChatCompletion

from agents.errors import Setback, StepError
from agents.llm.providers.cut_prompt import was_cut
from agents.llm.providers.failures import provider_fault
from agents.llm.transport import Busy, JobAttempt
from agents.settings import OPENAI, ModelSettings

_REFUSED_KEYWORDS = {"default", "maxItems", "minimum", "maximum", "minLength", "maxLength"}
"""Azure refuses the first in a strict schema, and Claude the others."""


class OpenAiModels:
    def __init__(self, settings: ModelSettings) -> None:
        key = settings.openai_api_key
        self._client = _PortableClient(
            base_url=str(settings.openai_base_url),
            # The client insists on a key, even for a server that wants none.
            api_key=key.get_secret_value() if key else "none",
            max_retries=0,
            timeout=settings.copydesk_model_timeout,
        )
        self._max_tokens = settings.copydesk_model_max_tokens

    async def close(self) -> None:
        await self._client.close()

    async def send(self, request: LlmRequest, attempt: JobAttempt) -> LlmResponse:
        request.model = name = str(request.model).removeprefix(OPENAI)
        # Such servers may enforce the schema, but few show it to the model.
        request.append_instructions([f"The schema: {attempt.job.schema}"])
        request.config.response_schema = json.loads(attempt.job.schema, object_hook=_portable)
        most_tokens = min(self._max_tokens, attempt.job.most_tokens)
        llm = OpenAILlm(model=name, client=self._client, max_tokens=most_tokens)
        try:
            [response] = [response async for response in llm.generate_content_async(request)]
        except openai.APIStatusError as error:
            raise _fault(error) from error
        except openai.APIConnectionError as error:
            raise Busy from error
        except (ValueError, AttributeError) as error:  # The client passes on a body of any shape.
            raise StepError("refused") from error
        return response.model_copy(update={"model_version": name})


class _PortableClient(openai.AsyncOpenAI):
    """Fits ADK's request to servers other than OpenAI's, and reads the failures that ADK drops."""

    async def post(self, path: str, *, body: Any, **options: Any) -> Any:  # type: ignore[override]
        # Groq refuses `"tool_choice": null`.
        body = {name: value for name, value in body.items() if value is not None}
        try:
            answer = await super().post(path, body=body, **options)
        except openai.BadRequestError as error:
            cap = body.pop("max_tokens", None)
            # vLLM wants room for the whole cap. Given none, it uses the room that there is.
            no_room = getattr(_fault(error), "reason", "") == "too_long"
            if not cap or not (no_room or "max_completion_tokens" in error.message):
                raise
            if not no_room:  # A reasoning model, under a name that ADK does not know.
                body["max_completion_tokens"] = cap
            answer = await super().post(path, body=body, **options)
        _check(answer, body["messages"])
        return answer


def _check(answer: ChatCompletion, messages: list[dict[str, Any]]) -> None:
    """Raises the failure that a 200 may hide."""
    if error := getattr(answer, "error", None):
        code = error.get("code") if isinstance(error, dict) else None
        status = code if isinstance(code, int) else 502
        raise provider_fault(status, error) from ValueError(f"A 200 carried error {status}")
    if any(choice.message.refusal for choice in answer.choices or ()):
        answer.choices[0].finish_reason = "content_filter"
    # The instruction is left out, since a server may have it cached and not count it.
    if was_cut("\n".join(str(message.get("content")) for message in messages[1:]), answer.usage):
        raise StepError("prompt_cut") from ValueError("prompt_tokens is too low for the prompt")


def _portable(part: dict[str, Any]) -> dict[str, Any]:
    """A part of a schema without the keywords that some servers refuse. Field names are kept."""
    is_schema = isinstance(part.get("type"), str) or "anyOf" in part
    return {key: it for key, it in part.items() if not (is_schema and key in _REFUSED_KEYWORDS)}


def _fault(error: openai.APIStatusError) -> Busy | Setback:
    wait = error.response.headers.get("retry-after", "")
    return provider_fault(error.status_code, error.body, wait)
