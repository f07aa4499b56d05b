"""Slack is away for a while, or a thread is closed to the bot for good."""

import pytest

from agents.messages import say
from bot.sandbox.slack import BOT
from tests.scenarios.thread import calls

CLOSINGS = {
    "is_archived": lambda slack, channel: setattr(channel, "archived", True),
    "not_in_channel": lambda slack, channel: channel.members.remove(BOT),
    "token_revoked": lambda slack, channel: setattr(slack.faults, "token_revoked", True),
}


async def test_posts_wait_out_an_outage(thread, slack, replicas, bot):
    slack.faults.down = True
    await thread.mention()
    await thread.until(lambda: "waiting for Slack" in replicas.log)

    slack.faults.down = False

    gate = await thread.gate()
    assert [post.ts for post in thread.posts] == [thread.cards[0].ts, gate.ts]


async def test_a_sign_off_waits_for_its_approvers_name(thread, slack, colleague):
    await thread.reach_draft()
    slack.faults.refuse("users.info", "service_unavailable", times=2)

    file = await thread.approve(by=colleague)

    assert "approved_by: Colleague" in file.text


@pytest.mark.parametrize("cause", CLOSINGS)
async def test_a_thread_that_closes_stops_the_model_work_with_one_log_line(
    cause, thread, slack, model, channel, replicas, idle
):
    planning = model.hold("plan")
    model.hold("research", times=99)
    await thread.mention()
    await thread.button("stop")
    await thread.say("What can you do?")

    CLOSINGS[cause](slack, channel)
    planning.set()
    await idle()

    assert replicas.log.count("closed to the bot") == 1
    assert len([call for call in slack.calls if call.error]) <= 2
    assert not any(call.reply for call in model.calls_to("research"))


@pytest.mark.parametrize("response", ["arrives", "is lost"])
async def test_a_post_that_misses_its_deleted_root_is_taken_back(
    response, bot, thread, slack, channel, idle
):
    post = slack.faults.hold("chat.postMessage")
    slack.faults.lose_response("chat.postMessage", times=int(response == "is lost"))
    await thread.mention()
    await post.reached.wait()

    await slack.people.delete(thread.root)
    post.release.set()
    await idle()

    assert len(calls(slack, "chat.delete")) == 1
    assert channel.messages == {}


async def test_a_root_deleted_at_rest_leaves_the_home_tab_and_gets_no_more_work(
    thread, slack, model, idle
):
    await thread.reach_research()
    await idle()

    await slack.people.delete(thread.root)
    await thread.say("What can you do?")
    await idle()

    assert (await thread.home()).shown == say("en", "home.empty")
    assert (thread.kinds, len(model.calls_to("route"))) == (["research"], 1)
