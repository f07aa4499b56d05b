"""Writes tests/fixtures/format-N*.yml for today's format. Run it with pytest, by its path.

Once a format is released, its files must never be written again.
"""

import asyncio

import pytest
import yaml

from bot.sandbox.model import Fault
from bot.store.keys import key
from bot.store.version import STAMP
from tests.fixtures.dumps import dump
from tests.scenarios.test_stored_threads import FIXTURES, small_library  # noqa: F401


async def at_rest(bot, new_thread, model, slack, idle, colleague):
    names = "new", "researched", "drafted", "approved", "retry", "fanout", "waiting"
    threads = {name: new_thread() for name in names}
    await threads["new"].reply(after=await threads["new"].mention("What can you do?"))
    await threads["researched"].reach_research()
    await threads["drafted"].reach_draft()
    await threads["approved"].reach_signoff()
    await threads["fanout"].fan_out("Pilot rosters\nPilot bookings")
    await threads["fanout"].gate()
    last_gate = await threads["waiting"].reach_research()
    await idle()
    model.script("plan", Fault(400))
    await threads["retry"].button("retry", after=await threads["retry"].mention())
    await idle()
    await bot.restart(COPYDESK_ONLY="receive")
    await threads["waiting"].click(last_gate, "approve")
    return threads


async def in_progress(bot, new_thread, model, slack, idle, colleague):
    """Each thread has a draft, and notes on it that have not become a shown version."""
    threads = {name: new_thread() for name in ("stopped", "disputed", "unposted", "mid-turn")}
    gates = {name: await thread.reach_draft() for name, thread in threads.items()}

    async def start_revising(name):
        release, calls = model.hold("revise"), len(model.calls_to("revise"))
        await threads[name].say("end with: First.")
        await threads[name].until(lambda: len(model.calls_to("revise")) > calls)
        return release, await threads[name].button("stop", after=gates[name])

    _, card = await start_revising("stopped")
    await threads["stopped"].say("end with: Second.")
    await threads["stopped"].click(card, "stop")
    await idle()

    answering = model.hold("answer")
    await threads["disputed"].say("What do pilots charge?")
    await threads["disputed"].say("shorter ending")
    await threads["disputed"].say("longer ending", by=colleague)
    await slack.delivery.settled()
    answering.set()
    await idle()

    revising, _ = await start_revising("unposted")
    with slack.closed(threads["unposted"].channel, "is_archived"):
        revising.set()
        await idle()
        await bot.stop()
    await bot.start()

    await start_revising("mid-turn")
    await bot.restart(COPYDESK_ONLY="receive")
    await threads["mid-turn"].say("end with: Second.")
    await threads["mid-turn"].submit_notes(gates["mid-turn"], "end with: Third.")
    return threads


@pytest.mark.parametrize(("leave", "suffix"), [(at_rest, ""), (in_progress, "-in-progress")])
async def test_record(leave, suffix, bot, new_thread, model, slack, redis, idle, editor, colleague):
    threads = await leave(bot, new_thread, model, slack, idle, colleague)
    await slack.delivery.settled()
    await save(threads, redis, editor, colleague, suffix)


async def save(threads, redis, editor, colleague, suffix):
    stored = await dump(redis, exact=True)
    recording = {
        "editor": editor.id,
        "colleague": colleague.id,
        "channel": next(iter(threads.values())).channel.id,
        "slack": {name: list(map(outline, thread.messages)) for name, thread in threads.items()},
        # Jobs are pydocket's own, and a lane that has none is given one.
        "redis": {name: it for name, it in stored.items() if not name.startswith(key("jobs"))},
    }
    text = yaml.safe_dump(recording, sort_keys=False, allow_unicode=True, width=10**6)
    file = FIXTURES / f"format-{int(await redis.get(STAMP))}{suffix}.yml"
    await asyncio.to_thread(file.write_text, text)


def outline(message):
    """Of Slack's side, only what the bot may look at again, and the buttons."""
    fields = {
        "ts": message.ts,
        "author": message.author.id,
        "text": message.text[:80],
        "metadata": message.metadata,
        "blocks": [block for block in message.blocks if block["type"] == "actions"],
    }
    return {name: value for name, value in fields.items() if value}
