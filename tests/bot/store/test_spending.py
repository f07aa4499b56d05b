import asyncio
import json
import time
from contextlib import nullcontext, suppress
from datetime import date

import pytest

from agents.errors import OverBudget
from agents.llm.jobs.planner.split import SPLIT, SplitInput
from agents.llm.transport import JobAttempt
from agents.runtime.budget import Account
from agents.runtime.meter import MemoryMeter, Reservation, Usage
from agents.settings import FlowSettings
from bot.store import spending
from bot.store.keys import key
from bot.store.spending import RedisMeter


async def test_it_counts_as_the_meter_in_memory_does(redis):
    meters = RedisMeter(redis, "T1"), MemoryMeter()
    for meter in meters:
        await asyncio.gather(*(meter.add("a", model="large", tokens=7) for _ in range(100)))
        await meter.add("a", model="searches", tokens=0)
        await meter.add("a", searches=2)
        await meter.add("b", model="openai/small one", tokens=5)

    for thread in ("a", "b", "unknown"):
        assert await meters[0].read(thread) == await meters[1].read(thread)
    assert (await meters[0].read("a")).tokens == 700
    assert await RedisMeter(redis, "T2").read("c") == Usage()


async def test_each_day_starts_at_nothing_and_adds_no_key(redis, monkeypatch):
    meter = RedisMeter(redis, "T1")
    for day in range(1, 6):
        monkeypatch.setattr(spending, "today", lambda day=day: date(2027, 1, day))
        assert (await meter.read("a")).tokens_today == 0
        await meter.add("a", model="large", tokens=10)

    monkeypatch.setattr(spending, "today", lambda: date(2027, 1, 4))
    await meter.add("a", model="large", tokens=1)

    assert await meter.read("a") == Usage(tokens=51, models=("large",), tokens_today=11)
    assert [await redis.ttl(name) for name in await redis.keys()] == [-1, -1]


async def spend(redis, settings, thread, person):
    """A call of 1,000 tokens, as a process of its own would make it. False if it is refused."""
    account, bills = Account(RedisMeter(redis, "T1"), settings, thread, person), []
    attempt = JobAttempt(SPLIT, SplitInput(request="x" * 1000))
    with suppress(OverBudget):
        async with account.paying(bills, attempt, hold_slot=nullcontext):
            await asyncio.sleep(0)
            bills.append(("large", 1000))
        return True
    return False


@pytest.mark.parametrize(
    ("budget", "thread", "person"),
    [
        ({"copydesk_thread_budget": 3000}, "a", "U{}"),
        ({"copydesk_daily_budget": 3000}, "{}", "U{}"),
        ({"copydesk_daily_budget": 4000}, "{}", "U"),
    ],
)
async def test_of_many_calls_at_once_just_those_that_fit_start(
    redis, monkeypatch, budget, thread, person
):
    monkeypatch.setattr("agents.runtime.budget._LOOK_AGAIN_SECONDS", 0.01)
    settings = FlowSettings.load(**budget)

    started = await asyncio.gather(
        *(spend(redis, settings, thread.format(n), person.format(n)) for n in range(8))
    )

    assert sum(started) == 3
    assert await redis.keys("*reserved*") == []
    assert await redis.ttl(*await redis.keys("*people*")) > 0


async def test_the_reservation_of_a_dead_process_lapses(redis):
    lapsed = Reservation("dead", "a", "U", 10**9, until=time.time() - 1)
    await redis.hset(key("spending-reserved", "T1"), lapsed.id, json.dumps(lapsed))

    assert await asyncio.wait_for(spend(redis, FlowSettings.load(), "a", "U"), 5)
    assert await redis.keys("*reserved*") == []
