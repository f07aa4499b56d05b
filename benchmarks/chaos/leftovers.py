"""What is in Redis that should not be, once all is at rest."""

import re
from collections.abc import Collection

from redis.asyncio import Redis

THREAD = r"T\w+-C\w+-\d+\.\d+"
LASTING = re.compile(
    rf"copydesk:(?:(?:seen|posts|approvals|piece|spending):({THREAD})"
    rf"|(?:artifacts|artifact-counts):copydesk:team:({THREAD})"
    rf"|session:copydesk:team:({THREAD}):(?:head|events|times|state))"
)
SHARED = re.compile(
    r"copydesk:(sessions:copydesk(:team)?|activity|format|spending-today:\w+|edits:\w+:pause"
    r"|spending-people:\w+:[\d-]+|spending-reserved:\w+|pieces:\w+:signed:\w+"
    r"|jobs:(workers|worker-tasks:\w+|task-workers:\w+|leases:redelivery-sweep))"
)
"""The lists of threads, the data's format, today's spending, the pace of edits and heartbeats."""
QUEUE = "copydesk:jobs:stream"


async def left_behind(redis: Redis, threads: Collection[str]) -> list[str]:
    """Every key but the lasting data of these threads, the shared keys and an empty queue."""
    found = []
    for name in sorted(key.decode() for key in await redis.keys()):
        if own := LASTING.fullmatch(name):
            belongs = own[own.lastindex] in threads
        else:
            belongs = SHARED.fullmatch(name) or (name == QUEUE and not await redis.xlen(name))
        if not belongs:
            found.append(name)
    return found


async def naming_a_thread(redis: Redis) -> list[str]:
    """The keys that have any thread in their name or their content."""
    # A compressed dump could hide the name.
    await redis.config_set("rdbcompression", "no")
    return [
        key.decode()
        for key in sorted(await redis.keys())
        if re.search(THREAD.encode(), key + b" " + (await redis.dump(key) or b""))
    ]
