"""The App Home tab: what waits for a person's sign-off, and their own pieces."""

import asyncio
import hmac
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

import structlog
from pydantic import ValidationError
from redis.exceptions import RedisError
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Person, PieceLink, may_sign_off
from agents.messages import say
from bot.slack.calls import Refused, SlackFailure, channels_of, once, patiently
from bot.slack.people import People
from bot.slack.render.blocks import Block, context, label, mrkdwn
from bot.slack.render.text import defuse, escape, shorten
from bot.slack.seal import seal
from bot.slack.workspace import Identity, Thread
from bot.store.home_index import HomeEntry, HomeIndex, Listing

log = structlog.get_logger(__name__)

PUT_AWAY = "put_away"
MOST_LISTED = 20
_MOST_STALLED = 10
_MOST_SIGNED = 5
_MOST_WATCHED = 10
_ROOM = 45
"""Pieces in all. A tab holds 100 blocks, of which a piece takes two, and so can a list's frame."""
_RECENT = timedelta(days=30)
_MOST_POINTED_TO = 5
_TITLE_LIMIT = 150
_LOOKUP_SECONDS = 4
_PUBLISH_SECONDS = 30


@dataclass(frozen=True)
class Home:
    client: AsyncWebClient
    bot: Identity
    people: People
    pieces: HomeIndex
    approvers: tuple[Person, ...]

    async def show(self, person: Person, direct: str | None, leaving: str = "") -> None:
        """Publishes their Home tab.

        `direct` is the channel of their direct messages with the bot.
        `leaving` is a thread that they have put away, whose turn may not have come yet.
        """
        language = await self.people.language(person)
        try:
            async with asyncio.timeout(_LOOKUP_SECONDS):
                blocks = await self._lists(person, direct, language, leaving)
        except (SlackFailure, RedisError, ValidationError, TimeoutError) as failure:
            # Publishing nothing would leave the last list up, which they may no longer see.
            log.warning("App Home could not be listed", user=person.id, error=repr(failure))
            blocks = [mrkdwn(escape(say(language, "home.unavailable")))]
        view = {"type": "home", "blocks": blocks}
        try:
            async with asyncio.timeout(_PUBLISH_SECONDS):
                await patiently(
                    lambda: once(self.client.views_publish(user_id=person.id, view=view))
                )
        except (SlackFailure, TimeoutError) as failure:
            log.warning("App Home could not be shown", user=person.id, error=repr(failure))

    async def links(self, person: Person, direct: str) -> tuple[PieceLink, ...]:
        """The pieces that they may mean by a direct message, the likeliest first."""
        try:
            lists = await self._pieces(person, direct)
        except Refused:
            return ()
        unsigned = (it for name in ("open", "stalled", "waiting") for it in lists[name].newest)
        found = {piece.thread: piece for piece in unsigned}.values()
        return tuple(
            PieceLink(
                title=shorten(piece.standing.title, _TITLE_LIMIT),
                url=self.bot.link_to(Thread.named(piece.thread)),
            )
            for piece in sorted(found, key=lambda it: it.channel != direct)[:_MOST_POINTED_TO]
        )

    def clicked(self, person: Person, value: str) -> tuple[Thread, str | None] | None:
        """A Put away button's thread and their direct channel, if that button was made for them."""
        facts, _, mark = value.rpartition(" ")
        if not hmac.compare_digest(mark.encode(), seal(self.client, person.id, facts).encode()):
            return None
        thread, _, direct = facts.partition(" ")
        return Thread.named(thread), direct or None

    async def _pieces(self, person: Person, direct: str | None) -> dict[str, Listing]:
        """The drafts that they can sign off, and their own pieces, by the name of each list."""

        async def among(kinds: str) -> set[str]:
            return {channel["id"] async for channel in channels_of(self.client, person.id, kinds)}

        channels = await among("public_channel,private_channel") | ({direct} if direct else set())
        with suppress(Refused):  # The app may lack mpim:read.
            channels |= await among("mpim")
        signs = may_sign_off(person, self.approvers, is_guest=await self.people.is_guest(person))
        waiting = await self.pieces.drafted(channels, MOST_LISTED) if signs else Listing()
        own = partial(self.pieces.worked_on, person.id, channels)
        signed, since = await own(_MOST_SIGNED, "signed"), time.time() - _RECENT.total_seconds()
        return {
            "stalled": await own(_MOST_STALLED, "stalled"),
            "waiting": waiting,
            "open": await own(MOST_LISTED + len(waiting.newest)),
            "watched": await own(_MOST_WATCHED, "watched"),
            "signed": Listing(tuple(it for it in signed.newest if it.signed_at > since)),
        }

    async def _lists(
        self, person: Person, direct: str | None, language: str, leaving: str
    ) -> list[Block]:
        lists, seen = await self._pieces(person, direct), {leaving}
        blocks: list[Block] = []
        room = _ROOM - len(lists["signed"].newest)
        for name, listing in lists.items():
            rest = [piece for piece in listing.newest if piece.thread not in seen]
            seen |= {piece.thread for piece in rest}
            shown = rest if name == "signed" else rest[: min(MOST_LISTED, room)]
            room -= len(shown)
            if shown:
                blocks.append({"type": "header", "text": label(language, f"home.{name}")})
            for piece in shown:
                blocks += self._entry(
                    piece, self._button(piece, person, direct, language), language
                )
            if shown and (more := listing.more + len(rest) - len(shown)):
                blocks.append(context(escape(say(language, "home.more", count=more))))
        return blocks or [mrkdwn(escape(say(language, "home.empty")))]

    def _entry(self, piece: HomeEntry, button: Block, language: str) -> list[Block]:
        standing, thread = piece.standing, Thread.named(piece.thread)
        title = shorten(defuse(standing.title), _TITLE_LIMIT)
        state = escape(say(language, f"home.{standing.phase}", version=standing.version))
        if standing.stalled:
            state += f" · {escape(say(language, 'home.retry'))}"
        if standing.watched:
            state += f" · {escape(say(language, 'home.watching'))}"
        link = f"<{escape(self.bot.link_to(thread))}|{escape(say(language, 'home.link'))}>"
        text = {"type": "plain_text", "text": title, "emoji": False}
        return [
            {"type": "section", "text": text, "accessory": button},
            context(f"{state} · <#{thread.channel}> · {link}"),
        ]

    def _button(self, piece: HomeEntry, person: Person, direct: str | None, language: str) -> Block:
        # A click on this tab names no channel, so the button carries what the next listing needs.
        facts = f"{piece.thread} {direct or ''}"
        return {
            "type": "button",
            "action_id": PUT_AWAY,
            "text": label(language, "button.put_away"),
            "value": f"{facts} {seal(self.client, person.id, facts)}",
        }
