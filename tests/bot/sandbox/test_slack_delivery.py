import asyncio
from contextlib import asynccontextmanager

import pytest
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from bot.sandbox.serving import serving
from bot.sandbox.slack import BOT, StandInSlack

LABEL = {"type": "plain_text", "text": "Notes"}
GATE = [{"type": "actions", "elements": [{"type": "button", "action_id": "revise", "text": LABEL}]}]
FIELD = {"type": "plain_text_input", "action_id": "text"}
MODAL = {
    "type": "modal",
    "callback_id": "notes",
    "title": LABEL,
    "submit": LABEL,
    "blocks": [{"type": "input", "block_id": "notes", "label": LABEL, "element": FIELD}],
}


@pytest.fixture
async def slack():
    async with StandInSlack().running() as slack:
        slack.delivery.retry_delays = (0, 0, 0)
        yield slack


@pytest.fixture
def editor(slack):
    return slack.workspace.add_person("Editor")


@pytest.fixture
def channel(slack, editor):
    return slack.workspace.add_channel("desk", editor)


@asynccontextmanager
async def bolt(slack, *, socket_mode=False, secret=None):
    """A Bolt app that keeps the messages and mentions it gets in `heard`."""
    settings = slack.environment()
    app = AsyncApp(
        client=AsyncWebClient(settings["SLACK_BOT_TOKEN"], settings["SLACK_API_URL"]),
        signing_secret=secret or settings["SLACK_SIGNING_SECRET"],
        process_before_response=True,
        ignoring_self_events_enabled=False,
    )
    app.heard = []

    @app.event("message")
    @app.event("app_mention")
    async def hear(event):
        app.heard.append(event)

    if not socket_mode:
        async with serving(app.web_app()) as address:
            slack.delivery.addresses.append(address)
            yield app
        return
    handler = AsyncSocketModeHandler(app, slack.environment(socket_mode=True)["SLACK_APP_TOKEN"])
    await handler.connect_async()
    try:
        await slack.workspace.until(lambda: slack.delivery.sockets)
        yield app
    finally:
        await handler.close_async()


@pytest.fixture(params=["http", "socket"])
async def app(request, slack):
    async with bolt(slack, socket_mode=request.param == "socket") as app:
        yield app


def kinds(app):
    return sorted(event.get("subtype", event["type"]) for event in app.heard)


async def test_a_mention_arrives_as_two_events_on_any_replica(slack, editor, channel):
    async with bolt(slack) as first, bolt(slack) as second:
        await slack.people.say(editor, channel, f"{BOT.mention} tides & <pilots>")

    assert sorted([kinds(first), kinds(second)]) == [["app_mention"], ["message"]]
    assert first.heard[0]["text"] == f"{BOT.mention} tides &amp; &lt;pilots&gt;"
    assert len({attempt.payload["event_id"] for attempt in slack.delivery.attempts}) == 2


async def test_a_direct_message_is_never_a_mention(slack, app, editor):
    await slack.people.say(editor, slack.workspace.direct(editor), BOT.mention)

    assert [(event["type"], event["channel_type"]) for event in app.heard] == [("message", "im")]


async def test_the_bots_reply_is_echoed_and_changes_the_root(slack, app, editor, channel):
    root = await slack.people.say(editor, channel, "Topic")

    await app.client.chat_postMessage(channel=channel.id, thread_ts=root.ts, text="On it")
    await slack.delivery.settled()

    assert kinds(app) == ["message", "message", "message_changed"]
    assert [event["text"] for event in app.heard if "bot_id" in event] == ["On it"]


async def test_an_edited_mention_mentions_again(slack, app, editor, channel):
    root = await slack.people.say(editor, channel, BOT.mention)
    app.heard.clear()

    await slack.people.edit(root, f"{BOT.mention} tides")

    assert kinds(app) == ["app_mention", "message_changed"]


async def test_a_deleted_root_with_replies_leaves_a_tombstone(slack, app, editor, channel):
    root = await slack.people.say(editor, channel, "Topic", files={"notes.txt": b"Tides"})
    reply = await slack.people.say(editor, root, "Also", broadcast=True)
    await slack.people.delete(root)
    await slack.people.delete(reply)

    assert {"file_share", "thread_broadcast"} < set(kinds(app))
    assert app.heard[-2]["message"]["subtype"] == "tombstone"
    assert app.heard[-1]["deleted_ts"] == reply.ts


