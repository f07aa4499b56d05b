"""Any server that speaks OpenAI's chat-completions API."""

import openai
from google.adk.integrations.openai import OpenAILlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse

from agents.errors import StepError
from agents.llm.transport import Busy, JobAttempt, fault
from agents.settings import OPENAI, ModelSettings


class OpenAiModels:
    def __init__(self, settings: ModelSettings) -> None:
        key = settings.openai_api_key
        self._client = openai.AsyncOpenAI(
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
        llm = OpenAILlm(model=name, client=self._client, max_tokens=self._max_tokens)
        try:
            [response] = [response async for response in llm.generate_content_async(request)]
        except openai.APIStatusError as error:
            raise fault(error.status_code, error.response.headers.get("retry-after", "")) from error
        except openai.APIConnectionError as error:
            raise Busy from error
        except (ValueError, AttributeError) as error:  # The client passes on a body of any shape.
            raise StepError("refused") from error
        return response.model_copy(update={"model_version": name})
