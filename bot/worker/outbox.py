"""Makes a turn's effects happen: each once, in order, and before the thread's next turn.

The effects are stored with the turn, and its request stays at the head of the lane until they have
all happened. So after a crash, or while Slack closes the thread to us, the flush simply runs again.
"""

from dataclasses import dataclass
from typing import assert_never

from agents.contract import (
    ChangeStyle,
    CloseGate,
    ListPiece,
    Outcome,
    Person,
    Publish,
    Reply,
    Request,
    SetTimer,
    Standing,
)
from bot.slack.delivery.poster import Poster
from bot.store.home_index import HomeEntry, HomeIndex
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import Entry
from bot.worker.publisher import Publisher


@dataclass(frozen=True)
class Outbox:
    poster: Poster
    home: HomeIndex
    publisher: Publisher
    jobs: Jobs

    async def flush(self, outcome: Outcome, request: Request) -> None:
        """Waits out an outage. Raises ThreadClosed or LeaseLost if it cannot go on."""
        all_shown = True
        for effect in outcome.effects:
            match effect:
                case Reply():
                    shown = await self.poster.post_reply(effect, may_approve=all_shown)
                    all_shown &= shown or effect.kind != "draft"
                case CloseGate():
                    await self.poster.close_gate(effect)
                case ListPiece():
                    await self._list(effect.standing, request.author)
                case Publish():
                    await self.publisher.publish(effect, self.poster.lane, request)
                case SetTimer():
                    later = Entry(request=effect.request)
                    await self.jobs.submit_later(self.poster.thread.id, later)
                case ChangeStyle():
                    pass  # The runner has made it, before any reply says so.
                case _:
                    assert_never(effect)

    async def _list(self, standing: Standing, author: Person) -> None:
        thread, lane = self.poster.thread, self.poster.lane
        await lane.confirm()
        await self.poster.posts.set_language(standing.language)
        entry = HomeEntry(
            thread=thread.id,
            channel=thread.channel,
            started=float(thread.root),
            standing=standing,
            people=frozenset({author.id}),
        )
        await self.home.update(entry, lane.confirm)
