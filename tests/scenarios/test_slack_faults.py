"""Slack is away for a while, closes a thread to the bot, or loses its root."""

from typing import get_args

import pytest

from agents.messages import say
from bot.sandbox.slack import Closure
from tests.scenarios.thread import calls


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


@pytest.mark.parametrize("how", get_args(Closure))
async def test_all_is_posted_and_answered_once_access_is_back(
    how, thread, slack, model, channel, replicas
):
    first = await thread.reach_draft()
    revising = model.hold("revise")
    await thread.say("shorter ending")
    await thread.button("stop", after=first)
    await thread.say("end with: Fair winds.")
    await slack.delivery.settled()

    with slack.closed(channel, how):
        revising.set()
        await thread.until(lambda: "is postponed" in replicas.log)

    await thread.until(lambda: len(thread.replies("review")) == 3)
    file = await thread.approve()
    assert [draft.text.split("*")[1] for draft in thread.replies("draft")] == [
        "Draft v1",
        "Draft v2: what changed since v1",
        "Draft v3: what changed since v2",
    ]
    assert "Fair winds." in file.text
    assert len(model.calls_to("revise")) == 2
    await thread.until(
        lambda: all(set(post.buttons) <= {"show", "findings"} for post in thread.posts)
    )


async def test_a_mention_that_came_before_the_token_was_revoked_is_answered_afterwards(
    thread, slack, channel, replicas
):
    await replicas.start(COPYDESK_ONLY="receive")
    looking_up = slack.faults.hold("users.info")
    await replicas.start(COPYDESK_ONLY="work")
    await thread.mention()
    await looking_up.reached.wait()

    with slack.closed(channel, "token_revoked"):
        looking_up.release.set()
        await thread.until(lambda: "is postponed" in replicas.log)

    await thread.gate()
    assert thread.kinds == ["research"]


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
