"""The App Home tab: what waits for a person's sign-off, and their own open pieces."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import structlog
from pydantic import ValidationError
from redis.exceptions import RedisError
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Person, PieceLink
from agents.messages import say
from bot.slack.calls import Refused, SlackFailure, channels_of, once, patiently
from bot.slack.people import People
from bot.slack.render.blocks import Block, context, label, mrkdwn
from bot.slack.render.text import defuse, escape, shorten
from bot.slack.workspace import Identity, Thread
from bot.store.home_index import HomeEntry, HomeIndex, Listing

log = structlog.get_logger(__name__)

MOST_LISTED = 20
"""A tab holds 100 blocks. There are two lists, and a piece takes two blocks."""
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

    async def show(self, person: Person, direct: str | None) -> None:
        """`direct` is the channel of their direct messages with the bot."""
        language = await self.people.language(person)
        try:
            async with asyncio.timeout(_LOOKUP_SECONDS):
                blocks = await self._lists(person, direct, language)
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
            waiting, own = await self._pieces(person, direct)
        except Refused:
            return ()
        found = {piece.thread: piece for piece in (*own.newest, *waiting.newest)}.values()
        return tuple(
            PieceLink(
                title=shorten(piece.standing.title, _TITLE_LIMIT),
                url=self.bot.link_to(Thread.named(piece.thread)),
            )
            for piece in sorted(found, key=lambda it: it.channel != direct)[:_MOST_POINTED_TO]
        )

    async def _pieces(self, person: Person, direct: str | None) -> tuple[Listing, Listing]:
        """The drafts that they can sign off, and their own open pieces."""

        async def among(kinds: str) -> set[str]:
            return {channel["id"] async for channel in channels_of(self.client, person.id, kinds)}

        channels = await among("public_channel,private_channel") | ({direct} if direct else set())
        with suppress(Refused):  # The app may lack mpim:read.
            channels |= await among("mpim")
        signs = person in self.approvers or not (
            self.approvers or await self.people.is_guest(person)
        )
        waiting = await self.pieces.drafted(channels, MOST_LISTED) if signs else Listing()
        own = await self.pieces.open_for(person.id, channels, MOST_LISTED + len(waiting.newest))
        return waiting, own

    async def _lists(self, person: Person, direct: str | None, language: str) -> list[Block]:
        waiting, own = await self._pieces(person, direct)
        blocks = self._list("home.waiting", waiting, language)
        blocks += self._list("home.open", _without(own, waiting), language)
        return blocks or [mrkdwn(escape(say(language, "home.empty")))]

    def _list(self, heading: str, listing: Listing, language: str) -> list[Block]:
        if not listing.newest:
            return []
        blocks: list[Block] = [{"type": "header", "text": label(language, heading)}]
        blocks += [block for piece in listing.newest for block in self._entry(piece, language)]
        if listing.more:
            blocks.append(context(escape(say(language, "home.more", count=listing.more))))
        return blocks

    def _entry(self, piece: HomeEntry, language: str) -> list[Block]:
        standing, thread = piece.standing, Thread.named(piece.thread)
        title = shorten(defuse(standing.title), _TITLE_LIMIT)
        state = escape(say(language, f"home.{standing.phase}", version=standing.version))
        link = f"<{escape(self.bot.link_to(thread))}|{escape(say(language, 'home.link'))}>"
        return [
            {"type": "section", "text": {"type": "plain_text", "text": title, "emoji": False}},
            context(f"{state} · <#{thread.channel}> · {link}"),
        ]


def _without(listing: Listing, shown: Listing) -> Listing:
    threads = {piece.thread for piece in shown.newest}
    rest = tuple(piece for piece in listing.newest if piece.thread not in threads)
    return Listing(rest[:MOST_LISTED], listing.more + len(rest[MOST_LISTED:]))
