import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

import pytest
from structlog.testing import capture_logs

from agents.contract import Person, Request
from bot.store.queue import lanes
from bot.store.queue.hold import Lane, LeaseLost
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import Entry
from bot.store.queue.presence import Presence
from bot.store.queue.suspects import Suspects
from bot.store.version import FORMAT, STAMP


def entry(name, **fields):
    return Entry(request=Request(id=str(name), author=Person(id="U1")), **fields)


async def ids(lane):
    return [found.request.id for found in await lane.entries()]


async def taken(redis, job):
    lane = Lane(redis, "thread")
    await lane.take(job)
    return lane


async def idle(redis):
    async with asyncio.timeout(20):
        while await redis.exists(lanes.BUSY):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_request_is_stored_once_even_after_it_was_served(redis):
    needs_job = [await lanes.append(redis, "thread", entry(n), joins=True) for n in "aab"]
    lane = await taken(redis, "a")
    assert needs_job == [True, False, False]
    assert await ids(lane) == ["a", "b"]
    assert [await lane.pop(), await lane.pop()] == [1, 0]

    assert not await lanes.append(redis, "thread", entry("a"), joins=True)
    assert set(await redis.keys()) == {b"copydesk:seen:thread", STAMP.encode()}


async def test_nothing_is_stored_for_a_thread_that_was_never_joined(redis):
    await lanes.append(redis, "thread", entry("chat"), joins=False)
    assert await redis.keys() == []

    await lanes.append(redis, "thread", entry("mention"), joins=True)
    await lanes.append(redis, "thread", entry("reply"), joins=False)
    lane = await taken(redis, "mention")
    assert await ids(lane) == ["mention", "reply"]
    assert [await lane.began_with(e.request) for e in await lane.entries()] == [True, False]


async def test_a_worker_that_lost_its_lane_can_neither_pop_nor_go_on(redis):
    await lanes.append(redis, "thread", entry("a"), joins=True)
    frozen = await taken(redis, "a")
    successor = await taken(redis, await Lane(redis, "thread").take("a"))

    for step in (frozen.pop, frozen.confirm, frozen.entries):
        with pytest.raises(LeaseLost):
            await step()
    await frozen.let_go()
    with pytest.raises(LeaseLost):
        await taken(redis, "a")
    await successor.refresh()
    assert (await ids(successor), successor.crashes, successor.deaths) == (["a"], 0, 0)


async def test_a_job_that_comes_again_after_its_end_cannot_take_the_next_ones_lane(redis):
    await lanes.append(redis, "thread", entry("a"), joins=True)
    await (await taken(redis, "a")).pop()
    await lanes.append(redis, "thread", entry("b"), joins=True)

    with pytest.raises(LeaseLost):
        await taken(redis, "a")


async def test_a_running_worker_leaves_a_lane_once_a_newer_release_has_stamped_the_store(
    redis, working
):
    served = []

    async def serve(lane, head):
        served.append((head.request.id, lane.crashes, lane.deaths, int(await redis.get(STAMP))))
        await redis.set(STAMP, FORMAT + 1)

    for name in "ab":
        await lanes.append(redis, "thread", entry(name), joins=True)
    assert int(await redis.getdel(STAMP)) == FORMAT
    with capture_logs() as log:
        async with working(serve), asyncio.timeout(20):
            while str(log).count("Upgrade Copydesk") < 2:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            assert len(served) == 1
            await redis.set(STAMP, FORMAT)
            await idle(redis)

    assert served == [("a", 0, 0, FORMAT), ("b", 0, 0, FORMAT)]


async def test_each_thread_is_served_in_order_one_turn_at_a_time_by_any_worker(redis, working):
    steps = {f"thread{n}": [] for n in range(150)}

    async def serve(lane, head):
        steps[lane.thread].append(f"start {head.request.id}")
        await asyncio.sleep(0)
        steps[lane.thread].append(f"end {head.request.id}")

    async def write(thread, replicas):
        for n in range(4):
            await asyncio.gather(*(r.submit(thread, entry(n), joins=True) for r in replicas))

    async with working(serve) as first, working(serve) as second:
        await asyncio.gather(*(write(thread, (first, second)) for thread in steps))
        await idle(redis)

    expected = [f"{step} {n}" for n in range(4) for step in ("start", "end")]
    assert all(seen == expected for seen in steps.values())


async def test_a_lane_with_no_job_is_swept_up_and_crashes_are_counted_by_request(redis, working):
    attempts = []

    async def serve(lane, head):
        attempts.append((head.request.id, lane.crashes))
        if head.request.id == "bad" and lane.crashes < 2:
            raise RuntimeError

    for name in ("bad", "good"):
        await lanes.append(redis, "thread", entry(name), joins=True)
    async with working(serve):
        await idle(redis)

    assert attempts == [("bad", 0), ("bad", 1), ("bad", 2), ("good", 0)]


async def test_a_worker_that_stops_hands_over_without_a_crash_or_a_wait(redis, working):
    begun, carried_on = asyncio.Event(), []

    async def hang(lane, head):
        begun.set()
        await asyncio.Future()

    async def serve(lane, head):
        carried_on.append((head.request.id, lane.crashes))

    async with working(hang) as jobs:
        await jobs.submit("thread", entry("a"), joins=True)
        await begun.wait()
    async with working(serve):
        await idle(redis)

    assert carried_on == [("a", 0)]


