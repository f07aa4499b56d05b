from bot.sandbox.slack import BOT
from bot.store.forgetting import forget
from bot.store.queue.lanes import BUSY


async def test_the_draft_is_written_unseen_and_any_replica_finds_it(thread, replicas, model, idle):
    first = await replicas.start()
    await thread.reach_research()
    await idle()
    calls = len(model.calls)
    assert (thread.kinds, len(thread.cards), len(model.calls_to("review"))) == (["research"], 1, 1)

    await first.restart()
    await thread.approve()

    assert len(model.calls) == calls


async def test_approve_joins_the_writing_whichever_replica_hears_it(
    thread, replicas, model, editor, colleague
):
    await replicas.start()
    await replicas.start()
    writing = model.hold("write")
    gate = await thread.reach_research()
    await thread.say(f"{editor.mention} fine by me", by=colleague)
    await thread.ask("What do pilots charge?")

    await thread.click(gate, "approve")
    await thread.until(lambda: len(thread.cards) == 2)
    writing.set()

    await thread.gate(after=gate)
    assert len(model.calls_to("write")) == 1


async def test_a_note_starts_it_afresh(thread, model):
    model.hold("write")
    await thread.reach_research()
    await thread.until(lambda: model.calls_to("write"))

    await thread.revise("add weather limits")
    await thread.approve()

    assert [call.reply is not None for call in model.calls_to("write")] == [False, True]
    assert "Weather limits" in thread.replies("draft")[0].text


async def test_forgetting_the_thread_ends_it(thread, new_thread, model, redis, replicas):
    writing = model.hold("write")
    await thread.reach_research()
    await thread.until(lambda: model.calls_to("write"))
    [key] = await redis.hkeys(BUSY)

    await forget(redis, key.decode())
    await thread.until(lambda: "no longer this job's" in replicas.log)
    writing.set()
    # Another thread's whole draft gives a first one that was still going the time to show.
    await new_thread().reach_draft()

    assert len(model.calls_to("judge")) == 6
    assert not [
        name
        for name in await redis.keys()
        if thread.root.ts.encode() in name and b"jobs" not in name
    ]


async def test_an_old_button_does_not_bring_a_forgotten_thread_back(thread, redis, idle):
    gate = await thread.reach_research()
    await idle()
    await forget(redis, f"{BOT.team}-{thread.channel.id}-{thread.root.ts}")

    await thread.click(gate, "approve")
    await idle()

    assert not [
        name
        for name in await redis.keys()
        if thread.root.ts.encode() in name and b"jobs" not in name
    ]
