"""Lanes that are postponed, and requests that are kept for later."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp.test_utils import TestClient, TestServer
from tenacity import AsyncRetrying, retry_if_not_result, stop_after_delay, wait_fixed

from agents.contract import Person, Request
from bot.monitoring.metrics import metrics_site
from bot.store.forgetting import forget
from bot.store.queue import drainer, lanes, timers
from bot.store.queue import jobs as jobs_module
from bot.store.queue.hold import Postponed
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import Entry
from bot.worker.retention import forget_idle
from bot.worker.upkeep import with_upkeep
from tests.fixtures.dumps import dump

THREAD = "T1-C1-1.000001"
HOUR = 3600


def entry(name, due_in=0):
    sent_at = datetime.now(UTC) + timedelta(seconds=due_in)
    return Entry(request=Request(id=name, author=Person(id="U1"), sent_at=sent_at))


async def until(look):
    retry = retry_if_not_result(bool)
    await AsyncRetrying(retry=retry, wait=wait_fixed(0.01), stop=stop_after_delay(20))(look)


class ClosableWorker:
    """Serves lanes as a worker does, and postpones them for as long as it is closed."""

    def __init__(self, redis):
        self.closed, self.tries, self.served = True, [], []
        self.serve = with_upkeep(redis, self._serve)
        self._redis = redis

    async def _serve(self, lane, head):
        head = await lane.begin(len(await lane.entries()) - 1 if self.closed else 0)
        self.tries.append((head.request.id, lane.crashes, lane.deaths))
        if self.closed:
            raise Postponed("is_archived")
        self.served.append(head.request.id)

    async def rests(self, *, tries):
        async def at_rest():
            return len(self.tries) >= tries and not await self._redis.exists(lanes.BUSY)

        await until(at_rest)


@pytest.fixture
def worker(redis, monkeypatch):
    monkeypatch.setattr(drainer, "BACK_OFF_SECONDS", (HOUR,))
    return ClosableWorker(redis)


@pytest.fixture
async def postponed(worker, working):
    async with working(worker.serve) as jobs:
        await jobs.submit(THREAD, entry("a"), joins=True)
        await worker.rests(tries=1)
        yield jobs


async def test_a_postponed_lane_is_tried_on_a_timer_less_and_less_often(
    redis, worker, working, monkeypatch
):
    monkeypatch.setattr(drainer, "BACK_OFF_SECONDS", (0.01, 0.02, HOUR))
    monkeypatch.setattr(jobs_module, "SWEEP_SECONDS", HOUR)
    async with working(worker.serve) as jobs:
        await jobs.submit(THREAD, entry("a"), joins=True)
        await worker.rests(tries=3)

    assert worker.tries == [("a", 0, 0)] * 3
    assert await lanes.threads_until(redis, lanes.TIMERS, time.time() + HOUR / 2) == []


async def test_a_new_request_wakes_the_lane_and_the_begun_head_stays_first(postponed, worker):
    await postponed.submit(THREAD, entry("b", due_in=-HOUR), joins=False)
    await worker.rests(tries=2)
    assert [name for name, *_ in worker.tries] == ["a", "a"]

    worker.closed = False
    await postponed.submit(THREAD, entry("c"), joins=False)
    await worker.rests(tries=5)

    assert worker.served == ["a", "b", "c"]


async def test_a_request_that_comes_during_a_failing_try_is_not_left_to_the_timer(
    redis, worker, working
):
    async def reopen_just_too_late(lane, head):
        if worker.closed:
            worker.closed = False
            await lanes.append(redis, THREAD, entry("b"), joins=False)
            raise Postponed
        await worker.serve(lane, head)

    async with working(reopen_just_too_late) as jobs:
        await jobs.submit(THREAD, entry("a"), joins=True)
        await worker.rests(tries=2)

    assert worker.served == ["a", "b"]


async def test_the_sweep_leaves_a_postponed_lane_and_a_new_worker_tries_it(
    redis, postponed, worker, working
):
    # Only the sweep can start this other lane, so it has been round when that has been tried.
    await lanes.append(redis, "other", entry("z"), joins=True)
    await worker.rests(tries=2)
    assert [name for name, *_ in worker.tries] == ["a", "z"]

    worker.closed = False
    async with working(worker.serve):
        await worker.rests(tries=4)

    assert sorted(worker.served) == ["a", "z"]


async def test_a_postponed_lane_is_counted_apart_from_the_queue(redis, postponed):
    async with TestClient(TestServer(metrics_site(redis))) as client:
        lines = (await (await client.get("/metrics")).text()).splitlines()

    assert "copydesk_postponed_threads 1.0" in lines
    assert {"copydesk_queue_depth 0.0", "copydesk_queue_age_seconds 0.0"} <= set(lines)


async def test_retention_spares_a_postponed_lane_and_forget_erases_it(redis, postponed):
    await postponed.submit_later(THREAD, entry("weekly", due_in=HOUR))
    assert await forget_idle(redis, -1) == []

    assert "waiting" in await forget(redis, THREAD)

    await postponed.submit_later(THREAD, entry("too late", due_in=HOUR))
    assert THREAD not in str(await dump(redis))


async def test_a_request_for_later_joins_once_when_due_even_after_a_restart(
    redis, redis_url, worker, working
):
    worker.closed = False
    async with Jobs.open(redis, redis_url, lease_seconds=600) as jobs:
        await jobs.submit(THREAD, entry("a"), joins=True)
        for name, due_in in [("weekly", HOUR), ("soon", 0.3), ("soon", 0.2), ("missed", -HOUR)]:
            await jobs.submit_later(THREAD, entry(name, due_in))

    async with working(worker.serve) as jobs, working(worker.serve):
        await worker.rests(tries=3)
        # The sweep makes up for a pydocket timer that was never set.
        await timers.keep(redis, THREAD, entry("last", due_in=0.3))
        await worker.rests(tries=4)

    assert worker.served == ["a", "missed", "soon", "last"]
