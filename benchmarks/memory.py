"""Measures one `copydesk serve` process's resident memory as it takes threads to sign-off.

python -m benchmarks.memory [--after 200 2000]
"""

import argparse
import asyncio
import subprocess
import time

from benchmarks.chaos.rig import Rig, clean_up_on_sigterm, running
from bot.store.queue.lanes import BUSY
from tests.scenarios.thread import Thread

AT_ONCE = 10
MEGABYTE = 2**20


async def measure(marks: list[int]) -> None:
    async with running(1) as rig:
        print("threads  resident MB  Redis bytes a thread  seconds")
        print(f"{0:7}  {resident(rig) / MEGABYTE:11.1f}", flush=True)
        empty, began, done = await stored(rig), time.monotonic(), 0
        for mark in sorted(set(marks)):
            numbers = iter(range(done, mark))
            await asyncio.gather(*(sign_off(rig, numbers) for _ in range(AT_ONCE)))
            await until_at_rest(rig)
            done, each = mark, (await stored(rig) - empty) // mark
            print(
                f"{mark:7}  {resident(rig) / MEGABYTE:11.1f}  {each:20,}"
                f"  {time.monotonic() - began:7.0f}",
                flush=True,
            )


async def sign_off(rig: Rig, numbers) -> None:
    """Each thread has its own editor and topic, so that anything kept for either would show."""
    for number in numbers:
        editor = rig.slack.workspace.add_person(f"Editor {number}")
        channel = rig.slack.workspace.add_channel(f"desk-{number}", editor)
        thread = Thread(rig.slack, rig.replicas, editor=editor, channel=channel)
        thread.timeout = 120
        await thread.reach_signoff(f"How does harbour H{number} schedule pilots?")
        rig.model.calls.clear()


async def until_at_rest(rig: Rig) -> None:
    async with asyncio.timeout(60):
        while await rig.redis.exists(BUSY):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


def resident(rig: Rig) -> int:
    (replica,) = rig.replicas.started
    return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(replica.pid)]))


async def stored(rig: Rig) -> int:
    return (await rig.redis.info("memory"))["used_memory"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--after", type=int, nargs="+", default=[200, 2000], metavar="THREADS")
    clean_up_on_sigterm()
    asyncio.run(measure(parser.parse_args().after))
