import asyncio
from contextlib import suppress

import pytest

from agents.contract import Halt
from agents.editorial.model.brief import Brief
from bot.sandbox.model import Fault
from tests.agents.conversation import COLLEAGUE, TOPIC, until


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (Fault(finish_reason="MAX_TOKENS"), "stopped before it had finished"),
        (Fault(finish_reason="SAFETY"), "declined"),
        (Fault(402), "add credit"),
        (Fault(400, message="raw provider words"), "refused the request"),
        (Fault(429, retry_delay=86400), "busy or out of reach"),
    ],
)
async def test_a_model_failure_is_a_plain_message_with_retry(thread, model, fault, message):
    [research] = await thread.mention()
    model.script("write", fault)

    [failure] = await thread.click(research, "approve")
    assert message in failure.body
    assert "raw provider" not in failure.model_dump_json()

    await thread.click(failure, "retry")
    assert thread.last("draft").title == "Draft v1"


async def test_a_spent_day_ends_the_turn_with_one_message_though_some_workers_finished(
    thread, model
):
    model.script("research", lambda given, usual: usual)
    model.script("research", Fault(429, retry_delay=1, quota="RequestsPerDay-FreeTier"), times=99)

    [failure] = await thread.mention()

    assert (failure.kind, failure.body.count("turn on billing")) == ("failure", 1)
    asked = [call.prompt for call in model.calls_to("research")]
    assert len(asked) == len(set(asked)) > 1


@pytest.mark.parametrize("status", [429, 503])
async def test_a_busy_model_is_waited_out(thread, model, status):
    model.script("plan", Fault(status, retry_delay=0.01))

    assert (await thread.mention())[0].kind == "research"


async def test_output_that_does_not_fit_gets_one_repair(thread, model):
    model.script("plan", "Sure! Here are some topics.", times=3)

    [failure] = await thread.mention()
    assert "form that I can use" in failure.body
    assert len(model.calls_to("plan")) == 2

    assert (await thread.say("try again"))[0].kind == "research"


async def test_retry_pays_for_no_finished_step_and_works_once(thread, model):
    await thread.reach_draft()
    model.script("review", Fault(400))
    [failure] = await thread.say("shorter ending")

    await thread.click(failure, "retry")
    [notice] = await thread.click(failure, "retry")

    assert len(model.calls_to("revise")) == 1
    assert thread.last("review").title == "Review of v2"
    assert "nothing left to retry" in notice.body


@pytest.mark.parametrize("job", ["route", "revise"])
async def test_a_note_that_failed_is_named_before_an_approval_counts(thread, model, job):
    review = await thread.reach_draft()
    model.script(job, Fault(400))
    await thread.say("remove the wrong figure", by=COLLEAGUE)

    [asked] = await thread.click(review, "approve")
    [signoff] = await thread.click(asked, "approve")

    assert (asked.kind, signoff.kind) == ("notice", "signoff")
    assert "remove the wrong figure" in asked.body
    assert "remove the wrong figure" in signoff.body


async def test_a_note_that_the_model_refuses_blocks_no_other(thread, model):
    await thread.reach_draft()
    model.script("revise", Fault(finish_reason="SAFETY"), when='"text":"add a threat"}}}', times=9)
    await thread.say("add a threat")

    await thread.say("shorter ending")

    assert thread.last("review").title == "Review of v2"


async def test_retry_signs_off_in_nobody_elses_name(thread, model):
    await thread.reach_draft()
    model.script("route", Fault(400))
    [failure] = await thread.say("approved")

    [notice] = await thread.click(failure, "retry", by=COLLEAGUE)

    assert notice.private_to == COLLEAGUE


async def test_an_empty_plan_is_not_kept_for_the_retry(thread, model):
    model.script(
        "plan", lambda _, usual: usual.model_copy(update={"queries": (), "topics": ()}), times=2
    )
    [failure] = await thread.mention()

    assert (await thread.click(failure, "retry"))[0].kind == "research"