async def test_deaths_are_blamed_on_the_latest_suspect_and_not_on_its_neighbours(redis):
    jobs = dict.fromkeys(("innocent", "fatal"), "a")
    for thread in jobs:
        await lanes.append(redis, thread, entry("a"), joins=True)

    for _ in range(6):
        suspects, held = Suspects(head_start_seconds=0.01), []
        async with AsyncExitStack() as process:
            for thread in jobs:
                held.append(lane := Lane(redis, thread))
                await lane.take(jobs[thread])
                await lane.refresh()
                await process.enter_async_context(suspects.watching(lane))
        jobs = {thread: await Lane(redis, thread).take(job) for thread, job in jobs.items()}

    assert [lane.crashes for lane in held] == [0, 3]


async def leased_for_an_hour(jobs, thread):
    """pydocket takes a job that is due in an hour, like a leased one, to be in hand."""
    later = datetime.now(UTC) + timedelta(hours=1)
    await jobs._docket.add("drain", key=f"{thread}/1", when=later)(thread, "1")


async def test_a_job_that_is_leased_but_never_takes_its_lane_is_replaced(redis, redis_url):
    served = asyncio.Event()

    async def serve(lane, head):
        served.set()

    async with Jobs.open(redis, redis_url, lease_seconds=0.4) as jobs:
        await leased_for_an_hour(jobs, "thread")
        await jobs.submit("thread", entry(1), joins=True)
        async with jobs.working(serve):
            await idle(redis)

    assert served.is_set()


async def test_only_a_dead_workers_lane_is_taken_before_its_lease_ends(redis, redis_url):
    served, frozen = [], Presence(redis)

    async def serve(lane, head):
        served.append((lane.thread, lane.deaths))

    async with redis.pubsub() as connection, Jobs.open(redis, redis_url, 0.4) as jobs:
        await connection.subscribe(frozen.channel)
        for thread, process in {"frozen": frozen.process, "dead": "a"}.items():
            await lanes.append(redis, thread, entry(1), joins=True)
            await Lane(redis, thread, process).take("1")
            await leased_for_an_hour(jobs, thread)
        async with jobs.working(serve), asyncio.timeout(20):
            while await redis.hexists(lanes.BUSY, "dead"):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    assert served == [("dead", 1)]
    assert await redis.hgetall(lanes.BUSY) == {b"frozen": b"1"}


async def test_a_job_that_a_dead_worker_never_started_does_not_wait_for_its_lease(redis, redis_url):
    served = []

    async def serve(lane, head):
        served.append(lane.thread)

    async with Jobs.open(redis, redis_url, lease_seconds=3600) as jobs:
        for thread in ("begun", "leased"):
            await lanes.append(redis, thread, entry(1), joins=True)
            await leased_for_an_hour(jobs, thread)
        await Lane(redis, "begun", "dead process").take("1")
        async with jobs.working(serve):
            await idle(redis)

    assert sorted(served) == ["begun", "leased"]


async def test_a_frozen_workers_lane_is_taken_as_soon_as_its_lease_ends(redis, redis_url):
    served, frozen = asyncio.Queue(), Presence(redis)

    async def serve(lane, head):
        served.put_nowait(lane.thread)

    async with redis.pubsub() as connection, Jobs.open(redis, redis_url, 3600) as jobs:
        await connection.subscribe(frozen.channel)
        await jobs.submit("frozen", entry(1), joins=True)
        await Lane(redis, "frozen", frozen.process).take("1")
        queue = jobs._docket.stream_key, jobs._docket.worker_group_name
        await jobs._docket._ensure_stream_and_group()
        await redis.xreadgroup(queue[1], "frozen", {queue[0]: ">"})
        [leased] = await redis.xpending_range(*queue, "-", "+", 1)
        async with jobs.working(serve), asyncio.timeout(20):
            await jobs.submit("other", entry(1), joins=True)
            assert await served.get() == "other"
            await redis.xclaim(*queue, "frozen", 0, [leased["message_id"]], idle=3600_000)
            assert await served.get() == "frozen"


async def test_a_process_with_far_more_lanes_leaves_new_ones_to_another(redis, redis_url):
    served = asyncio.Queue()

    def serving(process):
        async def serve(lane, head):
            served.put_nowait(process)
            if lane.thread.startswith("long"):
                await asyncio.Future()

        return serve

    async def start(thread):
        await busy.submit(thread, entry(1), joins=True)
        return await served.get()

    async with AsyncExitStack() as stack, asyncio.timeout(20):
        enter = stack.enter_async_context
        busy, free = [await enter(Jobs.open(redis, redis_url, 0.4)) for _ in range(2)]
        await enter(busy.working(serving("busy")))
        for number in range(10):
            await start(f"long {number}")
        await enter(free.working(serving("free")))
        while await start(f"long {(number := number + 1)}") != "free":
            pass
        while not busy._docket.crowded:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

        takers = [await start(f"short {number}") for number in range(20)]

    assert takers.count("busy") <= 4


async def test_a_step_stays_claimed_for_its_time_whoever_holds_the_lane(redis):
    await lanes.append(redis, "thread", entry("a"), joins=True)
    dead = await taken(redis, "a")
    assert await dead.claim("long", 3600) and await dead.claim("short", 0)

    successor = await taken(redis, await Lane(redis, "thread").take("a"))

    assert [await successor.claim(step, 1) for step in ("long", "short")] == [False, True]
    with pytest.raises(LeaseLost):
        await dead.claim("new", 1)
