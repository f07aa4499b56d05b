"""Slack delivers late and in any order. The thread itself has the true one."""

import pytest

from agents.llm.jobs.router.route import Routing
from bot.sandbox.slack import BOT


async def test_a_reply_that_arrives_before_the_first_mention_is_heard(thread, slack, idle):
    async with slack.delivery.reordered():
        await thread.mention()
        await thread.say("What can you do?")
    await idle()

    assert thread.kinds == ["research", "notice"]


@pytest.mark.parametrize("typed", [False, True], ids=["clicked", "typed"])
async def test_an_approval_does_not_overtake_the_note_before_it(
    typed, thread, slack, colleague, idle
):
    gate = await thread.reach_draft()
    await idle()
    slack.faults.only_retries, slack.delivery.retry_delays = True, ()
    await thread.say("shorter ending", by=colleague)
    slack.faults.only_retries = False

    await (thread.say("approved") if typed else thread.click(gate, "approve"))
    await idle()

    assert (thread.kinds[3:], thread.files) == (["draft", "review"], [])


async def test_messages_that_wait_are_served_in_the_order_they_were_typed(
    thread, slack, model, idle
):
    release = model.hold("plan")
    await thread.mention()
    await thread.button("stop")
    async with slack.delivery.reordered():
        asked = [await thread.say("What can you do?") for _ in range(3)]

    release.set()
    await idle()

    answered = [reply.id.partition("-")[0] for reply in thread.replies("notice")]
    assert answered == [message.ts for message in asked]


async def test_an_edit_that_adds_the_mention_counts_once(thread, slack, idle):
    root = await thread.say("What can you do?")

    for text in ("What can you do?", "What else can you do?"):
        await slack.people.edit(root, f"{BOT.mention} {text}")
        await idle()

    assert thread.kinds == ["notice"]


@pytest.mark.parametrize("reading", ["is over", "is still going"])
async def test_a_note_that_waits_is_read_once_and_applied(reading, thread, model, idle):
    planning = model.hold("plan")
    await thread.mention()
    await thread.button("stop")
    routing = model.hold("route")
    # A second reading would take it for side talk.
    model.script("route", Routing(intent="chatter"))
    note = await thread.say("add weather limits")
    await thread.until(lambda: len(model.calls_to("route")) == 2)
    if reading == "is over":
        routing.set()
        await thread.until(lambda: note.reactions)

    planning.set()
    first = await thread.gate()
    routing.set()

    await thread.gate(after=first)
    assert "Weather limits" in thread.replies("research")[1].text
    assert len(model.calls_to("route")) == 2