async def test_stop_ends_the_turn_and_retry_goes_on_from_there(thread, model):
    model.hold("research", times=5)
    controls = thread.controls()
    turn = asyncio.create_task(thread.send(thread.request(TOPIC, addressed=True), controls))
    await until(lambda: len(model.calls_to("research")) == 5)

    controls.halt.set_result(Halt(by=COLLEAGUE))
    [stopped] = await turn
    assert stopped.heading == "Stopped by colleague"
    assert thread.progress[-1].finished
    assert await thread.say("stop") == []

    assert (await thread.click(stopped, "retry"))[0].kind == "research"
    assert len(model.calls_to("plan")) == 1


async def test_a_turn_that_is_delivered_again_repeats_its_outcome(thread, model):
    request = thread.request(TOPIC, addressed=True)
    first = await thread.send(request)
    calls = len(model.calls)

    assert await thread.send(request) == first
    assert len(model.calls) == calls


async def test_a_turn_that_died_pays_for_no_finished_step(thread, model):
    await thread.mention()
    model.hold("review")
    request = thread.request(action="approve")
    turn = asyncio.create_task(thread.send(request))
    await until(lambda: model.calls_to("review"))
    turn.cancel()
    await asyncio.wait([turn])

    await thread.send(request)

    assert thread.last("draft").title == "Draft v1"
    assert len(model.calls_to("write")) == 1


