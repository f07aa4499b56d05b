"""Threads that an earlier release stored go on, and those of a later one are left alone."""

import asyncio
import json
from hashlib import sha256
from pathlib import Path

import pytest
import yaml

from agents.errors import SetupError
from bot.sandbox.slack import BOT, Channel, ChatMessage, User
from bot.store.keys import key
from bot.store.version import FORMAT, STAMP
from tests.fixtures.dumps import dump, restore
from tests.scenarios.commands import copydesk

FIXTURES = Path(__file__).parents[1] / "fixtures"
NOTES = {
    "stopped": ["First.", "Second."],
    "unposted": ["First."],
    "mid-turn": ["First.", "Second.", "Third."],
}
PAGE = """# Pilots in small harbours

Small harbours schedule pilots on weekly rosters. Pilot bookings close at noon the day before.
"""


@pytest.fixture(autouse=True)
def small_library(environment, tmp_path):
    (tmp_path / "library").mkdir()
    (tmp_path / "library/pilots.md").write_text(PAGE)
    environment["COPYDESK_LIBRARY"] = str(tmp_path / "library")


def as_recorded(recording, workspace, new_thread):
    editor = workspace.users[recording["editor"]] = User(recording["editor"], "Editor")
    channel = Channel(recording["channel"], "editorial", "channel", {BOT, editor})
    if colleague := recording.get("colleague"):
        workspace.users[colleague] = User(colleague, "Colleague")
    workspace.channels[channel.id] = channel
    threads = {}
    for name, outlines in recording["slack"].items():
        root, *replies = messages = [
            ChatMessage(
                channel, **{"text": ""} | each | {"author": workspace.users[each["author"]]}
            )
            for each in outlines
        ]
        for reply in replies:
            reply.thread_ts = root.ts
        root.replies = replies
        channel.messages |= {message.ts: message for message in messages}
        threads[name] = new_thread(editor=editor, channel=channel)
        threads[name].root = root
    # This machine's clock may be behind the one that made the recording.
    workspace._microseconds = int(max(channel.messages).replace(".", "")) + 10**8
    return threads


async def file_from(thread, request):
    count = len(thread.files)
    await thread.say(request)
    return (await thread.until(lambda: thread.files[count:], "a file"))[0]


async def go_on(name, thread, idle):
    """Takes a thread from where it was stored to a sign-off, by its own buttons."""
    last = thread.messages[-1]
    match name:
        case "new":
            await thread.reach_research()
        case "retry" | "stopped":
            for post in [post for post in thread.posts if "retry" in post.buttons]:
                await thread.click(post, "retry")
        case "approved":
            [signed] = json.loads((await file_from(thread, "send the record")).text)["signoffs"]
            file = await file_from(thread, "send the file")
            assert sha256(file.content).hexdigest() == signed["file_sha256"]
            assert signed["text_sha256"] in file.text
            await thread.mention("shorter ending")
        case "disputed":
            await thread.say("go with Editor")
        case "unposted" if len(thread.replies("review")) == 1:
            await thread.say("approved")
    if name not in ("new", "researched", "drafted", "fanout"):
        await thread.gate(
            after=last if name != "unposted" else thread.replies("review")[0].messages[0]
        )
        await idle()
    if not thread.replies("review"):
        await thread.click(last := await thread.gate(), "approve")
        await thread.gate(after=last)
    file = await thread.approve()

    assert "pilots.md" in file.text
    assert file.name.endswith(f"-v{len(thread.replies('review'))}.md")
    assert all(words in file.text for words in NOTES.get(name, ()))
    return file


@pytest.mark.parametrize("kind", ["", "-in-progress"])
@pytest.mark.parametrize("number", range(1, FORMAT + 1))
async def test_every_stored_thread_goes_on_to_sign_off(
    number, kind, slack, replicas, new_thread, redis, idle
):
    stored = (FIXTURES / f"format-{number}{kind}.yml").read_bytes()
    recording = yaml.load(stored, yaml.CSafeLoader)
    await restore(redis, recording["redis"])
    threads = as_recorded(recording, slack.workspace, new_thread)
    await replicas.start()

    files = await asyncio.gather(*(go_on(*each, idle) for each in threads.items()))

    revised = [not file.name.endswith("-v1.md") for file in files]
    assert revised == [bool(kind) or name == "approved" for name in threads]
    assert len(files) == (4 if kind else 7)


async def test_a_newer_format_is_refused_at_the_start_and_left_as_it_is(
    thread, replicas, environment, redis, idle
):
    bot = await replicas.start()
    await thread.reach_research()
    await idle()
    await bot.stop()
    assert await redis.incr(STAMP) == FORMAT + 1
    await redis.delete(key("edits", "T0HOME", "pause"))
    before = await threads_in(redis)

    with pytest.raises(SetupError, match="Upgrade Copydesk"):
        await bot.start()
    status, said = await copydesk(environment, "forget", f"T0HOME-C1-{thread.root.ts}")

    assert (status, "Upgrade Copydesk" in said) == (2, True)
    assert await threads_in(redis) == before


async def threads_in(redis):
    stored = await dump(redis)
    return {name: value for name, value in stored.items() if not name.startswith(key("jobs"))}
