"""`/fanout`, against the least that it could take: its slowest task, and then the summary."""

from statistics import median

from benchmarks.speed.report import Report, Row
from benchmarks.speed.sides import Side
from benchmarks.speed.threads import CopydeskThread

TASKS = ("tides", "rosters", "booking", "charges", "training", "weather", "launches", "delays")
REQUESTS = {"listed": ":\n" + "\n".join(TASKS), "planned": ": " + ", ".join(TASKS)}


async def measure(report: Report, copydesk: Side, runs: int) -> None:
    for kind, tasks in REQUESTS.items():
        samples = [await _fan_out(CopydeskThread(copydesk), tasks) for _ in range(runs)]
        least, wait = map(median, zip(*samples, strict=True))
        work = f"/fanout with {len(TASKS)} {kind} tasks"
        report.rows.append(Row(work, "s", least, wait, within=1.5, against="task + summary"))


async def _fan_out(thread: CopydeskThread, tasks: str) -> tuple[float, float]:
    model = thread.side.model
    model.calls.clear()
    wait = await thread.fan_out(thread.topic.removesuffix("?") + tasks)
    workers, (summary,) = model.calls_to("research"), model.calls_to("aggregate")
    if len(workers) != len(TASKS):
        raise RuntimeError(f"{len(workers)} tasks reached the model, not {len(TASKS)}.")
    return thread.side.search.delay + max(call.seconds for call in workers) + summary.seconds, wait
