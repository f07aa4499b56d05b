"""Any server that speaks OpenAI's chat-completions API."""

from collections.abc import Mapping
from typing import Any

import openai
from google.adk.integrations.openai import OpenAILlm

from agents.editorial.model.value import Value
from agents.errors import StepError
from agents.llm.job import Job, Role
from agents.llm.providers.prompting import prompt
from agents.llm.transport import Busy, Completion, Listener, Repair, fault
from agents.settings import OPENAI, ModelSettings


class OpenAiModels:
    def __init__(self, names: Mapping[Role, str], settings: ModelSettings) -> None:
        key = settings.openai_api_key
        self._client = openai.AsyncOpenAI(
            base_url=str(settings.openai_base_url),
            # The client insists on a key, even for a server that wants none.
            api_key=key.get_secret_value() if key else "none",
            max_retries=0,
            timeout=settings.copydesk_model_timeout,
        )
        self._llms = {
            role: OpenAILlm(
                model=name.removeprefix(OPENAI),
                client=self._client,
                max_tokens=settings.copydesk_model_max_tokens,
            )
            for role, name in names.items()
        }

    async def close(self) -> None:
        await self._client.close()

    async def attempt(
        self, job: Job[Any, Any], given: Value, repair: Repair | None, listener: Listener | None
    ) -> Completion:
        # Such servers may enforce the schema, but few show it to the model.
        schema = f"\nThe schema: {job.schema}"
        try:
            return await prompt(self._llms[job.role], job, given, repair, schema)
        except openai.APIStatusError as error:
            raise fault(error.status_code, error.response.headers.get("retry-after", "")) from error
        except openai.APIConnectionError as error:
            raise Busy from error
        except (ValueError, AttributeError) as error:  # The client passes on a body of any shape.
            raise StepError("refused") from error
