"""Puts a job to one of ADK's models."""

import json
from datetime import date
from typing import Any

from google.adk.models import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types

from agents.editorial.model.value import Value
from agents.llm.job import Job
from agents.llm.transport import Completion, Listener, Repair


async def prompt(
    llm: BaseLlm,
    job: Job[Any, Any],
    given: Value,
    repair: Repair | None,
    postscript: str = "",
    listener: Listener | None = None,
) -> Completion:
    today = f"Today is {date.today().isoformat()}."
    contents: list[types.Content] = [types.UserContent([given.model_dump_json(), today])]
    if repair:
        again = f"That answer cannot be used: {repair.problem}. Give it again, in full."
        contents += [types.ModelContent(repair.answer or "(nothing)"), types.UserContent(again)]
    request = LlmRequest(
        model=llm.model,
        contents=contents,
        config=types.GenerateContentConfig(
            system_instruction=job.prompt + postscript,
            response_mime_type="application/json",
            response_schema=json.loads(job.schema),
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        ),
    )
    response, so_far = LlmResponse(), ""
    async for response in llm.generate_content_async(request, stream=listener is not None):
        if listener and response.partial:
            listener(so_far := so_far + _text(response))
    usage = response.usage_metadata
    return Completion(
        text=_text(response),
        # A prompt that was blocked has only an error code.
        finish_reason=response.finish_reason or response.error_code,
        model=llm.model,
        tokens=(usage.total_token_count if usage else None) or 0,
    )


def _text(response: LlmResponse) -> str:
    parts = response.content.parts if response.content else None
    return "".join(part.text for part in parts or () if part.text and not part.thought)
