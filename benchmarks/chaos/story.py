"""What the people of one thread do, from the mention to the sign-off, and a record of it."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from random import Random

from agents.messages import say
from bot.sandbox.slack import BOT, Channel, ChatMessage, StandInSlack, User
from bot.sandbox.slack.delivery import Attempt
from tests.scenarios.replicas import Replicas
from tests.scenarios.thread import Thread, label

NOTE = "Make the ending shorter"
STEPS = 5
"""The research, v1, v2, its full text and the file."""
FORM_SECONDS = 3.5
"""By now Slack no longer lets a click open a form."""
AGAIN_SECONDS = 0.3


@dataclass(frozen=True)
class Act:
    """A message, a click or a form. The replies that answer it have ids that begin with its id."""

    id: str
    kind: str
    person: User
    on: ChatMessage | None = None
    at: float = field(default_factory=time.time)


@dataclass(frozen=True)
class ReviseClick:
    at: float
    attempt: Attempt
    opened: bool
    """Whether the person saw the form."""


class Story:
    def __init__(
        self, slack: StandInSlack, replicas: Replicas, channel: Channel, number: int, chance: Random
    ) -> None:
        self.editor, self.colleague, self.latecomer = people = [
            slack.workspace.add_person(f"{role} {number}")
            for role in ("Editor", "Colleague", "Latecomer")
        ]
        channel.members.update(people)
        self.thread = Thread(slack, replicas, editor=self.editor, channel=channel)
        self.topic = f"How does harbour H{number} schedule pilots?"
        self.acts: list[Act] = []
        self.steps = 0
        self.revise_clicks: list[ReviseClick] = []
        self._slack = slack
        self._chance = chance
        self._retried: set[str] = set()

    async def play(self, *, publishes: bool = False) -> None:
        await self._until_open()
        root = await self.thread.mention(self.topic)
        self.acts.append(Act(root.ts, "mention", self.editor, at=float(root.ts)))
        research = await self._reach(lambda: self._gate("research", None))
        await self._approve(research)
        first = await self._reach(lambda: self._gate("review", 1))
        await self._give_note(first)
        second = await self._reach(lambda: self._gate("review", 2))
        if self._chance.random() < 0.5:
            await self._click(self._chance.choice([research, first]), "approve", self.latecomer)
        await self._click(self._offering("show")[-1], "show", self.editor)
        await self._reach(self.full_text)
        await self._approve(second)
        if publishes:
            await self._approve(await self._find(lambda: self._offering("publish")), "publish")
            await self._find(lambda: [it.messages[0] for it in self.thread.replies("publication")])
        await self._reach(lambda: [post for post in self.thread.posts if post.files])

    def cause(self, post: ChatMessage) -> Act | None:
        return next(
            (act for act in self.acts if label(post).get("id", "").startswith(act.id)), None
        )

    def full_text(self) -> list[ChatMessage]:
        """Each copy of the draft that a Full text click has brought to the editor."""
        return [
            notice
            for notice in self.thread.private_notices
            if notice.shown.startswith(f"*{say('en', 'title.draft', version=2)}*")
        ]

    async def _reach(self, find: Callable[[], list[ChatMessage]]) -> ChatMessage:
        post = await self._find(find)
        self.steps += 1
        return post

    async def _find(self, find: Callable[[], list[ChatMessage]]) -> ChatMessage:
        """Waits for such a post, and uses each Retry that is offered on the way."""

        def retries() -> list[ChatMessage]:
            return [post for post in self._offering("retry") if label(post)["id"] not in retried]

        retried = self._retried
        while True:
            post = copy((await self._slack.workspace.until(lambda: retries() or find()))[0])
            if "retry" not in post.buttons:
                return post
            retried.add(label(post)["id"])
            await self._click(post, "retry", self.editor)

    async def _until_open(self) -> None:
        """Nobody can type in an archived channel, and Slack tells a removed bot nothing."""
        channel = self.thread.channel
        await self._slack.workspace.until(lambda: BOT in channel.members and not channel.archived)

    def _offering(self, button: str) -> list[ChatMessage]:
        return [post for post in self.thread.posts if button in post.buttons]

    def _gate(self, kind: str, number: int | None) -> list[ChatMessage]:
        return [
            post
            for post in self._offering("approve")
            if (label(post)["kind"], version(post)) == (kind, number)
            and "retry" not in post.buttons
        ]

    async def _approve(self, gate: ChatMessage, button: str = "approve") -> None:
        """Alone, with a double click, or at the same moment as a colleague."""
        also = self._chance.choice([[], [self.editor], [self.colleague]])
        await asyncio.gather(*(self._click(gate, button, by) for by in (self.editor, *also)))

    async def _give_note(self, gate: ChatMessage) -> None:
        if self._chance.random() < 0.5:
            await self._until_open()
            said = await self.thread.say(NOTE, by=self.colleague)
            self.acts.append(Act(said.ts, "note", self.colleague, at=float(said.ts)))
            return
        await self._open_form(gate)
        self.acts.append(
            Act(self._slack.workspace.modals[self.colleague].id, "note", self.colleague)
        )
        while not (await self._slack.people.submit(self.colleague, NOTE)).acknowledged:  # noqa: ASYNC110
            await asyncio.sleep(AGAIN_SECONDS)
        if self._chance.random() < 0.5:
            await self._click(gate, "approve", self.latecomer)

    async def _open_form(self, gate: ChatMessage) -> None:
        workspace, opened = self._slack.workspace, False
        while not opened:
            at, click = time.time(), await self.thread.click(gate, "revise", by=self.colleague)
            with suppress(TimeoutError):
                async with asyncio.timeout(FORM_SECONDS):
                    await workspace.until(lambda: self.colleague in workspace.modals)
            opened = self.colleague in workspace.modals
            self.revise_clicks.append(ReviseClick(at, click, opened))

    async def _click(self, post: ChatMessage, button: str, person: User) -> None:
        """Slack does not repeat a click. It shows a warning, and the person clicks again."""
        post = copy(post)
        while True:
            at, click = time.time(), await self.thread.click(post, button, by=person)
            self.acts.append(Act(request_id(click), button, person, post, at))
            if click.acknowledged:
                return
            await asyncio.sleep(AGAIN_SECONDS)


def request_id(attempt: Attempt) -> str:
    payload = attempt.payload
    if "actions" in payload:
        return f"{payload['actions'][0]['action_ts']}-{payload['user']['id']}"
    return payload["view"]["id"] if "view" in payload else payload["event"].get("ts", "")


def version(post: ChatMessage) -> int | None:
    """The version that a post's title names."""
    named = re.search(r"\bv(\d+)\b", post.shown.partition("\n")[0])
    return int(named[1]) if named else None
