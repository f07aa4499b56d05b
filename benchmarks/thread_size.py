"""Measures the Redis that one thread takes when every search finds five new pages of 100 kB.

python -m benchmarks.thread_size [--relevant 2]

Each page that is cited is kept whole. By default all 25 are relevant, which is the worst case.
"""

import argparse
import asyncio
import re
import sys
import zlib
from collections import Counter, defaultdict
from itertools import pairwise
from pydoc_data.topics import topics
from random import Random

from redis.asyncio import Redis

from agents.sources.search.provider import LONGEST_PAGE, PAGES_PER_SEARCH
from benchmarks.chaos.rig import clean_up_on_sigterm, running
from benchmarks.memory import until_at_rest
from bot.sandbox.search import API_KEY, StandInSearch
from bot.sandbox.serving import serving
from bot.store.compression import compress
from tests.scenarios.thread import Thread

TARGET_BYTES = 500_000


class LongPages(StandInSearch):
    """Its pages are random walks through the words of Python's manual, so no two share a
    sentence and each compresses as that manual does. The first few results bear on the query."""

    def __init__(self, relevant: int) -> None:
        super().__init__([])
        self._relevant = relevant
        self._after = defaultdict(list)
        for word, following in pairwise(re.findall("[a-z]+", " ".join(topics.values()).lower())):
            self._after[word].append(following)

    def page(self, query: str, number: int) -> str:
        chance, text, word = Random(f"{query} {number}"), "", "the"
        while len(text) < LONGEST_PAGE:
            for _ in range(5):
                said = [word := chance.choice(self._after[word] or ["the"]) for _ in range(18)]
                if chance.random() < 0.02 and number < self._relevant:
                    said[6:] = re.findall(r"\w+", query.lower())
                text += f"{' '.join(said).capitalize()}. "
            text += "\n\n"
        return text

    def _results(self, query, date_field, whole=None):
        return [
            {
                "url": f"https://pages.example/{zlib.crc32(query.encode())}/{number}",
                "title": f"Report {number}",
                "raw_content": self.page(query, number),
                date_field: None,
            }
            for number in range(PAGES_PER_SEARCH)
        ]


async def measure(relevant: int) -> bool:
    search = LongPages(relevant)
    async with (
        serving(search.app) as url,
        running(
            1,
            COPYDESK_SEARCH="tavily",
            TAVILY_API_URL=url,
            TAVILY_API_KEY=API_KEY,
            COPYDESK_LIBRARY=None,
        ) as rig,
    ):
        editor = rig.slack.workspace.add_person("Editor")
        channel = rig.slack.workspace.add_channel("desk", editor)
        thread = Thread(rig.slack, rig.replicas, editor=editor, channel=channel)
        thread.timeout = 120
        gate = await thread.reach_draft()
        await thread.submit_notes(gate, "Make the ending shorter")
        await thread.gate(after=gate)
        await thread.approve()
        await until_at_rest(rig)
        total = await report(rig.redis, thread.root.ts)
    page = search.page("", 0).encode()
    ratio = len(page) / len(await compress(page))
    print(f"{len(search.queries)} searches; a page compresses {ratio:.1f}x, and web prose 2.9x")
    print(f"{total:,} bytes of Redis at the sign-off of v2; the target is {TARGET_BYTES:,}")
    return total < TARGET_BYTES


async def report(redis: Redis, root: str) -> int:
    """Prints where the thread's bytes are, and returns the memory that its keys take."""
    sizes, counts, total = Counter(), Counter(), 0
    for name in await redis.keys(f"*{root}*"):
        total += (size := await redis.memory_usage(name, samples=0))
        words = name.decode().split(":")
        parts = [(words[-1] if words[1] == "session" else words[1], size)]
        if words[1] == "artifacts":
            stored = await redis.hgetall(name)
            parts = [(re.sub(r':\d+:"|/.*', " ", it.decode()), len(stored[it])) for it in stored]
        for kind, size in parts:
            kind = "about artifacts" if kind.startswith("about") else kind.removeprefix("part ")
            sizes[kind] += size
            counts[kind] += 1
    for kind, size in sizes.most_common(8):
        print(f"{kind:20}{counts[kind]:5}{size:12,}")
    return total


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--relevant", type=int, default=5, help="of each search's five pages")
    clean_up_on_sigterm()
    sys.exit(not asyncio.run(measure(parser.parse_args().relevant)))
