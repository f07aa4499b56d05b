"""/fanout, from the slash command to the first request of its thread."""

import pytest

from bot.sandbox.slack import BOT
from bot.slack.people import LONGEST_MESSAGE
from bot.store.keys import key
from bot.store.queue.lanes import BUSY

TASKS = "Pilot charges\nPilot rosters"

both_modes = pytest.mark.parametrize("socket_mode", [False, True], ids=["http", "socket"])


def roots(channel):
    return [message for message in channel.messages.values() if not message.thread_ts]


@pytest.fixture
def no_trace(idle, redis, model):
    async def check(thread):
        await idle()
        shared = key("jobs").encode(), key("format").encode()
        kept = [name for name in await redis.keys() if not name.startswith(shared)]
        assert (kept, model.calls, thread.channel.messages) == ([], [], {})

    return check


@both_modes
async def test_a_command_opens_a_thread_that_is_the_bots(socket_mode, replicas, thread, model):
    await replicas.start(socket_mode=socket_mode)

    root = await thread.fan_out(TASKS)
    await thread.reply()

    assert root.author == BOT
    assert root.shown.startswith(thread.editor.mention)
    assert root.shown.endswith(TASKS)
    assert (len(model.calls_to("research")), model.calls_to("route")) == (2, [])
    assert "Mention me with a topic" in (await thread.ask("What can you do?")).text
    assert thread.private_notices == []


async def test_a_command_works_in_a_direct_message(slack, editor, new_thread):
    thread = new_thread(channel=slack.workspace.direct(editor))

    await thread.fan_out(TASKS)

    assert "pilot" in (await thread.reply()).text.lower()


async def test_the_askers_words_ping_nobody_and_link_nowhere(thread):
    root = await thread.fan_out("<!channel> @here *fees* at [our site](https://example.com/a)")

    [words] = [block["text"] for block in root.blocks[1:]]
    assert words["type"] == "plain_text"
    assert "*fees* at our site (https://example.com/a)" in words["text"]
    assert not any(ping in root.shown + root.text for ping in ("<!channel>", "@here"))
    assert not root.unfurls


async def test_the_longest_text_still_opens_a_thread(thread):
    root = await thread.fan_out("@here " * (LONGEST_MESSAGE // 6))

    assert root.shown.count("here") > 1000


async def test_a_lost_response_and_a_second_copy_leave_one_root_and_one_run(
    thread, slack, model, idle
):
    slack.faults.lose_response("chat.postMessage")
    await thread.fan_out(TASKS)
    await idle()

    [command] = [each for each in slack.delivery.attempts if each.kind == "slash_commands"]
    assert (await slack.delivery.attempt(command.kind, command.payload)).acknowledged
    await idle()

    assert roots(thread.channel) == [thread.root]
    assert (len(thread.cards), len(model.calls_to("research"))) == (1, 2)


async def test_a_root_in_doubt_is_found_by_the_next_worker(bot, thread, slack, colleague, idle):
    slack.faults.lose_response("chat.postMessage")
    slack.faults.retry_after = 60
    slack.faults.rate_limit("conversations.history")
    await thread.fan_out(TASKS)
    await thread.until(lambda: any(call.error == "ratelimited" for call in slack.calls))
    slack.methods.page_size = 1
    lunch = await slack.people.say(colleague, thread.channel, "Lunch?")

    await bot.restart()
    await idle()

    assert roots(thread.channel) == [thread.root, lunch]
    assert len(thread.cards) == 1


@both_modes
async def test_a_command_that_cannot_be_stored_says_so(socket_mode, replicas, thread, redis):
    await replicas.start(socket_mode=socket_mode)
    await redis.config_set("min-replicas-to-write", 1)
    try:
        await thread.command(TASKS)
    finally:
        await redis.config_set("min-replicas-to-write", 0)

    assert "Please try again" in await thread.private_notice(to=thread.editor)


async def test_a_command_is_acknowledged_while_slacks_api_is_down(bot, thread, slack, redis):
    slack.faults.down = True

    assert (await thread.command(TASKS)).answer == {}
    assert await redis.hlen(BUSY) == 1

    slack.faults.down = False
    await thread.until(lambda: roots(thread.channel))


@pytest.mark.parametrize(
    ("text", "answer"),
    [(" \n ", "/fanout"), ("x" * (LONGEST_MESSAGE + 1), "12,000 characters")],
    ids=["empty", "too long"],
)
async def test_text_that_cannot_be_used_is_answered_in_private(text, answer, thread, no_trace):
    await thread.command(text)

    assert answer in await thread.private_notice(to=thread.editor)
    await no_trace(thread)


async def test_where_the_bot_cannot_post_it_explains_in_private(
    slack, editor, colleague, new_thread, no_trace
):
    public = slack.workspace.add_channel("sales", editor)
    private = slack.workspace.add_channel("board", editor, private=True)
    between_people = slack.workspace.direct(colleague)
    for channel in (public, private, between_people):
        channel.members = {editor, colleague}
    archived = slack.workspace.add_channel("old", editor)
    archived.archived = True

    for channel, advice in [
        (public, "/invite @Copydesk"),
        (private, "In a private channel"),
        (between_people, "other people's direct messages"),
        (archived, "is archived"),
    ]:
        thread = new_thread(channel=channel)
        await thread.command(TASKS)

        assert advice in await thread.private_notice(to=editor)
        await no_trace(thread)


async def test_any_other_refusal_is_named(thread, slack, no_trace):
    slack.faults.refuse("chat.postMessage", "restricted_action")

    await thread.command(TASKS)

    assert "restricted" in await thread.private_notice(to=thread.editor)
    await no_trace(thread)


async def test_an_outsider_is_refused(thread, outsider, no_trace):
    await thread.command(TASKS, by=outsider)

    assert "Only members" in await thread.private_notice(to=outsider)
    await no_trace(thread)
