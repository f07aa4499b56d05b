"""Calls to Slack's Web API, with each failure sorted by what can be done about it."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import structlog
from aiohttp import ClientError
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.slack.workspace import Thread

log = structlog.get_logger(__name__)
T = TypeVar("T")
_Method = Callable[..., Awaitable[AsyncSlackResponse]]

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.25, 10
"""In seconds."""
_PASSING = {"fatal_error", "internal_error", "request_timeout", "service_unavailable"}
_LIMITED = {"rate_limited", "ratelimited"}
_CLOSED = {
    "account_inactive",
    "cannot_reply_to_message",
    "channel_not_found",
    "ekm_access_denied",
    "invalid_auth",
    "is_archived",
    "is_inactive",
    "not_authed",
    "not_in_channel",
    "restricted_action",
    "restricted_action_read_only_channel",
    "restricted_action_thread_locked",
    "team_access_not_granted",
    "token_expired",
    "token_revoked",
}


class SlackFailure(Exception):
    """A failed call. Its message is Slack's error code, and never any content."""


class Unavailable(SlackFailure):
    """Worth trying again. Slack may or may not have acted on the call."""


class RateLimited(Unavailable):
    """Slack did nothing, and has said when to try again."""

    def __init__(self, seconds: float) -> None:
        super().__init__("ratelimited")
        self.seconds = seconds


class ThreadClosed(SlackFailure):
    """Nothing can be posted in this thread until someone gives the bot access again."""


class RootDeleted(ThreadClosed):
    """The thread is gone for good."""


class Refused(SlackFailure):
    """This call will never be accepted, though others may be."""


async def once(call: Awaitable[AsyncSlackResponse]) -> AsyncSlackResponse:
    try:
        return await call
    except SlackApiError as error:
        raise _sort(error.response) from None
    except (ClientError, TimeoutError, SlackRequestError) as error:
        raise Unavailable(type(error).__name__) from None


async def patiently(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeats the attempt for as long as Slack is unavailable.

    A pause is a share of the wait so far, so a short outage is not followed by a long silence.
    """
    began = time.monotonic()
    while True:
        try:
            return await attempt()
        except Unavailable as failure:
            asked = failure.seconds if isinstance(failure, RateLimited) else 0
            pause = min(max((time.monotonic() - began) / 3, _SHORTEST_PAUSE), _LONGEST_PAUSE)
            seconds = asked + pause * random.uniform(0.5, 1)
            log.warning("waiting for Slack", error=str(failure), seconds=round(seconds, 1))
        await asyncio.sleep(seconds)


async def unless_closed(work: Awaitable[object]) -> None:
    """Runs work that the turn can do without. A deleted root still ends the turn."""
    try:
        await work
    except RootDeleted:
        raise
    except ThreadClosed as closed:
        log.info("the turn goes on in a closed thread", cause=str(closed))


def replies(
    client: AsyncWebClient, thread: Thread, **between: Any
) -> AsyncIterator[dict[str, Any]]:
    """The thread's messages, oldest first. Slack may add the root whatever the range."""
    where = {"channel": thread.channel, "ts": thread.root, **between}
    return _paged(client.conversations_replies, "messages", include_all_metadata=True, **where)


def history(client: AsyncWebClient, channel: str, **between: Any) -> AsyncIterator[dict[str, Any]]:
    """The channel's messages without their replies."""
    where = {"channel": channel, **between}
    return _paged(client.conversations_history, "messages", include_all_metadata=True, **where)


def channels_of(client: AsyncWebClient, user: str, kinds: str) -> AsyncIterator[dict[str, Any]]:
    """The channels that a person is in now. Of the private ones, those that the bot is in too."""
    return _paged(
        client.users_conversations, "channels", user=user, types=kinds, exclude_archived=True
    )


async def _paged(method: _Method, field: str, **arguments: Any) -> AsyncIterator[dict[str, Any]]:
    async def page_at(cursor: str | None) -> AsyncSlackResponse:
        return await once(method(cursor=cursor, limit=200, **arguments))

    cursor = None
    while True:
        page = await patiently(partial(page_at, cursor))
        for item in page[field]:
            yield item
        if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
            return


def _sort(response: Any) -> SlackFailure:
    if not isinstance(response, AsyncSlackResponse):
        return Unavailable("unreadable answer")
    code = response.data.get("error") if isinstance(response.data, dict) else None
    if response.status_code == 429 or code in _LIMITED:
        return RateLimited(max(float(response.headers.get("Retry-After", 1)), 0.1))
    if response.status_code >= 500 or not code or code in _PASSING:
        return Unavailable(code or f"HTTP {response.status_code}")
    if code == "thread_not_found":
        return RootDeleted(code)
    return ThreadClosed(code) if code in _CLOSED else Refused(code)
