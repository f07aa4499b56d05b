"""Writes tests/fixtures/format-N.yml for today's format. Run it with pytest, by its path.

Once a format is released, its file must never be written again.
"""

import asyncio

import yaml

from bot.sandbox.model.server import Fault
from bot.store.keys import FORMAT, key
from tests.fixtures.dumps import dump
from tests.scenarios.test_stored_threads import FIXTURES, small_library  # noqa: F401


async def test_record(replicas, new_thread, model, slack, redis, idle, editor, channel):
    names = "new", "researched", "drafted", "approved", "retry", "fanout", "waiting"
    threads = {name: new_thread() for name in names}
    bot = await replicas.start()
    await threads["new"].section(after=await threads["new"].mention("What can you do?"))
    await threads["researched"].reach_research()
    await threads["drafted"].reach_draft()
    await threads["approved"].reach_signoff()
    await threads["fanout"].fan_out("Pilot rosters\nPilot bookings")
    await threads["fanout"].gate()
    last_gate = await threads["waiting"].reach_research()
    await idle()
    model.script("plan", Fault(400), times=10)
    await threads["retry"].button("retry", after=await threads["retry"].mention())
    await idle()
    async with asyncio.timeout(60):
        while await redis.exists(key("edits", "T0HOME")):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    await bot.restart(COPYDESK_ONLY="receive")
    await threads["waiting"].click(last_gate, "approve")
    await slack.delivery.settled()

    stored = await dump(redis)
    recording = {
        "editor": editor.id,
        "channel": channel.id,
        "slack": {name: list(map(outline, thread.messages)) for name, thread in threads.items()},
        # Jobs are pydocket's own, and a lane that has none is given one.
        "redis": {name: it for name, it in stored.items() if not name.startswith(key("jobs"))},
    }
    text = yaml.safe_dump(recording, sort_keys=False, allow_unicode=True, width=10**6)
    (FIXTURES / f"format-{FORMAT}.yml").write_text(text)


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
