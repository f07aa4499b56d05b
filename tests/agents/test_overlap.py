"""Work that starts before it is asked for."""

import asyncio

import pytest

from agents.contract import Halt
from agents.stages.research import stragglers
from bot.sandbox.model import Fault
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import EDITOR, TOPIC, until


async def reach_gate(thread):
    request = thread.request(TOPIC, addressed=True)
    await thread.send(request)
    outcome = await thread.runner.take_turn(thread.id, request, thread.controls())
    await thread.runner.write_ahead(thread.id, request, outcome)
    return thread.last("research"), thread.runner.ahead.running(thread.id)


async def test_planning_starts_before_the_router_has_decided_but_searching_does_not(
    web, open_thread, model
):
    thread, routing = await open_thread(), model.hold("route")
    turn = asyncio.create_task(thread.mention())
    await until(lambda: any(call.reply for call in model.calls_to("plan")))
    assert web.queries == []

    routing.set()
    await turn

    assert (len(model.calls_to("plan")), len(web.queries)) == (1, 5)


async def test_a_first_message_that_is_no_topic_searches_nothing(web, open_thread, model):
    thread, routing = await open_thread(), model.hold("route")
    turn = asyncio.create_task(thread.mention("what can you do?"))
    # By now the planner has written every query, and would have been heard.
    await until(lambda: any(call.reply for call in model.calls_to("plan")))
    await (await open_thread(copydesk_search="none")).mention()

    routing.set()
    await turn

    assert web.queries == []


async def test_no_search_starts_until_it_is_known_where_the_desk_may_look(web, open_thread, model):
    reading = model.hold("bounds")
    turn = asyncio.create_task((await open_thread()).mention(f"{TOPIC} This is confidential."))
    await until(lambda: all(it.reply for it in model.calls if it.job != "bounds") and model.calls)
    await until(lambda: all(model.calls_to(job) for job in ("route", "plan", "brief")))

    reading.set()
    await turn

    assert web.queries == []


async def test_approve_finds_the_draft_written(thread, model):
    research, ahead = await reach_gate(thread)
    await ahead
    calls = len(model.calls)

    draft, _ = await thread.click(research, "approve")

    assert draft.title == "Draft v1"
    assert len(model.calls) == calls


async def test_approve_joins_the_writing_and_chatter_does_not_cancel_it(thread, model):
    writing = model.hold("write")
    research, _ = await reach_gate(thread)
    await until(lambda: model.calls_to("write"))
    await thread.say("@UCOLLEAGUE looks fine to me")
    await thread.say("What do pilots charge?")
    approving = asyncio.create_task(thread.click(research, "approve"))
    await until(lambda: thread.progress[-1].title == "Working on v1")

    writing.set()
    await approving

    assert len(model.calls_to("write")) == 1


@pytest.mark.parametrize(
    "text", ["add weather limits", "write about tides", "/fanout charges\ntraining", "stop"]
)
async def test_new_inputs_or_a_stop_end_it_and_its_prompt_still_counts(thread, model, text):
    model.hold("write")
    _, ahead = await reach_gate(thread)
    await until(lambda: model.calls_to("write"))

    await thread.say(text)

    finished = sum(call.usage["totalTokenCount"] for call in model.calls if call.reply)
    assert ahead.cancelled()
    assert (await thread.runner._services.meter.read(thread.id)).tokens > finished + 1000


async def test_stop_after_approve_stops_the_writing_that_was_joined(thread, model):
    model.hold("write")
    _, ahead = await reach_gate(thread)
    controls = thread.controls()
    approving = asyncio.create_task(thread.send(thread.request(action="approve"), controls))
    await until(lambda: thread.progress[-1].title == "Working on v1")

    controls.halt.set_result(Halt(by=EDITOR))
    await approving
    await thread.say("stop")

    assert ahead.cancelled()


async def test_a_note_that_fails_leaves_it_going(thread, model):
    model.hold("write")
    _, ahead = await reach_gate(thread)
    model.script("plan", Fault(400))

    await thread.say("add weather limits")

    assert not ahead.done()


async def test_a_failure_ahead_is_silent_and_approve_tries_again(thread, model):
    model.script("write", Fault(400))
    research, ahead = await reach_gate(thread)
    await asyncio.wait([ahead])

    assert (await thread.click(research, "approve"))[0].kind == "draft"


async def test_it_keeps_to_the_budget_and_can_be_turned_off(open_thread, model):
    poor = await open_thread(copydesk_library=SAMPLE_PAGES)
    _, ahead = await reach_gate(poor)
    await poor.runner._services.meter.add(poor.id, model="other", tokens=3_000_000)
    await asyncio.wait([ahead])
    off = await open_thread(copydesk_library=SAMPLE_PAGES, copydesk_write_ahead=False)

    assert (await reach_gate(off))[1] is None
    assert model.calls_to("write") == []


async def test_no_section_is_checked_twice(thread, model):
    await thread.reach_draft()

    assert len(model.calls_to("judge")) == 6


async def test_one_stalled_worker_does_not_hold_the_gate(thread, model, monkeypatch):
    monkeypatch.setattr(stragglers, "SOONEST_SECONDS", 0)
    model.hold("research", when='"title":"Difficulties"')

    [research] = await thread.mention()

    assert "## Difficulties" in research.body
    assert "Failed" not in research.body


async def test_later_rounds_open_with_the_same_sources_so_that_a_provider_can_cache_them(
    thread, model
):
    await thread.reach_draft()

    for said in "shorter ending", "change the opening", "Who pays?", "Which tide is best?":
        await thread.mention(said)

    for job in "revise", "answer":
        first, second = (call.prompt for call in model.calls_to(job))
        assert first.startswith(second[: len(second) * 3 // 4])


async def test_a_note_has_only_the_claims_that_it_changes_judged_again(thread, model):
    await thread.reach_draft()
    model.calls.clear()

    await thread.say("end with: Pilots deserve our thanks.")

    judged = [claim.text for call in model.calls_to("judge") for claim in call.given.claims]
    assert judged == ["Pilots deserve our thanks."]
