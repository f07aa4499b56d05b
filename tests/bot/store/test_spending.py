import asyncio
from datetime import date

from agents.runtime.budget import MemoryMeter, Usage
from bot.store import spending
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
