"""Each provider gets a request that it accepts, and its own ways of failing are understood."""

import os
from dataclasses import replace

import pytest
from aiohttp import web
from openai.types import CompletionUsage

from agents.editorial.model.brief import Brief
from agents.errors import StepError
from agents.llm.jobs.planner.plan import PLAN
from agents.llm.jobs.registry import JOBS
from agents.llm.providers.cut_prompt import was_cut
from bot.sandbox.model import ChatServer, Fault
from bot.sandbox.serving import serving
from tests.agents.llm.roles import GIVEN

ENGLISH, JAPANESE = "The ferry leaves at nine. " * 800, "渡し船は九時に出ます。" * 2000
TABLE = f"| {'-' * 200} | fare{' ' * 200}|" * 100


def about(subject):
    return GIVEN.model_copy(update={"brief": Brief(subject="Ferries", background=(subject,))})


@pytest.fixture
def local(open_models):
    url = f"{os.environ['GOOGLE_GEMINI_BASE_URL']}/v1"
    return open_models(copydesk_model="openai/small", openai_base_url=url)


async def test_gemini_gets_the_jobs_thinking_level_and_cap_unless_it_takes_none(open_models, model):
    await open_models().run(PLAN, GIVEN)
    await open_models(copydesk_model="gemini-2.5-flash").run(PLAN, GIVEN)

    new, old = (call.config for call in model.calls)
    assert ([*new["thinkingConfig"].values()], new["maxOutputTokens"]) == (
        ["LOW"],
        PLAN.most_tokens,
    )
    assert not {"thinkingConfig", "maxOutputTokens"} & old.keys()


@pytest.mark.parametrize("listener", [None, lambda text: None], ids=["whole", "streamed"])
async def test_a_broken_answer_is_paid_for_and_asked_for_again(reach, model, listener):
    models, spent = await reach(), []
    for fault in (
        Fault(finish_reason="MALFORMED_RESPONSE"),
        Fault(finish_reason="OTHER"),
        Fault(late_status=502),
    ):
        model.script("plan", fault)
        await models.run(PLAN, GIVEN, listener=listener, spent=lambda _, cost: spent.append(cost))

    assert len(model.calls) == 6
    assert all(spent[:4])


async def test_every_jobs_schema_is_accepted_by_the_strictest_server(local, model):
    for job in JOBS:
        model.script("plan", Fault(finish_reason="SAFETY"))
        with pytest.raises(StepError, match="blocked"):
            await local.run(replace(PLAN, gives=job.gives), GIVEN)


@pytest.mark.parametrize("server", [ChatServer(reasons=True), ChatServer(context=4096)])
async def test_a_server_that_refuses_max_tokens_is_asked_in_its_own_way(local, model, server):
    model.chat = server

    assert (await local.run(PLAN, GIVEN)).topics


async def test_a_prompt_too_long_for_the_model_has_its_own_reason(reach, model):
    too_long = "The input token count exceeds the maximum number of tokens allowed."
    model.script("plan", Fault(400, message=too_long), times=2)

    with pytest.raises(StepError, match="too_long"):
        await (await reach()).run(PLAN, GIVEN)


@pytest.mark.parametrize("text", [ENGLISH, JAPANESE], ids=["English", "Japanese"])
async def test_a_prompt_cut_in_silence_fails_at_once(local, model, text):
    model.chat = ChatServer(context=4096, cuts=True)

    with pytest.raises(StepError, match="prompt_cut"):
        await local.run(PLAN, about(text))

    assert len(model.calls) == 1


async def test_a_whole_prompt_is_never_taken_for_a_cut_one(local, model):
    cached = {"prompt_tokens": 1100, "prompt_tokens_details": {"cached_tokens": 5000}}
    for text, reports in [
        (JAPANESE, lambda usage: usage),
        (TABLE, lambda usage: usage | {"prompt_tokens": 2000}),
        (ENGLISH, lambda usage: usage | cached),
        (ENGLISH, lambda usage: usage | {"prompt_tokens": 12}),
        (ENGLISH, lambda usage: None),
    ]:
        model.chat = ChatServer(reports=reports)

        assert (await local.run(PLAN, about(text))).topics


async def test_a_model_that_vertex_lacks_points_to_the_location(open_models, model, monkeypatch):
    monkeypatch.setenv("GOOGLE_GENAI_USE_ENTERPRISE", "true")
    monkeypatch.setenv("GOOGLE_VERTEX_BASE_URL", os.environ["GOOGLE_GEMINI_BASE_URL"])
    model.script("plan", Fault(404))

    with pytest.raises(StepError, match="vertex_location"):
        await open_models().run(PLAN, GIVEN)


@pytest.mark.parametrize(
    ("name", "status", "body"),
    [
        ("small", 200, {"promptFeedback": {"blockReason": "OTHER"}}),
        ("openai/small", 200, {"choices": [{"message": {"refusal": "No."}}]}),
        ("openai/small", 400, {"error": {"code": "content_filter"}}),
    ],
)
async def test_each_providers_refusal_is_asked_once(open_models, monkeypatch, name, status, body):
    requests = []

    async def refuse(request):
        requests.append(request)
        return web.json_response(body, status=status)

    app = web.Application()
    app.router.add_post("/{path:.*}", refuse)
    async with serving(app) as url:
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", url)
        with pytest.raises(StepError, match="blocked"):
            await open_models(copydesk_model=name, openai_base_url=url).run(PLAN, GIVEN)

    assert len(requests) == 1


def test_a_count_of_four_characters_a_token_is_no_sign_of_a_cut_in_japanese():
    text = "小さな港は、水先人の予定を前日に組む。" * 2000

    def counted(tokens):
        return CompletionUsage(prompt_tokens=tokens, completion_tokens=1, total_tokens=tokens + 1)

    assert not was_cut(text, counted(len(text) // 4))
    assert was_cut(text, counted(4096))
