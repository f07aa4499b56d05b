from contextlib import suppress

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st
from slack_sdk.errors import SlackApiError
from slack_sdk.models.blocks import MarkdownBlock, PlanBlock, TaskCardBlock
from slack_sdk.web.async_client import AsyncWebClient

from bot.sandbox.slack import BOT, StandInSlack
from bot.sandbox.slack.methods import SCOPES
from bot.sandbox.slack.payloads import typed


@pytest.fixture
async def slack():
    async with StandInSlack(set(SCOPES)).running() as slack:
        yield slack


@pytest.fixture
def client(slack):
    settings = slack.environment()
    return AsyncWebClient(settings["SLACK_BOT_TOKEN"], settings["SLACK_API_URL"], retry_handlers=[])


@pytest.fixture
def editor(slack):
    return slack.workspace.add_person("Editor")


@pytest.fixture
async def root(slack, editor):
    return await slack.people.say(editor, slack.workspace.add_channel("desk", editor), "Topic")


@pytest.fixture
def post(client, root):
    def post(text="Reply", **args):
        return client.chat_postMessage(
            channel=root.channel.id, thread_ts=root.ts, text=text, **args
        )

    return post


async def refusal(call):
    with pytest.raises(SlackApiError) as refused:
        await call
    return refused.value.response


def markdown(text):
    return {"type": "markdown", "text": text}


def plain(text):
    return {"type": "plain_text", "text": text}


def section(length):
    return {"type": "section", "text": plain("x" * length)}


def button(label=1, value=1):
    element = {"type": "button", "text": plain("x" * label), "value": "x" * value}
    return {"type": "actions", "elements": [element]}


def plan(tasks, status="complete"):
    cards = [{"task_id": str(n), "title": "Topic", "status": status} for n in range(tasks)]
    return {"type": "plan", "title": "Research", "tasks": cards}


LIMITS = {
    "blocks": (50, lambda n: [{"type": "divider"}] * n),
    "headings": (50, lambda n: [markdown("# Heading\n" * n)]),
    "headings with text": (25, lambda n: [markdown("# Heading\n\nOne.\n\nTwo.\n\n" * n)]),
    "markdown": (12_000, lambda n: [markdown("x" * 6000), markdown("x" * (n - 6000))]),
    "all text": (13_200, lambda n: [markdown("x" * 12_000), section(n - 12_000)]),
    "section": (3000, lambda n: [section(n)]),
    "header": (150, lambda n: [{"type": "header", "text": plain("x" * n)}]),
    "button label": (75, lambda n: [button(label=n)]),
    "button value": (2000, lambda n: [button(value=n)]),
    "tasks": (50, lambda n: [plan(n)]),
}


@pytest.mark.parametrize(("limit", "blocks"), LIMITS.values(), ids=LIMITS)
async def test_a_message_is_accepted_at_a_limit_and_refused_past_it(post, root, limit, blocks):
    await post(blocks=blocks(limit))

    answer = await refusal(post(blocks=blocks(limit + 1)))

    assert answer["error"] in ("invalid_blocks", "msg_blocks_too_long")
    assert len(root.replies) == 1


@pytest.mark.filterwarnings("ignore:The top-level `text`")
@pytest.mark.parametrize(
    ("args", "error"),
    [
        ({"text": ""}, "no_text"),
        ({"blocks": [section(0)]}, "invalid_blocks"),
        ({"blocks": [markdown("")]}, "invalid_blocks"),
        ({"blocks": [{"type": "banner"}]}, "invalid_blocks"),
        ({"blocks": [plan(1, "completed")]}, "invalid_blocks"),
        ({"blocks": [{"type": "divider", "block_id": "same"}] * 2}, "invalid_blocks"),
        ({"metadata": {"event_type": "a.b", "event_payload": {}}}, "invalid_metadata_format"),
    ],
)
async def test_a_malformed_message_is_refused(post, args, error):
    assert (await refusal(post(**args)))["error"] == error


async def test_blocks_built_by_the_sdk_are_accepted(post, root):
    task = TaskCardBlock(task_id="1", title="Tides", status="in_progress")

    await post(blocks=[MarkdownBlock(text="**Hi**"), PlanBlock(title="Research", tasks=[task])])

    assert root.replies[0].shown == "**Hi**\nResearch\nTides"


async def test_the_bot_edits_and_deletes_only_its_own_messages(client, post, root):
    own = {"channel": root.channel.id, "ts": (await post())["ts"]}

    await client.chat_update(**own, text="x" * 4000)
    assert (await refusal(client.chat_update(**own, text="x" * 4001)))["error"] == "msg_too_long"
    assert len(root.replies[0].text) == 4000
    await client.chat_delete(**own)

    assert root.replies == []
    answer = await refusal(client.chat_delete(channel=root.channel.id, ts=root.ts))
    assert answer["error"] == "cant_delete_message"


