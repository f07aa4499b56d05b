"""What has been posted in a thread, and the edits that Slack is still owed."""

import math
import time
from typing import Any

from redis.asyncio import Redis

from agents.contract import Progress
from bot.store.keys import ThreadKey, key
from bot.store.version import Record

_CONTESTED_SECONDS = 3600
_LATEST_GATES = 50


class Post(Record):
    """A message of ours, with the content that it has or should get."""

    thread: str
    ts: str
    text: str
    blocks: list[dict[str, Any]]


class _Gate(Record):
    posts: dict[str, Post]


class _Card(Record):
    progress: Progress


class Posts:
    """One thread's records. Each is found by its name, so a long thread costs no more."""

    def __init__(self, redis: Redis, thread: str) -> None:
        self._redis = redis
        self._records = key("posts", thread)
        self._approvals = key("approvals", thread)

    async def receipt(self, name: str) -> str | None:
        """What Slack calls the post of this name, if it is known to have arrived."""
        return await self._get(f"receipt {name}")

    async def intend(self, name: str) -> bool:
        """Notes that a post is about to be sent, and says whether this is the first attempt."""
        if await self._redis.hsetnx(self._records, f"intent {name}", 1):
            return True
        await self._redis.hset(self._records, "contested", time.time())
        return False

    async def is_contested(self) -> bool:
        """Whether a post was lately taken over from a worker that might still send it."""
        return time.time() - float(await self._get("contested") or 0) < _CONTESTED_SECONDS

    async def settle(self, name: str, receipt: str) -> str:
        """Records a post's arrival. If two workers both sent it, the first receipt is returned."""
        async with self._redis.pipeline() as step:
            step.hsetnx(self._records, f"receipt {name}", receipt)
            step.hdel(self._records, f"intent {name}")
            step.hget(self._records, f"receipt {name}")
            *_, first = await step.execute()
        return str(first.decode())

    async def latest(self) -> str | None:
        """The timestamp after which any post that is in doubt must lie."""
        return await self._get("latest")

    async def advance(self, ts: str) -> None:
        await self._redis.hset(self._records, "latest", ts)

    async def heard_until(self) -> str | None:
        """The moment up to which every message in the thread is known to have reached the lane."""
        return await self._get("heard until")

    async def set_heard_until(self, ts: str) -> None:
        await self._redis.hset(self._records, "heard until", ts)

    async def open_gate(self, gate: str, post: Post, *, approves: bool) -> None:
        posts = {shown.ts: shown for shown in (*await self.gate_posts(gate), post)}
        async with self._redis.pipeline() as step:
            step.hset(self._records, f"gate {gate}", _Gate(posts=posts).model_dump_json())
            if approves:
                step.zadd(self._approvals, {f"{post.ts} {gate}": _microseconds(post.ts)})
            await step.execute()

    async def gate_posts(self, gate: str) -> list[Post]:
        """The messages that still show this gate's buttons."""
        stored = await self._get(f"gate {gate}")
        return list(_Gate.read(stored).posts.values()) if stored else []

    async def close_gate(self, gate: str) -> None:
        await self._redis.hdel(self._records, f"gate {gate}")

    async def gate_before(self, ts: str) -> str | None:
        """The newest gate with Approve that was posted before this moment, used or not."""
        newest: Any = await self._redis.zrevrangebyscore(
            self._approvals, f"({_microseconds(ts)}", "-inf", start=0, num=1
        )
        return newest[0].decode().partition(" ")[2] if newest else None

    async def has_gate(self, gate: str) -> bool:
        """Whether this is one of the latest gates with Approve that were posted."""
        latest: Any = await self._redis.zrevrange(self._approvals, 0, _LATEST_GATES - 1)
        return any(each.decode().partition(" ")[2] == gate for each in latest)

    async def disown_gates(self) -> None:
        """Makes every gate that has been posted count as never shown."""
        await self._redis.delete(self._approvals)

    async def open_card(self, turn: str, progress: Progress) -> None:
        await self._redis.hset(
            self._records, f"card {turn}", _Card(progress=progress).model_dump_json()
        )

    async def card(self, turn: str) -> Progress | None:
        """What the turn's card should show, if it was left unfinished."""
        stored = await self._get(f"card {turn}")
        return _Card.read(stored).progress if stored else None

    async def close_card(self, turn: str) -> None:
        await self._redis.hdel(self._records, f"card {turn}")

    async def acknowledge(self, request: str) -> bool:
        """True only the first time that it is called for this request."""
        return bool(await self._redis.hsetnx(self._records, f"acknowledged {request}", 1))

    async def language(self) -> str | None:
        """The language that the flow last spoke here."""
        return await self._get("language")

    async def set_language(self, language: str) -> None:
        await self._redis.hset(self._records, "language", language)

    async def forget(self, seconds: int) -> None:
        """Lets these records expire."""
        await self._redis.expire(self._records, seconds)

    async def _get(self, field: str) -> str | None:
        stored: Any = await self._redis.hget(self._records, field)
        return stored.decode() if stored else None


class OwedEdits:
    """A workspace's edits that must land, and the pace that all its processes share."""

    def __init__(self, redis: Redis, workspace: str) -> None:
        self._redis = redis
        self._owed = key("edits", workspace)
        self._pause = key("edits", workspace, "pause")

    async def add(self, edit: Post, *, due_in: float) -> None:
        await self._redis.zadd(self._owed, {edit.model_dump_json(): time.time() + due_in})

    async def remove(self, edit: Post) -> None:
        await self._redis.zrem(self._owed, edit.model_dump_json())

    async def longest_due(self) -> Post | None:
        due: Any = await self._redis.zrangebyscore(self._owed, 0, time.time(), start=0, num=1)
        return Post.read(due[0]) if due else None

    async def seconds_until_due(self) -> float:
        first: Any = await self._redis.zrange(self._owed, 0, 0, withscores=True)
        return float(first[0][1]) - time.time() if first else math.inf

    async def take_slot(self, seconds: float) -> bool:
        """True for one caller, and then for nobody until the seconds have passed."""
        return bool(await self._redis.set(self._pause, 1, px=int(seconds * 1000), nx=True))

    async def pause(self, seconds: float) -> None:
        await self._redis.set(self._pause, 1, px=int(seconds * 1000))


async def keys_of(redis: Redis, thread: str) -> list[ThreadKey]:
    edits = key("edits", thread.partition("-")[0])
    owed = redis.zscan_iter(edits, f'*"thread":"{thread}"*', 1000)
    own = [ThreadKey("receipts", key(name, thread)) for name in ("posts", "approvals")]
    return own + [ThreadKey("edits", edits, edit.decode()) async for edit, _ in owed]


def _microseconds(ts: str) -> int:
    seconds, _, fraction = ts.partition(".")
    return int(seconds + fraction.ljust(6, "0"))
