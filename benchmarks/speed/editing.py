"""Work that the baseline cannot do: a write-up, a copy-edit, a translation and a publication."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from benchmarks.speed import sides
from benchmarks.speed.report import Cost, Report
from benchmarks.wide import inputs
from benchmarks.wide.bench import Thread
from benchmarks.wide.destinations import blog
from bot.sandbox.model import Pace
from bot.sandbox.slack import BOT
from tests.wordpress import plugin as wordpress

FILE_WORDS, DRAFT_WORDS = 10_000, 1000


async def measure(report: Report, pace: Pace) -> None:
    """Once each, side by side. Each job has a bot to itself, so that its tokens are its own."""
    ready = asyncio.Barrier(3)
    async with asyncio.TaskGroup() as jobs:
        tasks = [jobs.create_task(job(pace, ready)) for job in (_write_up, _copy_edit, _send_out)]
    report.costs += [cost for task in tasks for cost in task.result()]
    if not wordpress.is_installed():
        report.skipped.append("the publication. `sh scripts/install-wordpress.sh` sets it up.")


async def _write_up(pace: Pace, ready: asyncio.Barrier) -> list[Cost]:
    costs, files = [], {"report.md": inputs.draft(FILE_WORDS).encode()}
    async with _warm_bot(pace) as signed:
        thread = Thread(signed.side)
        await ready.wait()
        with _counted(thread, costs, f"Writing up {FILE_WORDS:,} words, approved at once"):
            await thread.send(f"{BOT.mention} {thread.topic} Use only this file.", files)
            await thread.approve()
        if "by radio" not in thread.text("draft"):
            raise RuntimeError("The write-up does not draw on the file.")
    return costs


async def _copy_edit(pace: Pace, ready: asyncio.Barrier) -> list[Cost]:
    costs, rough = [], inputs.rough_draft(DRAFT_WORDS)
    async with _warm_bot(pace) as signed:
        thread = Thread(signed.side)
        await ready.wait()
        with _counted(thread, costs, f"A copy-edit of {DRAFT_WORDS:,} words"):
            await thread.send(f"{BOT.mention} Copy-edit this", {"rough.md": rough.encode()})
        _require_length(thread, "amend", 0.75 * len(rough))
    return costs


async def _send_out(pace: Pace, ready: asyncio.Barrier) -> list[Cost]:
    costs = []
    async with blog(posts=1) as settings, _warm_bot(pace, **settings) as thread:
        article = thread.text("draft")
        await ready.wait()
        if settings:
            with _counted(thread, costs, "A publication to a real WordPress"):
                await thread.press("publish", "publication")
        with _counted(thread, costs, f"A translation of {len(article.split()):,} words"):
            await thread.send("A French version")
        _require_length(thread, "translate", len(article))
    return costs


@asynccontextmanager
async def _warm_bot(pace: Pace, **settings: object) -> AsyncIterator[Thread]:
    """A thread with a signed article, in a bot that no longer pays for first use."""
    async with sides.copydesk(pace, **settings) as side:
        with side.hurried():
            await (thread := Thread(side)).reach_draft()
            await thread.press("approve", "signoff")
        yield thread


@contextmanager
def _counted(thread: Thread, costs: list[Cost], work: str) -> Iterator[None]:
    calls, began = thread.side.model.calls, time.perf_counter()
    calls.clear()
    yield
    counts = "promptTokenCount", "candidatesTokenCount"
    read, written = (sum(call.usage[count] for call in calls) for count in counts)
    costs.append(Cost(work, time.perf_counter() - began, read, written))


def _require_length(thread: Thread, job: str, least: float) -> None:
    """A short answer from the stand-in would flatter the time."""
    written = sum(len(call.reply or "") for call in thread.side.model.calls_to(job))
    if written < least:
        raise RuntimeError(f"The {job} job wrote {written} characters, not {least:.0f} or more.")
