"""A step ends the same way wherever its model is."""

import asyncio
import os

import pytest
from aiohttp import web

from agents.errors import Setback, StepError
from agents.llm.jobs.planner.plan import PLAN, Plan
from agents.llm.models import ATTEMPTS, BROKEN_ANSWERS
from bot.sandbox.model import Fault
from bot.sandbox.serving import serving
from tests.agents.llm.roles import GIVEN


async def test_a_repair_follows_a_passing_fault_and_both_answers_are_counted(reach, model):
    model.script("plan", Fault(503))
    model.script("plan", "Certainly!")
    spent = []

    plan = await (await reach()).run(PLAN, GIVEN, spent=lambda *cost: spent.append(cost))

    _, *answered = model.calls
    assert plan.topics
    assert "Certainly!\nThat answer cannot be used" in answered[1].prompt
    assert spent == [("small", len(call.prompt) // 4 + len(call.reply) // 4) for call in answered]


async def test_each_failure_has_its_reason_and_its_number_of_calls(reach, model):
    models = await reach()
    spent = []
    for reply, reason, calls, answers in [
        (Fault(503), "unavailable", ATTEMPTS, 0),
        (Fault(429, retry_delay=3600), "unavailable", 1, 0),
        (Fault(401), "bad_key", 1, 0),
        (Fault(400), "refused", 1, 0),
        (Fault(finish_reason="MAX_TOKENS"), "cut_off", 1, 1),
        (Fault(finish_reason=None), "cut_off", BROKEN_ANSWERS, BROKEN_ANSWERS),
        (Fault(finish_reason="RECITATION"), "cut_off", BROKEN_ANSWERS, BROKEN_ANSWERS),
        (Fault(429, retry_delay=0, quota="RequestsPerMinute-FreeTier"), "unavailable", ATTEMPTS, 0),
        (Fault(429, retry_delay=0, quota="RequestsPerDay-FreeTier"), "quota", 1, 0),
        (Fault(429, message="Your prepayment credits are depleted."), "credit", 1, 0),
        (Fault(429, code="insufficient_quota"), "credit", 1, 0),
        (Fault(402), "credit", 1, 0),
        (Fault(finish_reason="SAFETY"), "blocked", 1, 1),
        ('{"topics": 3}', "malformed", 2, 2),
    ]:
        model.calls.clear()
        spent.clear()
        model.script("plan", reply, times=calls)

        with pytest.raises(Setback, match=reason):
            await models.run(PLAN, GIVEN, spent=lambda *cost: spent.append(cost))

        assert (len(model.calls), len(spent)) == (calls, answers), reason


@pytest.mark.parametrize("trouble", ["hangs up", "slow", "cut off", "a web page"])
async def test_a_server_in_trouble_fails_plainly(reach, trouble):
    requests = []

    async def answer(request):
        requests.append(await request.read())
        if trouble == "a web page":
            return web.Response(text="<h1>Sign in</h1>", content_type="text/html")
        if trouble == "slow":
            await asyncio.Event().wait()
        if trouble == "cut off":
            request.transport.write(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{")
        request.transport.close()
        return web.Response()

    app = web.Application()
    app.router.add_post("/{path:.*}", answer)
    async with serving(app) as url:
        models = await reach(url, copydesk_model_timeout=0.03 if trouble == "slow" else 30)
        with pytest.raises(StepError) as failure:
            await models.run(PLAN, GIVEN)

    assert failure.value.reason == ("refused" if trouble == "a web page" else "unavailable")
    if trouble in ("hangs up", "cut off"):
        assert len(requests) == ATTEMPTS


async def test_a_stray_tool_call_is_an_empty_answer(open_models, monkeypatch):
    requests = []

    async def answer(request):
        requests.append(await request.read())
        if len(requests) > 2:
            raise web.HTTPBadRequest
        content = {"role": "model", "parts": [{"functionCall": {"name": "search", "args": {}}}]}
        return web.json_response({"candidates": [{"content": content, "finishReason": "STOP"}]})

    app = web.Application()
    app.router.add_post("/{path:.*}", answer)
    async with serving(app) as url:
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", url)
        with pytest.raises(StepError, match="malformed"):
            await open_models().run(PLAN, GIVEN)

    assert len(requests) == 2


async def test_json_in_a_code_fence_needs_no_repair(open_models, model):
    models = open_models()
    plan = (await models.run(PLAN, GIVEN)).model_copy(update={"approach": "Use ``` freely."})
    model.script("plan", f"```json\n{plan.model_dump_json()}\n```\n")

    assert await models.run(PLAN, GIVEN) == plan
    assert len(model.calls) == 2


@pytest.mark.parametrize("switch", ["GOOGLE_GENAI_USE_ENTERPRISE", "GOOGLE_GENAI_USE_VERTEXAI"])
async def test_vertex_is_reached_by_googles_own_settings(model, open_models, monkeypatch, switch):
    monkeypatch.setenv(switch, "true")
    monkeypatch.setenv("GOOGLE_VERTEX_BASE_URL", os.environ["GOOGLE_GEMINI_BASE_URL"])
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", "http://127.0.0.1:1")

    assert isinstance(await open_models().run(PLAN, GIVEN), Plan)
    assert len(model.calls) == 1


async def test_with_one_slot_a_call_waits_until_the_one_before_is_answered(open_models, model):
    models = open_models(copydesk_model_slots=1)
    overlaps = []

    def note(given, usual):
        overlaps.append(sum(call.reply is None for call in model.calls))
        return usual

    model.script("plan", note, times=4)
    model.pace = type(model.pace)(first_token=0.02)

    await asyncio.gather(*(models.run(PLAN, GIVEN) for _ in range(4)))

    assert overlaps == [1, 1, 1, 1]
