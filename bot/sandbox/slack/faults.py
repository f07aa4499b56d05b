"""The ways in which the stand-in can be told to misbehave."""

import asyncio
import math
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field

from bot.sandbox.slack.workspace import Json

RATE_LIMITED = "ratelimited"
LOST_RESPONSE = "lost_response"

_PACES = {"chat.postMessage": (1.0, 5), "chat.update": (60 / 50, 10)}
"""Seconds between calls, and the burst allowed. Slack does not publish its bursts."""


@dataclass(frozen=True)
class Hold:
    reached: asyncio.Event = field(default_factory=asyncio.Event)
    release: asyncio.Event = field(default_factory=asyncio.Event)
    args: Json = field(default_factory=dict)
    """The arguments of the call that has been held."""


@dataclass
class Faults:
    rate_limits: bool = False
    """Holds posts to one a second in a channel, and edits to 50 a minute in the workspace."""
    retry_after: int = 1
    """What an injected 429 asks for, in seconds."""
    down: bool = False
    """Every call is answered with 503."""
    token_revoked: bool = False
    duplicate_events: bool = False
    only_retries: bool = False
    """The first copy of each event is lost."""
    _planned: dict[str, deque[str | None]] = field(default_factory=lambda: defaultdict(deque))
    _holds: dict[str, Hold] = field(default_factory=dict)
    _booked_until: dict[tuple[str, str], float] = field(default_factory=dict)

    def refuse(self, method: str, error: str, *, times: int = 1, after: int = 0) -> None:
        """Lets `after` calls of the method through, then answers `times` calls with the error."""
        self._planned[method].extend([None] * after + [error] * times)

    def rate_limit(self, method: str, *, times: int = 1, after: int = 0) -> None:
        self.refuse(method, RATE_LIMITED, times=times, after=after)

    def lose_response(self, method: str, *, times: int = 1, after: int = 0) -> None:
        """Lets the call take effect, and then breaks the connection."""
        self.refuse(method, LOST_RESPONSE, times=times, after=after)

    def hold(self, method: str) -> Hold:
        """Keeps the next call of the method from taking effect until it is released."""
        return self._holds.setdefault(method, Hold())

    async def wait_if_held(self, method: str, args: Json) -> None:
        if hold := self._holds.pop(method, None):
            hold.args.update(args)
            hold.reached.set()
            await hold.release.wait()

    def take(self, method: str) -> str | None:
        planned = self._planned[method]
        return planned.popleft() if planned else None

    def seconds_to_wait(self, method: str, channel: str) -> int:
        """The wait that the rate limits ask for. If it is zero, the call is counted."""
        if not self.rate_limits or method not in _PACES:
            return 0
        interval, burst = _PACES[method]
        key = (method, channel if method == "chat.postMessage" else "")
        now = time.monotonic()
        booked = max(self._booked_until.get(key, now), now)
        if (early := booked - now - interval * (burst - 1)) > 0:
            return math.ceil(early)
        self._booked_until[key] = booked + interval
        return 0
