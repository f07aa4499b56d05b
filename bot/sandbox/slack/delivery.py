"""Carries payloads to the bot over signed HTTP or Socket Mode, and retries as Slack does."""

import asyncio
import itertools
import json
import time
import uuid
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlencode

import aiohttp
from aiohttp import web
from slack_sdk.signature import SignatureVerifier

from bot.sandbox.slack.faults import Faults
from bot.sandbox.slack.workspace import APP, Json, Workspace

Kind = Literal["events_api", "interactive", "slash_commands"]
SIGNING_SECRET = "stand-in-signing-secret"
MAX_SOCKETS = 10


@dataclass(frozen=True)
class Attempt:
    """One try at delivering a payload."""

    kind: Kind
    payload: Json
    retry: int
    seconds: float
    answer: Json | None
    """What came with the acknowledgement, or None if there was none in time."""
    address: str | None
    """The replica that it was sent to, if it went over HTTP."""

    @property
    def acknowledged(self) -> bool:
        return self.answer is not None


class Delivery:
    def __init__(self, workspace: Workspace, faults: Faults) -> None:
        self.addresses: list[str] = []
        """Base addresses of the bot's replicas, used in turn when no socket is open."""
        self.sockets: list[web.WebSocketResponse] = []
        self.attempts: list[Attempt] = []
        self.patience = 3.0
        self.retry_delays: tuple[float, ...] = (0, 1, 5)
        """Seconds before each retry of an event. Slack's own are 0, 60 and 300."""
        self._workspace = workspace
        self._faults = faults
        self._turns = itertools.count()
        self._held: list[Json] | None = None
        self._running: set[asyncio.Task[None]] = set()
        self._answers: dict[str, asyncio.Future[Json]] = {}

    async def send_events(self, events: list[Json]) -> None:
        """Tries each event once, and leaves any retries to the background."""
        if self._held is not None:
            self._held.extend(events)
            return
        copies = 2 if self._faults.duplicate_events else 1
        await asyncio.gather(*(self._send_event(event) for event in events * copies))

    def send_events_soon(self, events: list[Json]) -> None:
        self._start(self.send_events(events))

    @asynccontextmanager
    async def reordered(self) -> AsyncIterator[None]:
        """Holds back the events raised inside, then delivers them last first."""
        held: list[Json] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
        for event in reversed(held):
            await self.send_events([event])

    async def settled(self) -> None:
        """Waits until every event is acknowledged or out of retries."""
        while self._running:
            await asyncio.wait(self._running)

    async def attempt(self, kind: Kind, payload: Json, retry: int = 0) -> Attempt:
        started = time.monotonic()
        answer = address = None
        with suppress(TimeoutError, aiohttp.ClientError, ConnectionError):
            async with asyncio.timeout(self.patience):
                if self.sockets:
                    answer = await self._over_socket(kind, payload, retry)
                elif self.addresses:
                    address = self.addresses[next(self._turns) % len(self.addresses)]
                    answer = await self._over_http(address, kind, payload, retry)
        attempt = Attempt(kind, payload, retry, time.monotonic() - started, answer, address)
        self.attempts.append(attempt)
        self._workspace.changed()
        return attempt

    async def accept_socket(self, request: web.Request) -> web.WebSocketResponse:
        if self._faults.down:
            raise web.HTTPServiceUnavailable
        if len(self.sockets) >= MAX_SOCKETS:
            raise web.HTTPTooManyRequests
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets.append(socket)
        try:
            hello = {"num_connections": len(self.sockets), "connection_info": {"app_id": APP}}
            await socket.send_json({"type": "hello", **hello})
            self._workspace.changed()
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    ack = frame.json()
                    waiting = self._answers.get(ack.get("envelope_id"))
                    if waiting and not waiting.done():
                        waiting.set_result(ack.get("payload") or {})
        finally:
            self.sockets.remove(socket)
            self._workspace.changed()
        return socket

    async def close(self) -> None:
        self.retry_delays = ()
        for task in self._running:
            task.cancel()
        await self.settled()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def _send_event(self, event: Json) -> None:
        if self._faults.only_retries or not (await self.attempt("events_api", event)).acknowledged:
            self._start(self._retry(event))

    async def _retry(self, event: Json) -> None:
        for retry, delay in enumerate(self.retry_delays, start=1):
            await asyncio.sleep(delay)
            if (await self.attempt("events_api", event, retry)).acknowledged:
                return

    async def _over_socket(self, kind: Kind, payload: Json, retry: int) -> Json:
        envelope_id = str(uuid.uuid4())
        envelope = {
            "envelope_id": envelope_id,
            "type": kind,
            "payload": payload,
            "accepts_response_payload": kind != "events_api",
            "retry_attempt": retry,
            "retry_reason": "timeout" if retry else "",
        }
        self._answers[envelope_id] = answer = asyncio.Future[Json]()
        try:
            await self.sockets[next(self._turns) % len(self.sockets)].send_json(envelope)
            return await answer
        finally:
            del self._answers[envelope_id]

    async def _over_http(self, address: str, kind: Kind, payload: Json, retry: int) -> Json:
        if kind == "events_api":
            body, content_type = json.dumps(payload), "application/json"
        else:
            form = {"payload": json.dumps(payload)} if kind == "interactive" else payload
            body, content_type = urlencode(form), "application/x-www-form-urlencoded"
        now = str(int(time.time()))
        signature = SignatureVerifier(SIGNING_SECRET).generate_signature(timestamp=now, body=body)
        headers = {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": now,
            "X-Slack-Signature": str(signature),
        }
        if retry:
            headers |= {"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": "http_timeout"}
        url = f"{address}/slack/events"
        async with aiohttp.request(
            "POST", url, data=body, headers=headers, raise_for_status=True
        ) as response:
            text = await response.text()
            if text and response.content_type == "application/json":
                return dict(json.loads(text))
            return {"text": text} if text else {}
