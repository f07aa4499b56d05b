import re

from redis.asyncio import Redis

from agents.runtime.runner import APP
from bot.sandbox.model import Fault
from bot.store.adk.sessions import RedisSessionService

LISTED = "pilot charges\n\n- tidal windows for pilots\n3. pilot training"
TITLES = ["pilot charges", "tidal windows for pilots", "pilot training"]


def tasks(results):
    return re.findall(r"^### (.+)", results.text, re.MULTILINE)


async def state(redis: Redis):
    [session] = (await RedisSessionService(redis).list_sessions(app_name=APP)).sessions
    return session.state


async def test_planned_tasks_give_a_table_that_can_become_an_article(thread, model):
    await thread.fan_out("compare harbour pilots: charges, tides and training")
    await thread.gate()
    await thread.ask("What do pilots charge?")
    calls = len(model.calls_to("research"))

    await thread.gate(after=await thread.say("turn these into an article"))

    results = thread.replies("research")[0]
    assert tasks(results) == ["charges", "tides", "training"]
    assert "| Task | Finding |" in results.text
    assert thread.kinds == ["research", "answer", "draft", "review"]
    assert len(model.calls_to("research")) == calls


async def test_listed_tasks_skip_the_planner_and_keep_their_order(thread, model):
    slow = model.hold("research", times=2, when='"title":"pilot charges"')
    await thread.fan_out(LISTED)
    await thread.until(lambda: sum(bool(call.reply) for call in model.calls_to("research")) == 2)
    await thread.until(lambda: thread.cards and all(t in thread.cards[0].shown for t in TITLES))

    slow.set()
    await thread.gate()

    assert tasks(thread.replies("research")[0]) == TITLES
    assert {call.job for call in model.calls} == {"bounds", "research", "aggregate"}


async def test_a_failed_task_is_named_and_retry_redoes_only_it_and_the_summary(thread, model):
    model.script("research", Fault(400), when='"title":"pilot training"')
    await thread.fan_out(LISTED)
    failure = await thread.button("retry")
    assert "These tasks failed: pilot training." in failure.shown
    before = len(model.calls)

    await thread.click(failure, "retry")
    await thread.gate(after=failure)

    assert [call.job for call in model.calls[before:]] == ["research", "aggregate"]
    assert "Failed" not in thread.replies("research")[-1].text


async def test_a_failed_summary_loses_no_result(thread, model):
    model.script("aggregate", Fault(400))

    await thread.fan_out(LISTED)
    await thread.button("retry")

    assert tasks(thread.replies("research")[0]) == TITLES


async def test_a_second_run_never_sees_the_first_ones_results(thread, model, redis):
    await thread.fan_out(LISTED)
    await thread.gate()

    await thread.gate(after=await thread.say("/fanout pilot rosters\npilots in fog"))

    assert tasks(thread.replies("research")[1]) == ["pilot rosters", "pilots in fog"]
    assert len(model.calls_to("aggregate")[1].given.results) == 2
    stored = await state(redis)
    keys = [key.split(":") for key in stored if key.startswith("result:")]
    assert (len(keys), len({run for _, run, _ in keys})) == (5, 2)
    assert all(f"task:{run}:{worker}" in stored for _, run, worker in keys)


async def test_fanning_out_beside_a_draft_leaves_it_at_its_gate(thread):
    await thread.reach_draft()

    await thread.ask("fan out pilots: charges, tides")

    assert (await thread.approve()).name.endswith("-v1.md")


async def test_fifty_tasks_run_many_at_once_and_stop_stops_them_all(thread, model):
    model.hold("research", times=50)
    await thread.fan_out("\n".join(f"pilot question {number}" for number in range(50)))
    await thread.until(lambda: len(model.calls_to("research")) >= 8)

    await thread.click(await thread.button("stop"), "stop")
    await thread.button("retry")

    assert len(model.calls) < 50
    assert thread.kinds == ["notice"]


async def test_more_than_fifty_tasks_are_refused(thread, model):
    await thread.fan_out("\n".join(f"task {number}" for number in range(51)))

    assert "51 tasks" in (await thread.reply("notice")).text
    assert {call.job for call in model.calls} <= {"bounds"}


async def test_a_command_about_fan_out_keeps_those_words(thread, model):
    await thread.fan_out("fan-out of pilot bookings")
    await thread.until(lambda: model.calls_to("split"))

    assert model.calls_to("split")[0].given.request == "fan-out of pilot bookings"
