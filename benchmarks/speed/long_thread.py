"""A question about the draft, at the start of a thread and after a thousand others."""

from statistics import median

from benchmarks.speed.report import Report, Row
from benchmarks.speed.sides import Side
from benchmarks.speed.threads import BaselineThread, CopydeskThread, Thread

TURNS = 1000


async def measure(report: Report, baseline: Side, copydesk: Side, runs: int) -> None:
    theirs = await _first_and_late(BaselineThread(baseline), runs)
    ours = await _first_and_late(CopydeskThread(copydesk), runs)
    for what, unit in ("time", "s"), ("prompt", "chars"):
        work = f"A turn after {TURNS:,} others: {what}"
        report.rows.append(Row(work, unit, *ours[what], within=1.2, against="our first turns"))
        for n, when in enumerate(("at the start", f"after {TURNS:,} turns")):
            report.aside(f"A question {when}: {what}", unit, theirs[what][n], ours[what][n])


async def _first_and_late(thread: Thread, runs: int) -> dict[str, tuple[float, float]]:
    with thread.side.hurried():
        await thread.mention()
        await thread.approve()
    first = await _ask(thread, runs)
    with thread.side.hurried():
        await thread.grow(TURNS)
    late = await _ask(thread, runs)
    return {what: (first[what], late[what]) for what in first}


async def _ask(thread: Thread, runs: int) -> dict[str, float]:
    calls, waits, prompts = thread.side.model.calls, [], []
    for _ in range(runs):
        calls.clear()
        waits.append(await thread.ask())
        prompts.append(sum(len(call.prompt) for call in calls))
    return {"time": median(waits), "prompt": median(prompts)}
