"""Each model call is the run of an ADK agent, which plugins see and can change."""

import asyncio

import pytest
from google.adk.artifacts import InMemoryArtifactService
from google.adk.models.llm_response import LlmResponse
from google.adk.plugins import BasePlugin
from google.adk.sessions import InMemorySessionService
from google.genai import types

from agents.llm.jobs.planner.plan import PLAN
from agents.llm.jobs.registry import JOBS
from agents.runtime.runner import FlowRunner
from agents.settings import FlowSettings
from bot.sandbox.model import Fault
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import TOPIC, Conversation, until
from tests.agents.llm.roles import GIVEN


class Witness(BasePlugin):
    def __init__(self):
        super().__init__("witness")
        self.agents, self.prompts, self.answers, self.errors = [], [], [], []

    async def before_agent_callback(self, *, agent, callback_context):
        self.agents.append(agent.name)

    async def before_model_callback(self, *, callback_context, llm_request):
        texts = [part.text for content in llm_request.contents for part in content.parts]
        self.prompts.append("\n".join([llm_request.config.system_instruction, *texts]))

    async def after_model_callback(self, *, callback_context, llm_response):
        self.answers.append(llm_response.content.parts[0].text)

    async def on_model_error_callback(self, *, callback_context, llm_request, error):
        self.errors.append(error)


@pytest.fixture
def thread_with(model, stack):
    async def thread_with(*plugins, sessions=None):
        stores = sessions or InMemorySessionService(), InMemoryArtifactService()
        settings = FlowSettings.load(copydesk_library=SAMPLE_PAGES)
        runner = FlowRunner.open(settings, *stores, plugins=plugins)
        return Conversation(await stack.enter_async_context(runner), *stores)

    return thread_with


async def test_a_plugin_sees_every_call_from_topic_to_draft(thread_with, model):
    witness = Witness()

    await (await thread_with(witness)).reach_draft()

    assert {"plan", "research", "write", "judge"} <= set(witness.agents)
    assert sorted(witness.agents) == sorted(call.job for call in model.calls)
    assert sorted(witness.prompts) == sorted(call.prompt for call in model.calls)
    assert sorted(witness.answers) == sorted(call.reply for call in model.calls)


async def test_a_model_is_sent_its_job_its_input_and_the_date_and_nothing_more(thread_with, model):
    prompts = {job.name: job.prompt for job in JOBS}

    await (await thread_with()).reach_draft()

    for call in model.calls:
        sent, today = call.prompt.rsplit("\n", 1)
        assert sent == f"{prompts[call.job]}\n{call.given.model_dump_json()}"
        assert today.startswith("Today is")


async def test_a_plugin_sees_the_calls_that_are_made_ahead(thread_with, model):
    witness = Witness()
    thread = await thread_with(witness)
    request = thread.request(TOPIC, addressed=True)
    outcome = await thread.runner.take_turn(thread.id, request, thread.controls())

    await thread.runner.write_ahead(thread.id, request, outcome)
    await thread.runner.ahead.running(thread.id)

    assert model.calls_to("write")
    assert sorted(witness.answers) == sorted(call.reply for call in model.calls)


async def test_the_session_keeps_each_calls_usage_but_no_prompt_or_answer(thread_with, model):
    thread = await thread_with()

    await thread.reach_draft()

    [listed] = (await thread.sessions.list_sessions(app_name="copydesk")).sessions
    session = await thread.sessions.get_session(
        app_name="copydesk", user_id=listed.user_id, session_id=listed.id
    )
    calls = [event for event in session.events if event.usage_metadata]
    assert sorted((event.author, event.usage_metadata.total_token_count) for event in calls) == (
        sorted((call.job, call.usage["totalTokenCount"]) for call in model.calls)
    )
    assert max(len(event.model_dump_json(exclude_none=True)) for event in calls) < 800
    assert "# Job:" not in session.model_dump_json()


async def test_a_plugin_sees_retries_and_repairs_wherever_the_model_is(reach, model):
    witness = Witness()
    model.script("plan", Fault(503))
    model.script("plan", "Certainly!")

    await (await reach(plugins=[witness])).run(PLAN, GIVEN)

    assert (len(witness.prompts), len(witness.errors)) == (3, 1)
    assert "Certainly!\nThat answer cannot be used" in witness.prompts[2]
    assert witness.answers == [call.reply for call in model.calls[1:]]


async def test_a_plugin_can_change_what_is_sent_wherever_the_model_is(reach, model):
    class Censor(BasePlugin):
        async def before_model_callback(self, *, callback_context, llm_request):
            part = llm_request.contents[0].parts[0]
            part.text = part.text.replace("Harbour", "River")

    await (await reach(plugins=[Censor("censor")])).run(PLAN, GIVEN)

    [call] = model.calls
    assert ("River pilots" in call.prompt, "Harbour" in call.prompt) == (True, False)


async def test_a_plugin_can_answer_in_the_models_place_at_no_cost(open_models, model):
    plan, spent = await open_models().run(PLAN, GIVEN), []

    class Cache(BasePlugin):
        async def before_model_callback(self, *, callback_context, llm_request):
            return LlmResponse(content=types.ModelContent(plan.model_dump_json()))

    models = open_models(plugins=[Cache("cache")])

    assert await models.run(PLAN, GIVEN, spent=lambda *cost: spent.append(cost)) == plan
    assert (len(model.calls), spent) == (1, [])


async def test_adks_limit_on_calls_does_not_end_a_turn(thread_with, monkeypatch):
    monkeypatch.setenv("ADK_MAX_LLM_CALLS", "1")

    assert await (await thread_with()).reach_draft()


@pytest.mark.parametrize("job", ["plan", "research"])
async def test_a_turn_ends_if_the_store_fails_as_a_call_is_recorded(thread_with, job):
    class Failing(InMemorySessionService):
        async def append_event(self, session, event):
            if event.author == job:
                raise ConnectionError
            return await super().append_event(session, event)

    thread = await thread_with(sessions=Failing())

    with pytest.raises(ConnectionError):
        await asyncio.wait_for(thread.mention(), 20)


async def test_a_cancelled_call_is_counted_by_its_prompt(open_models, model):
    model.hold("plan")
    spent = []
    asking = asyncio.create_task(
        open_models().run(PLAN, GIVEN, spent=lambda _, tokens: spent.append(tokens))
    )
    await until(lambda: model.calls)

    asking.cancel()
    await asyncio.wait([asking])

    assert asking.cancelled()
    assert spent == [pytest.approx(model.calls[0].usage["totalTokenCount"], abs=10)]
