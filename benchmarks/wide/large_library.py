"""A library of 50,000 files, indexed at one start and used again at the next."""

import asyncio

from benchmarks.wide import inputs
from benchmarks.wide.bench import Times, bench

FILES = 50_000


async def large_library(times: Times) -> None:
    async with bench(times, processes=0) as it:
        folder, size = inputs.library(it.side.folder, FILES), f"{FILES:,} files"
        # The log names a file that cannot be read once the index is up to date.
        (folder / "last.png").touch()
        for count, which in enumerate(("first", "second"), 1):
            with it.timed(f"Library: the {which} start, until indexed", size):
                await it.start(COPYDESK_LIBRARY=folder, COPYDESK_DATA_DIR=it.side.folder / "data")
                async with asyncio.timeout(900):
                    while it.rig.replicas.log.count("last.png") < count:  # noqa: ASYNC110
                        await asyncio.sleep(0.1)
            if which == "second":
                times.target(f"A library of {size}: ready after the first time", it.last.wall, 5)
            with it.timed(f"Library: an article after the {which} start", size):
                await it.thread().reach_draft()
            times.target(f"The {which} start with it: peak memory", it.peak_megabytes(), 300, "MB")
            await it.rig.replicas.started.pop().kill()