async def test_only_subscribed_events_arrive():
    async with StandInSlack(events={"app_mention"}).running() as slack, bolt(slack) as app:
        editor = slack.workspace.add_person("Editor")
        await slack.people.say(editor, slack.workspace.add_channel("desk", editor), BOT.mention)

    assert kinds(app) == ["app_mention"]


async def test_an_event_that_is_refused_is_retried_three_times(slack, editor, channel):
    async with bolt(slack, secret="another") as app:
        await slack.people.say(editor, channel, "Hello")
        await slack.delivery.settled()

    assert [a.retry for a in slack.delivery.attempts if not a.acknowledged] == [0, 1, 2, 3]
    assert app.heard == []


async def test_a_late_acknowledgement_does_not_count(slack, app, editor):
    slack.delivery.patience, slack.delivery.retry_delays = 0.02, (0,)
    released = asyncio.Event()

    @app.event("app_home_opened")
    async def stall():
        await released.wait()

    await slack.people.open_home(editor)
    await slack.delivery.settled()
    released.set()

    assert [attempt.acknowledged for attempt in slack.delivery.attempts] == [False, False]


async def test_events_can_be_doubled_reordered_and_only_retried(slack, app, editor, channel):
    slack.faults.duplicate_events = True
    async with slack.delivery.reordered():
        await slack.people.say(editor, channel, "first")
        await slack.people.say(editor, channel, "second")
    slack.faults.duplicate_events, slack.faults.only_retries = False, True
    await slack.people.say(editor, channel, "third")
    await slack.delivery.settled()

    assert [event["text"] for event in app.heard] == ["second", "second", "first", "first", "third"]
    assert slack.delivery.attempts[-1].retry == 1


async def test_a_click_opens_a_modal_whose_notes_come_back(slack, app, editor, channel):
    notes = []

    @app.action("revise")
    async def open_modal(ack, body, client):
        await client.views_open(trigger_id=body["trigger_id"], view=MODAL)
        await ack()

    @app.view("notes")
    async def take(ack, view):
        notes.append(view["state"]["values"]["notes"]["text"]["value"])
        await ack()

    posted = await app.client.chat_postMessage(channel=channel.id, text="Gate", blocks=GATE)
    await slack.people.click(editor, channel.messages[posted["ts"]], "revise")
    with pytest.raises(ValueError, match="Notes is empty"):
        await slack.people.submit(editor, "")
    await slack.people.submit(editor, "shorter ending")

    assert notes == ["shorter ending"]
    assert slack.workspace.modals == {}


@pytest.mark.parametrize(
    ("seconds", "length", "error"),
    [(-1, 3000, "expired_trigger_id"), (60, 3001, "invalid_arguments")],
)
async def test_a_late_or_oversized_modal_is_refused(slack, editor, channel, seconds, length, error):
    slack.methods.trigger_seconds = seconds
    attempt = await slack.people.command(editor, channel, "/fanout")

    async with bolt(slack) as app:
        with pytest.raises(SlackApiError, match=error):
            await app.client.views_open(
                trigger_id=attempt.payload["trigger_id"],
                view={**MODAL, "private_metadata": "x" * length},
            )


async def test_a_command_is_answered_privately_and_at_most_five_times(slack, app, editor, channel):
    channel.members.remove(BOT)

    @app.command("/fanout")
    async def answer(ack, respond, command):
        for number in range(6):
            await respond(str(number))
        await ack(command["text"])

    await slack.people.command(editor, channel, "/fanout three tasks")

    assert [message.text for message in channel.ephemerals] == [*"01234", "three tasks"]


async def test_opening_home_shows_what_the_app_publishes(slack, app, editor):
    @app.event("app_home_opened")
    async def publish(event, client):
        await client.views_publish(user_id=event["user"], view={"type": "home", "blocks": GATE})

    await slack.people.open_home(editor)

    assert list(slack.workspace.homes[editor].buttons) == ["revise"]
