"""An editor's acts in a thread of either bot. Each returns the wait, by Slack's own clock."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from google.adk.events import Event
from google.adk.integrations.redis import RedisSessionService
from google.genai.types import ModelContent, UserContent
from markdown_it import MarkdownIt
from redis.asyncio import Redis

from agents.messages import say
from benchmarks.speed.baseline import APP, add_history
from benchmarks.speed.baseline_model import prose
from benchmarks.speed.sides import Side, until
from bot.sandbox.slack import BOT, ChatMessage
from tests.scenarios.thread import label

NOTE = "Make the Figures and examples section shorter"
TEXTS = ("topic list", "report", "article", "review")


class Thread(ABC):
    """In a channel of its own, on a subject of its own, so that no step is found done."""

    def __init__(self, side: Side) -> None:
        self.side, number = side, next(side.numbers)
        self.topic = f"How does harbour H{number} schedule pilots?"
        self.editor = side.slack.workspace.add_person(f"Editor {number}")
        self.channel = side.slack.workspace.add_channel(f"desk-{number}", self.editor)
        self.root: ChatMessage | None = None

    async def begin(self) -> ChatMessage:
        self.root = await self._say(f"{BOT.mention} {self.topic}")
        return self.root

    async def mention(self) -> float:
        return await self._wait(float((await self.begin()).ts), self._gate)

    async def note(self) -> float:
        return await self._wait(float((await self._say(NOTE)).ts), self._gate)

    async def ask(self) -> float:
        return await self._wait(float((await self._say(self._question())).ts), self._answer)

    async def warm_up(self) -> None:
        with self.side.hurried():
            for act in (self.mention, self.approve, self.note, self.ask):
                await act()

    @abstractmethod
    async def approve(self) -> float: ...

    @abstractmethod
    async def grow(self, turns: int) -> None:
        """Adds this many questions and answers to the thread."""

    @abstractmethod
    async def lengths(self) -> dict[str, int]:
        """Of each of TEXTS, once there is a first draft."""

    @abstractmethod
    def _gate(self, posts: list[ChatMessage]) -> str | None:
        """When the last message of the answer appeared, if it has."""

    @abstractmethod
    def _answer(self, posts: list[ChatMessage]) -> str | None: ...

    def _question(self) -> str:
        return f"Which tide lets ship S{next(self.side.numbers):05} cross the sand bar?"

    async def _say(self, text: str) -> ChatMessage:
        return await self.side.slack.people.say(self.editor, self.root or self.channel, text)

    def posts(self, since: float = 0) -> list[ChatMessage]:
        found = []
        for message in reversed(self.channel.messages.values()):
            if float(message.ts) < since:
                break
            if message.author == BOT:
                found.append(message)
        return found[::-1]

    async def _wait(self, acted: float, done: Callable[[list[ChatMessage]], str | None]) -> float:
        return float(await until(self.side, lambda: done(self.posts(acted)))) - acted


class CopydeskThread(Thread):
    async def approve(self) -> float:
        gate = [post for post in self.posts() if "approve" in post.buttons][-1]
        acted = time.time()
        await self.side.slack.people.click(self.editor, gate, "approve")
        return await self._wait(acted, self._gate)

    async def fan_out(self, text: str) -> float:
        acted = time.time()
        await self.side.slack.people.command(self.editor, self.channel, f"/fanout {text}")
        return await self._wait(acted, self._gate)

    async def grow(self, turns: int) -> None:
        """Most ask for help, since 1,000 questions would use up the thread's budget of tokens."""
        for _ in range(turns - turns // 20):
            asked = await self._say(f"What can you do for desk {next(self.side.numbers)}?")
            await self._wait(float(asked.ts), lambda posts: posts and posts[0].ts)
        for _ in range(turns // 20):
            await self.ask()

    async def lengths(self) -> dict[str, int]:
        card = next(post for post in self.posts() if label(post).get("kind") == "progress")
        texts = card.shown, await self._all_findings(), self.text("draft"), self.text("review")
        return dict(zip(TEXTS, map(len, texts), strict=True))

    def text(self, kind: str) -> str:
        return _text_of(post for post in self.posts() if label(post).get("kind") == kind)

    async def _all_findings(self) -> str:
        """The research post folds most of them away."""
        research = next(post for post in self.posts() if "findings" in post.buttons)
        await self.side.slack.people.click(self.editor, research, "findings")
        notices = self.channel.ephemerals
        return _text_of(
            await until(
                self.side, lambda: [it for it in notices if it.thread_ts == research.thread_ts]
            )
        )

    def _gate(self, posts: list[ChatMessage]) -> str | None:
        self._refuse_setbacks(posts)
        return next((post.ts for post in posts if "approve" in post.buttons), None)

    def _answer(self, posts: list[ChatMessage]) -> str | None:
        self._refuse_setbacks(posts)
        return next((post.ts for post in posts if label(post).get("kind") == "answer"), None)

    def _refuse_setbacks(self, posts: list[ChatMessage]) -> None:
        for post in posts:
            if "retry" in post.buttons or label(post).get("kind") in ("failure", "notice"):
                raise RuntimeError(f"Copydesk failed: {post.shown}\n\n{self.side.log}")


class BaselineThread(Thread):
    async def approve(self) -> float:
        """It has no buttons."""
        return await self._wait(float((await self._say("Approve")).ts), self._gate)

    async def grow(self, turns: int) -> None:
        events = [
            Event(author=author, invocation_id=f"turn-{turn}", content=content)
            for turn in range(turns)
            for author, content in (
                ("user", UserContent(self._question())),
                ("router", ModelContent(prose("router"))),
            )
        ]
        async with Redis.from_url(self.side.redis_url) as redis:
            sessions = RedisSessionService(redis_client=redis)
            name = f"{self.channel.id}-{self.root.ts}".replace(".", "_")
            found = await sessions.get_session(
                app_name=APP, user_id=self.editor.id, session_id=name
            )
            await add_history(sessions, found, events)

    async def lengths(self) -> dict[str, int]:
        texts = (as_read(post.shown) for post in self.posts()[: len(TEXTS)])
        return dict(zip(TEXTS, map(len, texts), strict=True))

    def _gate(self, posts: list[ChatMessage]) -> str | None:
        return posts[1].ts if self._answer(posts) and len(posts) > 1 else None

    def _answer(self, posts: list[ChatMessage]) -> str | None:
        """Its first text replaces a placeholder, and so does the report of an error."""
        if any(post.text.startswith("Sorry") for post in posts):
            raise RuntimeError(f"The baseline failed.\n\n{self.side.log}")
        return posts[0].edited if posts else None


def _text_of(messages: Iterable[ChatMessage]) -> str:
    blocks = (block for message in messages for block in message.blocks)
    return as_read("\n\n".join(block["text"] for block in blocks if block["type"] == "markdown"))


def as_read(markdown: str) -> str:
    """The words alone: no markup, addresses, citation numbers or list of sources."""
    lines = [
        "".join(child.content for child in token.children)
        for token in MarkdownIt().parse(markdown)
        if token.children
    ]
    words = "\n".join(lines).partition(f"\n{say('en', 'heading.sources')}\n")[0]
    return re.sub(r" ?\[\d+\]", "", words)
