"""One chaos run, from starting the replicas to the counts."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from random import Random

from benchmarks.chaos import counts
from benchmarks.chaos.faults import FREEZE, KILL, REDIS, Havoc
from benchmarks.chaos.leftovers import left_behind, naming_a_thread
from benchmarks.chaos.resuming import LIMIT_SECONDS, Wait, waits
from benchmarks.chaos.rig import Rig, Serve, running
from benchmarks.chaos.story import STEPS, Story
from benchmarks.wide.destinations import naming
from bot.sandbox.model import Pace
from bot.sandbox.slack import BOT
from bot.settings import LEASE_SECONDS
from bot.slack.workspace import Thread
from bot.store.forgetting import forget
from bot.worker.publisher import DOUBT_LEASES
from tests.scenarios.thread import describe
from tests.wordpress.plugin import Site

REPLICAS = 3
CHANNELS = 10
AT_ONCE = 30


@dataclass(frozen=True)
class Report:
    signed_off: int
    threads: int
    requests: int
    revise_clicks: Counter[str]
    """How many had each outcome."""
    injected: dict[str, int]
    problems: dict[str, list[str]]
    resumed: dict[str, list[list[Wait]]]
    """For each kill or freeze, how long each waiting thread went without a post."""
    account: str
    """The threads that went wrong, and the bot's log."""

    @property
    def too_slow(self) -> list[Wait]:
        return [it for kill in self.resumed[KILL] for it in kill if it.while_able > LIMIT_SECONDS]

    @property
    def passed(self) -> bool:
        failed = any(self.problems.values()) or self.too_slow
        return self.signed_off == self.threads and not failed


async def run(
    seed: int,
    threads: int,
    *,
    lease: float = LEASE_SECONDS,
    patience: float = 120,
    serve: type[Serve] = Serve,
    blog: Site | None = None,
) -> Report:
    """Gives up on the threads, and then on rest, after `patience` seconds with no progress."""
    async with AsyncExitStack() as stack:
        settings = stack.enter_context(naming(blog.entry())) | blog.environment if blog else {}
        settings["COPYDESK_LEASE_SECONDS"] = str(lease)
        rig = await stack.enter_async_context(running(REPLICAS, serve, **settings))
        rig.model.pace = Pace(first_token=0.1)
        # Slack's retries, brought closer together, and going on as they do with delayed events.
        rig.slack.delivery.retry_delays = (0, 1, 2, 4, 8, 16, 32)
        channels = [rig.slack.workspace.add_channel(f"desk-{n}") for n in range(CHANNELS)]
        stories = [
            Story(rig.slack, rig.replicas, channels[n % CHANNELS], n, Random(f"{seed} {n}"))
            for n in range(threads)
        ]
        # The longest that the bot waits for a silent worker is that of a publication.
        havoc = Havoc(rig, DOUBT_LEASES * lease, lambda: _steps(stories) / (STEPS * threads))
        await _play(stories, havoc, seed, patience, publishes=bool(blog))
        keys = await _come_to_rest(rig, stories, patience)
        if not all(replica.alive for replica in rig.replicas.started):
            raise RuntimeError(f"A replica has ended by itself.\n\n{rig.replicas.log}")
        return _report(rig, stories, havoc, keys, blog)


def _steps(stories: list[Story]) -> int:
    return sum(story.steps for story in stories)


async def _play(
    stories: list[Story], havoc: Havoc, seed: int, patience: float, *, publishes: bool
) -> None:
    waiting = iter(stories)

    async def play_in_turn() -> None:
        for story in waiting:
            await story.play(publishes=publishes)

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play_in_turn()) for _ in range(AT_ONCE)]
        tasks.append(group.create_task(havoc.wreak(seed, len(stories))))
        before, unfinished = -1, set(tasks)
        while unfinished and before < _steps(stories):
            before = _steps(stories)
            _, unfinished = await asyncio.wait(unfinished, timeout=patience)
        for task in unfinished:
            task.cancel()


async def _come_to_rest(rig: Rig, stories: list[Story], patience: float) -> list[str]:
    """Returns the keys left behind when patience runs out, and those that outlive `forget`."""
    names = {_name(story) for story in stories if story.thread.root}
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            await rig.slack.delivery.settled()
    deadline = time.monotonic() + patience
    while (keys := await left_behind(rig.redis, names)) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.25)
    for name in names:
        await forget(rig.redis, name)
    return keys + [f"{key}, after forgetting" for key in await naming_a_thread(rig.redis)]


def _name(story: Story) -> str:
    return Thread(BOT.team, story.thread.channel.id, story.thread.root.ts).id


def _report(
    rig: Rig, stories: list[Story], havoc: Havoc, keys: list[str], blog: Site | None
) -> Report:
    heard = counts.acknowledged(rig.slack)
    begun = [story for story in stories if story.thread.root]
    counters = {
        "acknowledged requests never answered": lambda story: counts.unanswered(story, heard),
        "replies posted twice or out of order": counts.twice_or_out_of_order,
        "wrong sign-offs": counts.wrong_signoffs,
        "Revise clicks ignored": lambda story: (
            f"a click of {story.colleague.name}"
            for outcome in counts.revise_outcomes(story, havoc.outages)
            if outcome == counts.IGNORED
        ),
    }
    if blog:
        count_wrong = partial(counts.wrong_publications, posts=blog.posts())
        counters["pieces published twice or unsigned"] = count_wrong
    problems = {
        title: [f"{_name(story)}: {problem}" for story in begun for problem in count(story)]
        for title, count in counters.items()
    } | {"keys left behind": keys}
    wrong = [story for story in begun if story.steps < STEPS or _name(story) in str(problems)]
    return Report(
        signed_off=sum(story.steps == STEPS for story in stories),
        threads=len(stories),
        requests=sum(act.id in heard for story in stories for act in story.acts),
        revise_clicks=Counter(
            it for story in begun for it in counts.revise_outcomes(story, havoc.outages)
        ),
        injected={name: len(times) for name, times in sorted(havoc.injected.items())},
        problems=problems,
        resumed={
            name: [
                found
                for at, tried in havoc.injected[name]
                if (
                    found := [
                        *waits(begun, at, counts.acknowledged(rig.slack, tried), havoc.outages)
                    ]
                )
            ]
            for name in (KILL, FREEZE, REDIS)
        },
        account="\n\n".join([*map(_account, wrong), rig.replicas.log]),
    )


def _account(story: Story) -> str:
    seen = story.thread.messages + story.thread.private_notices
    lines = [f"{message.ts} {describe(message)!r}" for message in seen]
    lines += [f"{act.at:.6f} > {act.person.name}: {act.kind} {act.id}" for act in story.acts]
    return "\n".join([f"--- {_name(story)}", *sorted(lines)])