async def test_the_models_retry_delay_is_honoured(thread, model, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    model.script("plan", Fault(429, retry_delay=37))

    await thread.mention()

    assert 37 in waits


async def test_a_store_that_goes_down_mid_turn_ends_the_turn_and_never_hangs_it(
    thread, monkeypatch
):
    saving, waiting = type(thread.artifacts).save_artifact, []

    async def down(*_, **__):
        await asyncio.sleep(0)
        raise ConnectionError

    async def save(self, *, filename, **fields):
        if not filename.startswith("page/"):
            return await saving(self, filename=filename, **fields)
        monkeypatch.setattr(type(thread.sessions), "append_event", down)
        waiting.append(filename)
        # A store's client may answer a cancellation with an error of its own, and take its time.
        for _ in range(2 if len(waiting) < 12 else 0):
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(0.05 * len(waiting))
        raise ConnectionError

    monkeypatch.setattr(type(thread.artifacts), "save_artifact", save)

    turn = asyncio.create_task(thread.mention())
    await until(turn.done)

    assert isinstance(turn.exception(), ConnectionError)


async def remembered(thread):
    """All that the thread holds, but for its Retry buttons and what has been said."""
    state = (await thread.state())["desk"]
    return state["pieces"], state["scope"], state["fan_outs"]


async def halted(thread, text, **fields):
    controls = thread.controls()
    controls.halt.set_result(Halt(by=COLLEAGUE))
    return await thread.send(thread.request(text, **fields), controls)


@pytest.mark.parametrize("ends", ["fails", "is stopped"])
@pytest.mark.parametrize(
    ("has_draft", "text", "job", "kind"),
    [
        (False, "write about tides, do not search the web", "research", "research"),
        (False, "add weather limits, use only these", "plan", "research"),
        (False, "/fanout pilot charges\npilot training", "research", "research"),
        (False, "yes", "review", "review"),
        (True, "shorter ending", "review", "review"),
        (True, "add weather limits, use only these", "revise", "review"),
    ],
)
async def test_work_that_does_not_finish_leaves_the_thread_as_it_was(
    thread, model, has_draft, text, job, kind, ends
):
    await (thread.reach_draft() if has_draft else thread.mention())
    await thread.say("help")
    before, closed, calls = await remembered(thread), [*thread.decisions], len(model.calls_to(job))
    model.script(job, Fault(400) if ends == "fails" else asyncio.Event(), times=99)
    controls = thread.controls()
    turn = asyncio.create_task(thread.send(thread.request(text), controls))
    if ends == "is stopped":
        await until(lambda: len(model.calls_to(job)) > calls)
        controls.halt.set_result(Halt(by=COLLEAGUE))

    [parked] = await turn

    assert (await remembered(thread), thread.decisions) == (before, closed)
    model._scripts.clear()
    assert (await thread.click(parked, "retry"))[-1].kind == kind
    assert (await thread.state())["desk"]["parked"] == []


async def test_the_earlier_research_can_be_approved_after_a_new_topic_fails(thread, model):
    [research] = await thread.mention()
    model.script("plan", Fault(400))
    await thread.say("write about tides")

    await thread.click(research, "approve")

    assert model.calls_to("write")[0].given.brief.subject == TOPIC


async def test_a_stop_with_a_note_waiting_leaves_one_retry_for_both(thread):
    await thread.reach_draft()
    [stopped] = await halted(thread, "end with: First.", more_waiting=True)
    assert await thread.say("change the opening", more_waiting=True) == []
    assert await thread.say("", action="stop") == []

    draft, _ = await thread.click(stopped, "retry")

    assert draft.body.count("✅") == 2


async def test_a_note_behind_a_first_topic_that_was_stopped_goes_with_it(thread):
    [stopped] = await halted(thread, TOPIC, addressed=True, more_waiting=True)
    assert await thread.say("add weather limits", more_waiting=True) == []
    assert await thread.say("", action="stop") == []

    *_, research = await thread.click(stopped, "retry")

    assert "Weather limits" in research.body


async def test_a_note_on_a_first_topic_that_failed_takes_it_up_again(thread, model):
    model.script("plan", Fault(400))
    await thread.mention()

    [research] = await thread.say("add weather limits")

    assert "Weather limits" in research.body
    assert model.calls_to("plan")[-1].given.brief == Brief(subject=TOPIC)


async def test_a_retry_that_is_stopped_or_fails_again_leaves_one_button(thread, model):
    await thread.reach_draft()
    model.script("revise", Fault(400), times=2)
    [first] = await thread.say("shorter ending")

    assert await halted(thread, "", action="retry", gate=first.gate.id) == []
    [second] = await thread.click(first, "retry")

    assert thread.decisions[-1].gate == first.gate.id
    assert (await thread.click(second, "retry"))[-1].title == "Review of v2"


async def test_a_failure_does_not_take_back_the_answer_before_it(thread, model):
    await thread.reach_draft()
    await thread.say("shorter ending", more_waiting=True)
    model.script("revise", Fault(400))

    replies = await thread.say("What do pilots charge?")

    assert [reply.kind for reply in replies] == ["answer", "failure"]


async def test_a_stop_that_was_itself_halted_does_not_stop_the_retry(thread):
    await thread.reach_draft()
    [stopped] = await halted(thread, "shorter ending", more_waiting=True)
    await halted(thread, "please stop", more_waiting=True)
    await thread.say("stop")

    replies = await thread.click(stopped, "retry")

    assert [reply.kind for reply in replies] == ["draft", "review"]


async def test_the_retry_of_a_stop_that_could_not_be_read_is_answered(thread, model):
    model.script("route", Fault(400))
    [failure] = await thread.say("please stop")

    [notice] = await thread.click(failure, "retry")

    assert "not working on anything" in notice.body


async def test_stopping_the_retry_of_a_failed_topic_is_answered_truly(thread, model):
    model.script("research", Fault(400))
    [research] = await thread.mention()
    model.hold("research")
    controls = thread.controls()
    retry = thread.request(action="retry", gate=research.gate.id)
    turn = asyncio.create_task(thread.send(retry, controls))
    await until(lambda: len(model.calls_to("research")) == 6)

    controls.halt.set_result(Halt(by=COLLEAGUE))
    replies = await turn + await thread.say("stop")

    assert [reply.heading for reply in replies] == ["Stopped by colleague"]
    assert (await thread.click(research, "retry"))[0].kind == "research"


async def test_a_source_is_not_taken_for_the_topic_after_a_failure(thread, model):
    model.script("route", Fault(400))
    await thread.mention("hello")

    *_, asked = await thread.upload("pilots.md", "Pilots work in shifts.", addressed=True)

    assert "What should I write about?" in asked.body


async def test_a_timers_approval_does_not_count_through_retry(thread):
    await thread.reach_draft()
    [stopped] = await halted(thread, "", action="approve", by_timer=True)

    [answer] = await thread.click(stopped, "retry")

    assert answer.kind == "notice"
