"""Opens the thread for a /fanout, or tells its author why not."""

from dataclasses import dataclass

import structlog
from aiohttp import ClientSession
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Request
from agents.editorial.document.display.escaping import plain
from agents.messages import say
from bot.slack.calls import Refused, ThreadClosed, history
from bot.slack.delivery.responses import respond
from bot.slack.delivery.sender import Sender
from bot.slack.people import LONGEST_MESSAGE, People
from bot.slack.render.blocks import Message, mention, mrkdwn
from bot.slack.render.plain import plain_sections
from bot.slack.render.text import defuse
from bot.slack.workspace import CLOCK_SKEW_SECONDS, Identity, Thread
from bot.store.posts import Posts
from bot.store.queue.hold import Lane
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import Command, Entry

log = structlog.get_logger(__name__)

_EVENT_TYPE = "copydesk_opening"
_DUPLICATE_SECONDS = 24 * 3600
"""For this long, a second copy of a command is known for what it is."""
_OBSTACLES = {
    "not_in_channel": "slash.not_invited",
    "channel_not_found": "slash.no_access",
    "is_archived": "slash.archived",
}


@dataclass(frozen=True)
class Opener:
    client: AsyncWebClient
    http: ClientSession
    bot: Identity
    people: People
    jobs: Jobs

    async def open(self, lane: Lane, posts: Posts, request: Request, command: Command) -> None:
        """Makes the request the first of a new thread. It is safe to call again."""
        await self.people.meet(request.author.id)
        language = await self.people.language(request.author, request.text)

        async def decline(reason: str) -> None:
            await self.decline(lane, posts, command, reason, language)

        if refusal := await self.people.refusal(request, language):
            return await decline(refusal)
        if not request.text:
            return await decline(say(language, "fanout.help"))
        try:
            root = await self._post_root(lane, posts, request, command, language)
        except (ThreadClosed, Refused) as failure:
            log.info("a thread could not be opened", cause=str(failure))
            obstacle = _OBSTACLES.get(str(failure), "slash.cannot_post")
            return await decline(say(language, obstacle, error=plain(str(failure))))
        thread = Thread(self.bot.workspace, request.channel, root)
        first = Entry(request=request.model_copy(update={"id": root}))
        await self.jobs.submit(thread.id, first, joins=True)
        return await _forget(lane, posts, after=_DUPLICATE_SECONDS)

    async def decline(
        self, lane: Lane, posts: Posts, command: Command, reason: str, language: str
    ) -> None:
        await respond(self.http, command.response_url, reason, language)
        await _forget(lane, posts, after=0)

    async def _post_root(
        self, lane: Lane, posts: Posts, request: Request, command: Command, language: str
    ) -> str:
        oldest = f"{command.received - CLOCK_SKEW_SECONDS:.6f}"
        sender = Sender(
            self.client,
            self.bot,
            request.channel,
            lane,
            posts,
            read=lambda _: history(self.client, request.channel, oldest=oldest),
        )
        metadata = {"event_type": _EVENT_TYPE, "event_payload": {"id": request.id}}
        return await sender.post("root", _root(request, language), metadata)


def _root(request: Request, language: str) -> Message:
    heading = say(language, "slash.opening", person=mention(request.author))
    # Defusing can lengthen the text past what a message holds.
    words = plain_sections(defuse(request.text)[:LONGEST_MESSAGE])
    return Message(heading, [mrkdwn(heading), *words])


async def _forget(lane: Lane, posts: Posts, *, after: int) -> None:
    await posts.forget(after)
    await lane.forget(after)