async def test_a_thread_is_read_in_pages_with_metadata_only_on_request(client, post, root):
    metadata = {"event_type": "mark", "event_payload": {"id": "a"}}
    stamps = [(await post(metadata=metadata))["ts"] for _ in range(4)]
    thread = {"channel": root.channel.id, "ts": root.ts}

    pages = await client.conversations_replies(
        **thread, oldest=stamps[0], limit=2, include_all_metadata=True
    )
    replies = [reply async for page in pages for reply in page["messages"][1:]]

    assert [(r["ts"], r["metadata"]) for r in replies] == [(ts, metadata) for ts in stamps[1:]]
    assert "metadata" not in (await client.conversations_replies(**thread))["messages"][1]


async def test_tokens_and_scopes_are_checked(slack, client, post):
    slack.methods.scopes.remove("chat:write")

    assert "chat:write" not in (await client.auth_test()).headers["x-oauth-scopes"]
    assert (await refusal(post()))["needed"] == "chat:write"
    assert (await refusal(client.auth_test(token="xoxb-wrong")))["error"] == "invalid_auth"
    slack.faults.token_revoked = True
    assert (await refusal(client.auth_test()))["error"] == "token_revoked"


async def test_an_upload_is_shared_and_downloads_only_with_the_scope(slack, client, root):
    upload = await client.files_upload_v2(
        channel=root.channel.id, thread_ts=root.ts, filename="article.md", content="# 港"
    )

    async def download():
        headers = {"Authorization": f"Bearer {client.token}"}
        async with aiohttp.request("GET", upload["file"]["url_private"], headers=headers) as page:
            return page.status, await page.text()

    assert [(file.name, file.text) for file in root.replies[0].files] == [("article.md", "# 港")]
    assert await download() == (200, "# 港")
    slack.methods.scopes.remove("files:read")
    assert await download() == (200, "<html><h1>Sign in</h1></html>")


async def test_people_and_channels_can_be_looked_up(slack, client, editor, root):
    outsider = slack.workspace.add_person("Outsider", outsider=True)
    slack.workspace.add_channel("private", editor, private=True).members.remove(BOT)

    person = (await client.users_info(user=outsider.id))["user"]
    joined = await client.users_conversations(
        user=editor.id, types="public_channel,private_channel"
    )

    assert person["team_id"] != (await client.auth_test())["team_id"]
    assert [channel["name"] for channel in joined["channels"]] == ["desk"]
    assert (await client.conversations_info(channel=root.channel.id))["channel"]["is_member"]


async def test_a_private_message_and_a_reaction_add_no_reply(client, editor, root):
    await client.chat_postEphemeral(channel=root.channel.id, user=editor.id, text="Psst")
    await client.reactions_add(channel=root.channel.id, timestamp=root.ts, name="eyes")

    assert [message.only_for for message in root.channel.ephemerals] == [editor]
    assert (root.reactions, root.replies) == ({"eyes"}, [])


async def test_planned_faults_strike_in_order(slack, post, root):
    slack.faults.rate_limit("chat.postMessage", after=1)
    slack.faults.lose_response("chat.postMessage")
    slack.faults.refuse("chat.postMessage", "fatal_error")

    await post("first")
    limited = await refusal(post("limited"))
    with pytest.raises(aiohttp.ClientConnectionError):
        await post("stored")
    failed = await refusal(post("failed"))
    slack.faults.down = True

    assert (limited.status_code, limited.headers["Retry-After"]) == (429, "1")
    assert failed["error"] == "fatal_error"
    assert (await refusal(post())).status_code == 503
    assert [reply.text for reply in root.replies] == ["first", "stored"]


async def test_rate_limits_allow_a_burst_and_no_more(slack, post, root):
    slack.faults.rate_limits = True

    with pytest.raises(SlackApiError, match="ratelimited"):
        for _ in range(100):
            await post()

    assert len(root.replies) >= 5


async def test_a_reply_to_a_deleted_root_lands_in_the_channel(slack, post, root):
    await slack.people.delete(root)

    answer = await post()

    assert "thread_ts" not in answer["message"]
    assert list(root.channel.messages) == [answer["ts"]]


@pytest.mark.parametrize(
    ("how", "kind", "errors"),
    [
        ("token_revoked", "channel", ["token_revoked"] * 4),
        ("not_in_channel", "channel", ["not_in_channel"] * 3 + [None]),
        ("not_in_channel", "group", ["channel_not_found"] * 3 + [None]),
        ("is_archived", "channel", ["is_archived", "is_inactive", None, None]),
    ],
)
async def test_access_is_taken_away_and_given_back(how, kind, errors, slack, client, post, root):
    root.channel.kind = kind
    own = {"channel": root.channel.id, "ts": (await post())["ts"]}

    async def post_edit_read_identify():
        calls = post(), client.chat_update(**own, text="new"), client.conversations_replies(**own)
        for call in (*calls, client.auth_test()):
            with suppress(SlackApiError):
                await call
        return [call.error for call in slack.calls[-4:]]

    with slack.closed(root.channel, how):
        assert await post_edit_read_identify() == errors
    assert await post_edit_read_identify() == [None] * 4


@given(st.text("<>&!a ;"))
def test_typed_text_is_escaped(text):
    assert typed(text) == text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def test_typed_links_and_mentions_take_slacks_form():
    text = "<@U1> see [tides](https://a.example/?x&y) or https://b.example."

    assert typed(text) == "<@U1> see <https://a.example/?x&amp;y|tides> or <https://b.example>."
