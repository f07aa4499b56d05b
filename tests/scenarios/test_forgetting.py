"""`copydesk forget` and the retention period."""

import asyncio
import time

import pytest

from bot.sandbox.slack.workspace import TEAM
from bot.store.forgetting import forget
from bot.store.keys import key
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import ACTIVITY
from bot.worker.retention import forget_idle
from tests.fixtures.dumps import dump
from tests.scenarios.commands import copydesk

DAY = 24 * 3600


def key_of(thread):
    return f"{TEAM}-{thread.channel.id}-{thread.root.ts}"


def link_to(thread, message):
    address = f"https://team.slack.com/archives/{thread.channel.id}/p{message.ts.replace('.', '')}"
    return address if message is thread.root else f"{address}?thread_ts={thread.root.ts}&cid=C1"


async def traces_of(redis, thread):
    stored = await dump(redis)
    return [name for name, value in stored.items() if thread.root.ts in f"{name} {value}"]


async def gone(redis, thread):
    async with asyncio.timeout(20):
        while await traces_of(redis, thread):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_link_to_a_reply_erases_its_thread_and_no_other(
    slack, thread, new_thread, colleague, environment, redis, idle
):
    other = new_thread()
    await asyncio.gather(thread.reach_draft(), other.reach_research("What do pilots charge?"))
    slack.faults.rate_limit("chat.update", times=1000)
    await thread.revise("shorter ending", by=colleague)
    await idle()
    await redis.config_resetstat()

    status, said = await copydesk(environment, "forget", link_to(thread, thread.posts[-1]))

    assert status == 0
    assert all(part in said for part in (key_of(thread), "drafts", "App Home", "tokens", "edits"))
    assert not {"cmdstat_scan", "cmdstat_keys"} & set(await redis.info("commandstats"))
    assert await traces_of(redis, thread) == []
    assert "harbours" not in (await thread.home()).shown
    await other.reach_signoff()
    assert (await copydesk(environment, "forget", key_of(thread)))[0] == 1


async def test_a_link_erases_the_rules_that_retention_has_left(thread, environment, redis, idle):
    await thread.mention("remember: never say Petrel")
    await thread.reply("notice")
    await idle()
    await forget_idle(redis, 0)

    status, _ = await copydesk(environment, "forget", link_to(thread, thread.root))

    assert status == 0
    assert await traces_of(redis, thread) == []


async def test_a_running_turn_does_not_bring_a_thread_back(thread, model, redis, redis_url, idle):
    await thread.reach_draft()
    revising, routing = model.hold("revise"), model.hold("route", when="livelier")
    await thread.say("shorter ending")
    await thread.until(lambda: model.calls_to("revise"))
    await thread.say("make it livelier")
    await thread.until(lambda: "livelier" in model.calls_to("route")[-1].prompt)
    kinds = thread.kinds

    async with Jobs.open(redis, redis_url) as jobs, jobs.ending(key_of(thread)):
        assert "waiting" in await forget(redis, key_of(thread))

    assert await traces_of(redis, thread) == []
    spent = await redis.hget(key("spending-today", TEAM), "tokens")
    revising.set()
    routing.set()
    async with asyncio.timeout(20):
        while await redis.hget(key("spending-today", TEAM), "tokens") == spent:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    await gone(redis, thread)
    await thread.say("are you there?")
    await idle()
    assert (await traces_of(redis, thread), thread.kinds) == ([], kinds)


async def test_a_request_that_no_worker_has_seen_is_erased_with_its_job(
    replicas, thread, environment, redis, slack
):
    await replicas.start(COPYDESK_ONLY="receive")
    await thread.mention()
    await slack.delivery.settled()

    status, said = await copydesk(environment, "forget", link_to(thread, thread.root))

    assert (status, "waiting" in said) == (0, True)
    assert await traces_of(redis, thread) == []


async def test_the_embedded_stores_files_no_longer_hold_the_thread(
    replicas, thread, environment, tmp_path
):
    def on_disk():
        files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
        return [path for path in files if thread.root.ts.encode() in path.read_bytes()]

    bot = await replicas.start(REDIS_URL=None)
    await thread.reach_research()
    await bot.stop()
    assert on_disk()

    status, _ = await copydesk(environment | {"REDIS_URL": None}, "forget", key_of(thread))

    assert (status, on_disk()) == (0, [])


@pytest.mark.parametrize("target", ["*", "https://team.slack.com/archives/C1/p1234567?thread_ts=*"])
async def test_what_names_no_thread_is_refused(environment, target):
    status, said = await copydesk(environment, "forget", target)

    assert (status, "Copy link" in said) == (2, True)


async def test_retention_erases_only_threads_that_have_rested_long_enough(
    replicas, new_thread, model, redis, idle
):
    old, revived, working = threads = [new_thread() for _ in range(3)]
    await asyncio.gather(*(thread.reach_research() for thread in threads))
    await idle()
    long_ago = time.time() - 31 * DAY
    await redis.zadd(ACTIVITY, {key_of(thread): long_ago for thread in threads})
    await revived.ask("What can you do?")
    release = model.hold("route", when="Who are you")
    await working.say("Who are you?")
    await working.until(lambda: "Who are you" in model.calls_to("route")[-1].prompt)
    await redis.zadd(ACTIVITY, {key_of(working): long_ago})

    await replicas.start(COPYDESK_RETENTION_DAYS=30)

    await gone(redis, old)
    assert await asyncio.gather(*(forget_idle(redis, 30 * DAY) for _ in range(2))) == [[], []]
    release.set()
    await asyncio.gather(revived.reach_draft(), working.reach_draft())
