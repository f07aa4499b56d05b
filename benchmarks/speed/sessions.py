"""Our session service and ADK's own, called directly on one Redis."""

import time
from collections import defaultdict
from collections.abc import Awaitable
from statistics import median

from google.adk.events import Event
from google.adk.integrations.redis import RedisSessionService as StockSessionService
from google.adk.sessions import BaseSessionService
from google.adk.sessions.base_session_service import GetSessionConfig
from google.genai.types import ModelContent
from redis.asyncio import Redis

from benchmarks.speed.baseline import add_history
from benchmarks.speed.report import Report, Row
from benchmarks.speed.sides import redis_server
from bot.store.adk.sessions import RedisSessionService
from bot.store.connection import connect

FASTER = {20: 3, 100: None, 600: 50}
"""The target for an append after this many events."""
FEWEST, MOST = min(FASTER), max(FASTER)
RECENT = 10
CALLS = 5


async def measure(report: Report, runs: int) -> None:
    theirs, ours = defaultdict(list), defaultdict(list)
    async with redis_server() as (url, _), Redis.from_url(url) as plain, connect(url) as client:
        services = StockSessionService(redis_client=plain), RedisSessionService(client)
        for service in services:
            await _sample(service, FEWEST, defaultdict(list))
        for events in [*FASTER] * runs:
            for service, samples in zip(services, (theirs, ours), strict=True):
                await _sample(service, events, samples)
        stored = _event().model_dump_json(exclude_none=True)
        bare = median([await _milliseconds(plain.rpush("bare", stored)) for _ in range(100)])

    def row(work: str, key: tuple[str, int], faster: int | None) -> Row:
        return Row(work, "ms", median(theirs[key]), median(ours[key]), faster)

    appends = [row(f"Appending 2 KB after {n} events", ("append", n), FASTER[n]) for n in FASTER]
    ends = appends[0].ours, appends[-1].ours
    report.rows += [
        *appends,
        Row(
            f"Appending stays flat, to {MOST}", "ms", *ends, within=1.5, against=f"ours at {FEWEST}"
        ),
        row(f"Loading the last {RECENT} of {MOST} events", ("load", MOST), 10),
    ]
    report.aside("A bare RPUSH of that event", "ms", None, bare)


async def _sample(service: BaseSessionService, events: int, samples: dict) -> None:
    owner = {"app_name": "speed", "user_id": "editor"}
    session = await service.create_session(**owner)
    history = [_event() for _ in range(events)]
    if isinstance(service, StockSessionService):
        await add_history(service, session, history)
    else:
        for event in history:
            await service.append_event(session, event)
    recent = GetSessionConfig(num_recent_events=RECENT)
    for _ in range(CALLS):
        load = service.get_session(**owner, session_id=session.id, config=recent)
        samples["load", events].append(await _milliseconds(load))
    for _ in range(CALLS):
        append = service.append_event(session, _event())
        samples["append", events].append(await _milliseconds(append))


def _event() -> Event:
    return Event(author="writer", invocation_id="turn", content=ModelContent("word " * 400))


async def _milliseconds(call: Awaitable[object]) -> float:
    began = time.perf_counter()
    await call
    return 1000 * (time.perf_counter() - began)
