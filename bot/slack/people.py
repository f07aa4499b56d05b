"""Who is speaking, whether to listen, and what was said before the bot was asked in."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from typing import Any

import structlog
from cachetools import TTLCache
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Attachment, Person, Remark, Request
from agents.messages import DEFAULT_LANGUAGE, known_language, language_of, say
from agents.state import DESK
from bot.slack.calls import Refused, ThreadClosed, Unavailable, once, patiently, replies
from bot.slack.inbound.attachments import attachments
from bot.slack.inbound.pasted import message_text
from bot.slack.workspace import Identity, Thread

log = structlog.get_logger(__name__)

LONGEST_MESSAGE = 12_000
MOST_REMARKS = 1000
LONGEST_DISCUSSION = 400_000
"""In characters."""
_LOOKUP_SECONDS = 0.7
_HUMAN_SUBTYPES = {None, "thread_broadcast", "file_share", "me_message"}


def is_from_a_person(message: dict[str, Any]) -> bool:
    return (
        message.get("subtype") in _HUMAN_SUBTYPES
        and message.get("user") not in {None, "USLACKBOT"}
        and not message.get("bot_id")
    )


def is_from_outside(message: dict[str, Any], bot: Identity) -> bool:
    return bot.rules_out(message.get("user_team") or message.get("team"))


@dataclass(frozen=True)
class Profile:
    name: str = ""
    outsider: bool = False
    guest: bool = True
    """True until Slack has said otherwise."""
    language: str = DEFAULT_LANGUAGE
    time_zone: str = ""


class People:
    def __init__(self, client: AsyncWebClient, bot: Identity) -> None:
        self._client = client
        self._bot = bot
        self._profiles = TTLCache[str, Profile](maxsize=10_000, ttl=3600)
        self._unshared = TTLCache[str, bool](maxsize=10_000, ttl=60)

    async def named(self, person: Person) -> Person:
        return Person(id=person.id, name=(await self._profile(person.id)).name)

    async def language(self, person: Person, said: str = "") -> str:
        """The language of their words or, if there are none, of their Slack."""
        return language_of(said) or (await self._profile(person.id)).language

    async def time_zone(self, person: Person) -> str:
        return (await self._profile(person.id)).time_zone

    async def refusal(self, request: Request, language: str = DEFAULT_LANGUAGE) -> str | None:
        """Why a request must not reach the flow, as its author is to be told."""
        if (await self._profile(request.author.id)).outsider:
            return say(language, "slack.outsider")
        if len(request.text) > LONGEST_MESSAGE:
            return say(language, "slack.too_long", limit=f"{LONGEST_MESSAGE:,}")
        return None

    async def is_guest(self, person: Person) -> bool:
        """Whether they were a guest when their profile was last looked up."""
        return (await self._profile(person.id)).guest

    async def is_grid_outsider(self, person: Person) -> bool:
        """Whether their profile shows a non-member. On Enterprise Grid, no payload does."""
        if not self._bot.enterprise or not (await self._profile(person.id)).outsider:
            return False
        # They may have joined the workspace since.
        return (await self._profile(person.id, afresh=True)).outsider

    async def can_outsiders_read(self, thread: Thread, shared: bool | None) -> bool:
        """Whether the channel is shared with another organisation, or about to be, or may be.

        `shared` is what came with the message. A click or a fetched message comes with nothing.
        """
        if shared:
            return True
        if thread.is_direct:
            return False  # Its one person is the author, and outsiders are refused.
        if shared is False and thread.channel in self._unshared:
            return False
        try:
            answer = await patiently(
                lambda: once(self._client.conversations_info(channel=thread.channel))
            )
        except Refused as refusal:
            log.warning("a channel could not be looked up. Run copydesk doctor", error=str(refusal))
            return shared is None
        if any(map(answer["channel"].get, ("is_ext_shared", "is_pending_ext_shared"))):
            self._unshared.pop(thread.channel, None)
            return True
        self._unshared[thread.channel] = True
        return False

    async def meet(self, user_id: str) -> Profile:
        """Looks their profile up afresh. It waits out an outage, since rights depend on it."""
        return await patiently(lambda: self._look_up(user_id))

    async def _profile(self, user_id: str, *, afresh: bool = False) -> Profile:
        """The profile, or an empty one if Slack is slow: a stop or a notice must not wait."""
        if not afresh and (known := self._profiles.get(user_id)):
            return known
        with suppress(Unavailable, ThreadClosed, TimeoutError):
            async with asyncio.timeout(_LOOKUP_SECONDS):
                return await self._look_up(user_id)
        return Profile()

    async def _look_up(self, user_id: str) -> Profile:
        try:
            answer = await once(self._client.users_info(user=user_id, include_locale=True))
        except Refused as refusal:
            log.warning("a person could not be looked up", user=user_id, error=str(refusal))
            # On Enterprise Grid, nothing else has shown that they are a member.
            self._profiles[user_id] = profile = Profile(outsider=bool(self._bot.enterprise))
            return profile
        user = answer["user"]
        teams = [user.get("team_id"), *(user.get("enterprise_user", {}).get("teams") or ())]
        self._profiles[user_id] = profile = Profile(
            name=user.get("real_name") or user.get("name", ""),
            outsider=bool(user.get("is_stranger")) or self._bot.workspace not in teams,
            guest=bool(user.get("is_restricted") or user.get("is_ultra_restricted")),
            language=known_language(user.get("locale") or ""),
            time_zone=user.get("tz") or "",
        )
        return profile

    async def discussion(
        self, thread: Thread, before: str
    ) -> tuple[tuple[Remark, ...], list[Attachment]]:
        """What members said earlier in the thread, in whole messages, and what they attached."""
        # By timestamp, since the root comes again with each page.
        said: dict[str, tuple[str, dict[str, Any]]] = {}
        try:
            async for message in replies(self._client, thread, latest=before):
                if (
                    Decimal(message["ts"]) < Decimal(before)
                    and is_from_a_person(message)
                    and not is_from_outside(message, self._bot)
                ):
                    said[message["ts"]] = message["user"], message
        except Refused as refusal:
            log.warning("the discussion could not be read", error=str(refusal))
        users = {user for user, _ in said.values()}
        profiles = {user: known for user in users if (known := self._profiles.get(user))}
        new = list(users - profiles.keys())
        profiles.update(zip(new, await asyncio.gather(*map(self.meet, new)), strict=True))
        remarks = [
            Remark(author=profile.name or user, text=message_text(it, self._bot.user_id))
            for user, it in said.values()
            if not (profile := profiles[user]).outsider
        ]
        posted = (it for user, it in said.values() if not profiles[user].outsider)
        files = [file.as_source() for it in posted for file in attachments(it, self._bot.user_id)]
        return _within_limits(remarks), files


def _within_limits(remarks: list[Remark]) -> tuple[Remark, ...]:
    """All the remarks if they fit. Otherwise the first, how many were left out, and the latest."""
    opening, rest = remarks[:1], remarks[1:]
    room = LONGEST_DISCUSSION - sum(len(each.text) for each in opening)
    lengths = accumulate(len(each.text) for each in rest[::-1][: MOST_REMARKS - 1])
    left_out = len(rest) - sum(length <= room for length in lengths)
    if not left_out:
        return tuple(remarks)
    # Models read this as part of the discussion, so it needs no translation.
    gap = f"[The discussion is too long to read whole. Messages left out here: {left_out}.]"
    return (*opening, Remark(author=DESK, text=gap), *rest[left_out:])
