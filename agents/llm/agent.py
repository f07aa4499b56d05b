"""Runs an attempt at a job as an ADK `LlmAgent`, which plugins, callbacks and traces can see."""

# pydantic's plugin trips over a name in the types of LlmAgent's fields.
# mypy: disable-error-code="name-defined"

import json
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from datetime import date

from google.adk import Context, Event, Runner
from google.adk.agents import LlmAgent, RunConfig
from google.adk.apps import App
from google.adk.models import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.plugins import BasePlugin
from google.adk.sessions import InMemorySessionService
from google.adk.workflow import BaseNode
from google.genai import types

from agents.llm.transport import Completion, JobAttempt

_NO_TOOLS = types.AutomaticFunctionCallingConfig(disable=True)

# ADK guesses an app's name from the folder of its root agent's class, and warns on every run.
logging.getLogger("google_adk.google.adk.runners").addFilter(
    lambda record: not str(record.msg).startswith("App name mismatch")
)


class WorkNode(BaseNode):
    """Runs a closure. ADK's `FunctionNode` would keep it, and all that it holds, in a cache."""

    work: Callable[[Context], Awaitable[None]]
    rerun_on_resume: bool = True

    async def _run_impl(self, *, ctx: Context, node_input: object) -> AsyncGenerator[None, None]:
        await self.work(ctx)
        yield None


class RoleModel(BaseLlm):
    """A role's model as ADK sees it. Chunks bypass ADK, where each would cost a millisecond."""

    send: Callable[[LlmRequest], Awaitable[LlmResponse]]

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        response = await self.send(llm_request)
        # Only text is passed on: ADK would answer a stray tool call by asking again.
        text = types.ModelContent(Completion.of(response).text)
        yield response.model_copy(update={"content": text, "partial": None})


class JobAgent(LlmAgent):
    """An agent that is shown only `prompt`, and hands its answer or failure to `report`."""

    prompt: list[types.Content]
    report: Callable[[LlmResponse | Exception], None]

    async def _run_impl(self, *, ctx: Context, node_input: object) -> AsyncGenerator[Event, None]:
        turn = ctx.get_invocation_context()
        # The prompt stays out of the session, and the session's history out of the prompt.
        # The budgets limit a turn, so ADK's own limit on calls is lifted.
        config = {"model_input_context": self.prompt, "max_llm_calls": 0}
        turn.run_config = (turn.run_config or RunConfig()).model_copy(update=config)
        turn.session = turn.session.model_copy(update={"events": []})
        turn.user_content, ctx.event_author = self.prompt[-1], self.name
        try:
            async with aclosing(self.run_async(turn)) as events:
                async for event in events:
                    if event.content or event.error_code:
                        self.report(event)
                        # The step cache stores the answer, so the session gets one line for it.
                        # With no text at all, `adk web` would hide the event and its trace.
                        line = f"({self.name}: {len(Completion.of(event).text):,} characters)"
                        event = event.model_copy(update={"content": types.ModelContent(line)})
                    yield event
        except Exception as failure:
            # ADK would log and store its text, and wait for ever if the store is what failed.
            self.report(failure)


async def run_agent(
    attempt: JobAttempt, model: RoleModel, node: Context | None, plugins: Sequence[BasePlugin]
) -> Completion:
    """The agent's answer. It runs under `node`, or else with `plugins` in a throwaway session."""
    results: list[LlmResponse | Exception] = [LlmResponse(error_code="HALTED_BY_PLUGIN")]
    prompt = _prompt(attempt)
    agent = JobAgent(
        name=attempt.job.name,
        model=model,
        static_instruction=attempt.job.prompt,
        input_schema=attempt.job.takes,
        output_schema=json.loads(attempt.job.schema),
        include_contents="none",
        generate_content_config=types.GenerateContentConfig(automatic_function_calling=_NO_TOOLS),
        prompt=prompt,
        report=results.append,
    )

    async def job(ctx: Context) -> None:
        await ctx.run_node(agent)

    if node:
        await job(node)
    else:
        root = WorkNode(name="job", work=job)
        app = App(name="copydesk", root_agent=root, plugins=list(plugins))
        runner = Runner(app=app, session_service=InMemorySessionService(), auto_create_session=True)
        async for _ in runner.run_async(user_id="team", session_id="aside", new_message=prompt[-1]):
            pass
    if isinstance(result := results[-1], Exception):
        raise result
    return Completion.of(result)


def _prompt(attempt: JobAttempt) -> list[types.Content]:
    texts = attempt.given.model_dump_json(), f"Today is {date.today()}."
    question = types.UserContent([types.Part(text=text) for text in texts])
    if not (repair := attempt.repair):
        return [question]
    again = f"That answer cannot be used: {repair.problem}. Give it again, in full."
    return [question, types.ModelContent(repair.answer or "(nothing)"), types.UserContent(again)]
