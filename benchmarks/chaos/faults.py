"""The faults of a run. Each falls due at a share of the work done, which the seed decides."""

import asyncio
import math
import signal
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from benchmarks.chaos.rig import Rig, Serve
from bot.sandbox.model import Fault
from bot.sandbox.slack import Closure

THREADS_A_ROUND = 50
LAST_SHARE = 0.8
"""Later than this, a fault would find little work to disturb."""
JOBS = ("route", "plan", "research", "write", "revise", "review", "judge")
POSTS = ("chat.postMessage",) * 4 + (
    "chat.postEphemeral",
    "chat.update",
    "files.completeUploadExternal",
)
MODEL_FAULTS = {
    "model 429": Fault(429, retry_delay=1),
    "model 503": Fault(503),
    "model cut-off": Fault(finish_reason="MAX_TOKENS"),
    "model refusal": Fault(400),
}
KILL, FREEZE, REDIS = "worker killed", "worker frozen", "Redis killed"
SLACK, TOKEN = "Slack outage", "token revoked"
CLOSURES: dict[str, Closure] = {
    TOKEN: "token_revoked",
    "bot removed": "not_in_channel",
    "channel archived": "is_archived",
}

Inject = Callable[[Random], Awaitable[None]]


@dataclass
class Outage:
    """A time in which something did not work."""

    of: str
    """`SLACK`, `TOKEN`, `REDIS`, a channel's id or a replica's address."""
    began: float
    ended: float = math.inf


class Havoc:
    def __init__(self, rig: Rig, span: float, done: Callable[[], float]) -> None:
        """Faults last for shares of `span`, in seconds. A freeze outlasts it."""
        self.injected: dict[str, list[tuple[float, int]]] = defaultdict(list)
        """When each fault began, and how many deliveries Slack had tried by then."""
        self.outages: list[Outage] = []
        self._rig = rig
        self._span = span
        self._done = done
        self._healthy: list[Serve] = list(rig.replicas.started)

    async def wreak(self, seed: int, threads: int) -> None:
        """Faults of different kinds overlap freely. Returns when the last is over."""
        rounds, often = max(threads // THREADS_A_ROUND, 1), max(threads // 10, 1)
        kinds: dict[str, tuple[Inject, int]] = {
            KILL: (self._kill, 2 * rounds if rounds > 1 else 1),
            FREEZE: (self._freeze, rounds),
            REDIS: (self._kill_redis, rounds),
            SLACK: (self._take_slack_down, rounds),
            "Slack 429": (self._limit_slack, often),
            "Slack response lost": (self._lose_response, 2 * often),
            "Slack fails to open a form": (self._fail_a_form, often),
            "events duplicated": (self._duplicate, often),
            "events reordered": (self._reorder, often),
        }
        kinds |= {name: (partial(self._fail, it), often) for name, it in MODEL_FAULTS.items()}
        kinds |= {name: (partial(self._close, how), rounds) for name, how in CLOSURES.items()}
        async with asyncio.TaskGroup() as tasks:
            for name, (inject, times) in kinds.items():
                tasks.create_task(self._repeat(name, inject, times, Random(f"{seed} {name}")))

    async def _repeat(self, name: str, inject: Inject, times: int, chance: Random) -> None:
        for share in [LAST_SHARE * (n + chance.random()) / times for n in range(times)]:
            while self._done() < share:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            if self._done() < 1:
                self.injected[name].append((time.time(), len(self._rig.slack.delivery.attempts)))
                await inject(chance)

    @contextmanager
    def _outage(self, of: str) -> Iterator[None]:
        self.outages.append(outage := Outage(of, time.time()))
        yield
        outage.ended = time.time()

    @asynccontextmanager
    async def _victim(self, chance: Random) -> AsyncIterator[Serve]:
        replica = self._healthy.pop(int(chance.random() * len(self._healthy)))
        if not replica.alive:
            raise RuntimeError("A replica has ended by itself.")
        with self._outage(replica.address):
            yield replica
        self._healthy.append(replica)

    async def _kill(self, chance: Random) -> None:
        async with self._victim(chance) as replica:
            await replica.kill()
            await replica.revive()

    async def _freeze(self, chance: Random) -> None:
        async with self._victim(chance) as replica:
            replica.send(signal.SIGSTOP)
            await asyncio.sleep(self._span * chance.uniform(1.5, 1.8))
            replica.send(signal.SIGCONT)

    async def _kill_redis(self, chance: Random) -> None:
        with self._outage(REDIS):
            await self._rig.store.kill()
            await asyncio.sleep(self._span * chance.uniform(0, 0.25))
            await self._rig.store.start()

    async def _take_slack_down(self, chance: Random) -> None:
        with self._outage(SLACK):
            self._rig.slack.faults.down = True
            await asyncio.sleep(self._span * chance.uniform(0.1, 0.4))
            self._rig.slack.faults.down = False

    async def _close(self, how: Closure, chance: Random) -> None:
        """Takes access away just as a turn posts, which is then refused, and gives it back."""
        slack = self._rig.slack
        post = slack.faults.hold("chat.postMessage")
        while not post.reached.is_set():
            if self._done() == 1:
                return post.release.set()
            await asyncio.sleep(0.01)
        channel = slack.workspace.channels[post.args["channel"]]
        closed = TOKEN if how == CLOSURES[TOKEN] else channel.id
        with self._outage(closed), slack.closed(channel, how):
            post.release.set()
            return await asyncio.sleep(self._span * chance.uniform(0.3, 0.6))

    async def _limit_slack(self, chance: Random) -> None:
        self._rig.slack.faults.rate_limit(chance.choice(POSTS), times=chance.randint(1, 3))

    async def _lose_response(self, chance: Random) -> None:
        self._rig.slack.faults.lose_response(chance.choice(POSTS))

    async def _fail_a_form(self, chance: Random) -> None:
        error = chance.choice(["service_unavailable", "ratelimited", "lost_response"])
        self._rig.slack.faults.refuse("views.open", error, times=chance.randint(1, 3))

    async def _duplicate(self, chance: Random) -> None:
        self._rig.slack.faults.duplicate_events = True
        await asyncio.sleep(chance.uniform(1, 2))
        self._rig.slack.faults.duplicate_events = False

    async def _reorder(self, chance: Random) -> None:
        async with self._rig.slack.delivery.reordered():
            await asyncio.sleep(chance.uniform(0.2, 0.6))

    async def _fail(self, fault: Fault, chance: Random) -> None:
        self._rig.model.script(chance.choice(JOBS), fault, times=chance.randint(1, 2))
