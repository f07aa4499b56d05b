"""Requests that Slack did not send, or not now, or not for this thread."""

import json
import time
from copy import copy, deepcopy

import aiohttp
import pytest
from slack_sdk.signature import SignatureVerifier

from bot.sandbox.slack import BOT
from bot.sandbox.slack.delivery import SIGNING_SECRET
from bot.store.keys import key


async def status_of(bot, body, *, secret=SIGNING_SECRET, age=0):
    sent = str(int(time.time()) - age)
    headers = {"Content-Type": "application/json"}
    if secret:
        signature = SignatureVerifier(secret).generate_signature(timestamp=sent, body=body)
        headers |= {"X-Slack-Request-Timestamp": sent, "X-Slack-Signature": signature}
    async with aiohttp.request(
        "POST", f"{bot.address}/slack/events", data=body, headers=headers
    ) as response:
        return response.status


@pytest.mark.filterwarnings("ignore:Sending a large body")
async def test_forged_stale_and_oversized_requests_are_refused(bot, editor, channel, redis):
    mention = {"type": "app_mention", "user": editor.id, "channel": channel.id, "ts": "1.000001"}
    body = json.dumps({"type": "event_callback", "team_id": BOT.team, "event": mention})

    assert await status_of(bot, body, secret=None) == 401
    assert await status_of(bot, body, secret="a guess") == 401
    assert await status_of(bot, body, age=301) == 401
    assert await status_of(bot, body + " " * 2**21) == 413
    assert await status_of(bot, "{") == 400
    assert await redis.keys(f"*{channel.id}*") == []
    assert await status_of(bot, body) == 200


async def test_in_socket_mode_nothing_is_heard_over_http(replicas):
    assert await status_of(await replicas.start(socket_mode=True), "{}") == 404


async def test_the_same_signed_click_again_does_nothing(thread, slack, idle):
    gate = await thread.reach_research()
    revise = await thread.click(gate, "revise")
    approve = await thread.click(gate, "approve")
    await thread.gate(after=gate)

    for click in (revise, approve):
        assert (await slack.delivery.attempt("interactive", click.payload)).acknowledged
    await thread.ask("What can you do?")
    await idle()

    assert thread.kinds == ["research", "draft", "review", "notice"]
    assert thread.private_notices == []


async def test_neither_a_button_nor_a_form_reaches_another_thread(new_thread, slack, editor, idle):
    own, other = new_thread(), new_thread()
    gate, others_gate = await own.reach_research(), await other.reach_research()
    moved = copy(gate)
    moved.blocks = deepcopy(others_gate.blocks)

    await own.click(moved, "approve")
    await own.private_notice()

    await own.click(gate, "revise")
    form = (await own.until(lambda: slack.workspace.modals.get(editor))).body
    form["private_metadata"] = form["private_metadata"].replace(own.root.ts, other.root.ts)
    submitted = await slack.people.submit(editor, "Leave out the tides")
    await idle()

    assert submitted.answer["response_action"] == "errors"
    assert (own.kinds, other.kinds) == (["research"], ["research"])


@pytest.mark.parametrize("action", ["topic", "fanout", "export"])
async def test_an_action_that_has_no_button_cannot_be_clicked(action, thread, redis, idle):
    await thread.mention("")
    post = copy((await thread.reply()).messages[0])
    await idle()
    button = {"type": "button", "action_id": action, "value": "1"}
    post.blocks = [{"type": "actions", "block_id": "en", "elements": [button]}]

    assert not (await thread.click(post, action)).acknowledged
    assert await redis.hlen(key("seen", thread.id)) == 1
