"""How soon each bot acknowledges a burst of new threads, and how late our event loop runs."""

import asyncio
import time
from statistics import median

import aiohttp

from benchmarks.speed import sides
from benchmarks.speed.report import Report, Row, percentile
from benchmarks.speed.threads import BaselineThread, CopydeskThread, Thread
from bot.sandbox.model import Pace

A_SECOND, SECONDS = 50, 2
WATCHED_SECONDS = 5
"""The loop is at its busiest after the burst, when the research comes back."""
PROBE_SECONDS = 0.02


async def measure(report: Report, pace: Pace, runs: int) -> None:
    """Each burst has a fresh process to itself, which is ended with its work undone."""
    theirs, ours, lags = [], [], []
    for _ in range(runs):
        async with sides.baseline(pace) as side:
            await BaselineThread(side).warm_up()
            theirs.append(await _burst(side, BaselineThread))
        async with sides.copydesk(pace) as side:
            await CopydeskThread(side).warm_up()
            waits, lag = await asyncio.gather(_burst(side, CopydeskThread), _lag(side))
            ours.append(waits)
            lags.append(lag)

    def typical(samples: list[list[float]], percent: int) -> float:
        return 1000 * median(percentile(run, percent) for run in samples)

    slowest = [1000 * max(map(max, samples)) for samples in (theirs, ours)]
    work = f"Acknowledging {A_SECOND} threads a second"
    patience = 1000 * side.slack.delivery.patience
    report.rows += [
        Row(f"{work}: p99", "ms", typical(theirs, 99), typical(ours, 99), faster=2),
        Row(f"{work}: slowest", "ms", patience, slowest[1], within=0.5, against="Slack's limit"),
    ]
    report.aside("Acknowledgement: median", "ms", typical(theirs, 50), typical(ours, 50))
    report.aside("Acknowledgement: slowest", "ms", *slowest)
    for name, percent in ("median", 50), ("p99", 99), ("slowest", 100):
        report.aside(f"Event-loop lag in the burst: {name}", "ms", None, typical(lags, percent))


async def _burst(side: sides.Side, kind: type[Thread]) -> list[float]:
    """Slack sends a mention as two events, and both count. One never acknowledged counts as 3 s."""
    threads = [kind(side) for _ in range(A_SECOND * SECONDS)]
    roots = await _at_intervals(1 / A_SECOND, [thread.begin for thread in threads])
    stamps = {root.ts for root in roots}
    return [
        attempt.seconds
        for attempt in side.slack.delivery.attempts
        if not attempt.retry and attempt.payload.get("event", {}).get("ts") in stamps
    ]


async def _lag(side: sides.Side) -> list[float]:
    async with aiohttp.ClientSession(raise_for_status=True) as http:

        async def probe() -> float:
            began = time.perf_counter()
            async with http.get(f"{side.address}/healthz"):
                return time.perf_counter() - began

        return await _at_intervals(PROBE_SECONDS, [probe] * round(WATCHED_SECONDS / PROBE_SECONDS))


async def _at_intervals(seconds: float, acts: list) -> list:
    """None waits for the one before, or a slow bot would be sent less."""

    async def when_due(number: int, act):
        await asyncio.sleep(number * seconds)
        return await act()

    return await asyncio.gather(*(when_due(*each) for each in enumerate(acts)))
