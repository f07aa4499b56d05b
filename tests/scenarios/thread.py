"""One Slack thread, as the people in it see and use it."""

import asyncio
from copy import copy
from dataclasses import dataclass

import pytest

from bot.sandbox.slack import BOT, ChatMessage

TOPIC = "How do small harbours schedule pilots?"


@dataclass(frozen=True)
class PostedReply:
    id: str
    kind: str
    messages: list[ChatMessage]

    @property
    def text(self):
        return "\n".join(message.shown for message in self.messages)


class Thread:
    """Gates are returned as they first appeared, so a test can click one that has since gone."""

    def __init__(self, slack, replicas, *, editor, channel):
        self.slack = slack
        self.editor = editor
        self.channel = channel
        self.root = None
        self.timeout = 20
        self._replicas = replicas
        self._notices_read = []

    @property
    def id(self):
        return f"{BOT.team}-{self.channel.id}-{self.root.ts}"

    @property
    def messages(self):
        return [self.root, *self.root.replies] if self.root else []

    @property
    def posts(self):
        return [message for message in self.messages[1:] if message.author == BOT]

    @property
    def files(self):
        return [file for post in self.posts for file in post.files]

    @property
    def cards(self):
        return [post for post in self.posts if label(post).get("kind") == "progress"]

    @property
    def private_notices(self):
        here = (None, self.root and self.root.ts)
        return [notice for notice in self.channel.ephemerals if notice.thread_ts in here]

    @property
    def kinds(self):
        return [reply.kind for reply in self.replies()]

    def replies(self, kind=None):
        """In order, without progress cards. A reply that was posted twice is listed twice."""
        found, latest = [], {}
        for post in self.posts:
            mark = label(post)
            if not mark or mark["kind"] == "progress":
                continue
            reply = latest.get(mark["id"])
            if not reply or mark["part"] in [label(part)["part"] for part in reply.messages]:
                reply = latest[mark["id"]] = PostedReply(mark["id"], mark["kind"], [])
                found.append(reply)
            reply.messages.append(post)
        return [reply for reply in found if kind in (None, reply.kind)]

    async def say(self, text, *, by=None, **options):
        """The first message is the root. Options are `broadcast` and `files`."""
        await self._replicas.ensure_started()
        where = self.root or self.channel
        message = await self.slack.people.say(by or self.editor, where, text, **options)
        self.root = self.root or message
        return message

    async def mention(self, text=TOPIC, *, by=None, **options):
        return await self.say(f"{BOT.mention} {text}".strip(), by=by, **options)

    async def command(self, text, *, by=None):
        """Types /fanout in the channel, and returns Slack's attempt to deliver it."""
        await self._replicas.ensure_started()
        return await self.slack.people.command(by or self.editor, self.channel, f"/fanout {text}")

    async def fan_out(self, text, *, by=None):
        """Types /fanout. The message that the bot opens with becomes the root, and is returned."""
        attempt = await self.command(text, by=by)

        def opened():
            messages = self.channel.messages.values()
            return [m for m in messages if opened_by(m) == attempt.payload["trigger_id"]]

        self.root = (await self.until(opened, "the thread to open"))[0]
        return self.root

    async def ask(self, text, *, by=None):
        """Says something, and returns the next reply."""
        said = await self.say(text, by=by)
        return await self.reply(after=said)

    async def click(self, message, action, *, by=None):
        return await self.slack.people.click(by or self.editor, message, action)

    async def submit_notes(self, gate, notes, *, by=None):
        """Clicks Revise and submits the modal, without waiting for what comes of it."""
        person, modals = by or self.editor, self.slack.workspace.modals
        modals.pop(person, None)
        await self.click(gate, "revise", by=person)
        await self.until(lambda: modals.get(person), "the Revise modal")
        return await self.slack.people.submit(person, notes)

    async def home(self, person=None):
        """Opens the App Home tab, and returns what it then shows."""
        await self._replicas.ensure_started()
        person, homes = person or self.editor, self.slack.workspace.homes
        homes.pop(person, None)
        await self.slack.people.open_home(person)
        return await self.until(lambda: homes.get(person), "the Home tab")

    async def reach_research(self, topic=TOPIC):
        return await self.gate(after=await self.mention(topic))

    async def reach_draft(self, topic=TOPIC):
        """Returns the review's gate. Goes on from the research if the thread is already there."""
        if not self.replies("research"):
            await self.reach_research(topic)
        return await self.approve()

    async def reach_signoff(self, topic=TOPIC):
        if not self.replies("review"):
            await self.reach_draft(topic)
        return await self.approve()

    async def approve(self, *, by=None):
        """Approves the newest gate. Returns the next gate or, after a review, the file."""
        gate, files_before = await self.gate(), len(self.files)
        await self.click(gate, "approve", by=by)
        if label(gate)["kind"] == "research":
            return await self.gate(after=gate)
        return (await self.until(lambda: self.files[files_before:], "the signed-off file"))[0]

    async def revise(self, notes, *, by=None):
        """Revises at the newest gate, and returns the next."""
        gate = await self.gate()
        await self.submit_notes(gate, notes, by=by)
        return await self.gate(after=gate)

    async def gate(self, *, after=None):
        return await self.button("approve", after=after)

    async def button(self, action, *, after=None):
        """Waits for a post with this button, and returns the newest."""
        posts = await self.until(
            lambda: [post for post in self.posts if action in post.buttons and later(post, after)],
            f"a post with the {action} button",
        )
        return copy(posts[-1])

    async def reply(self, kind=None, *, after=None):
        """Waits for the first message of such a reply, and returns the earliest."""
        replies = await self.until(
            lambda: [found for found in self.replies(kind) if later(found.messages[0], after)],
            f"a reply of kind {kind or 'any'}",
        )
        return replies[0]

    async def private_notice(self, *, to=None):
        """Waits for a private message that this test has not read yet, and returns its text."""

        def unread():
            for notice in self.private_notices:
                if notice not in self._notices_read and to in (None, notice.only_for):
                    return notice
            return None

        notice = await self.until(unread, "a private notice")
        self._notices_read.append(notice)
        return notice.shown

    async def until(self, find, what="the condition"):
        """Returns the first true result of `find`, which may look at more than Slack."""
        deadline = asyncio.get_running_loop().time() + self.timeout
        while asyncio.get_running_loop().time() < deadline:
            try:
                # Slack reports its own changes. The model and the log do not, so look again soon.
                async with asyncio.timeout(0.05):
                    return await self.slack.workspace.until(find)
            except TimeoutError:
                continue
        pytest.fail(f"Waited {self.timeout} s for {what}.\n\n{self._account()}", pytrace=False)

    def _account(self):
        refused = [f"{call.method}: {call.answer}" for call in self.slack.calls if call.error]
        unheard = [
            f"{attempt.payload.get('event', attempt.payload).get('type')}, retry {attempt.retry}"
            for attempt in self.slack.delivery.attempts
            if not attempt.acknowledged
        ]
        parts = {
            "The thread": [describe(message) for message in self.messages + self.private_notices],
            "Calls that Slack refused": refused,
            "Deliveries not acknowledged": unheard,
            "The bot's log": self._replicas.log.strip().splitlines(),
        }
        return "\n\n".join(
            "\n".join([f"--- {title}", *(lines or ["(nothing)"])]) for title, lines in parts.items()
        )


def calls(slack, method):
    return [call for call in slack.calls if call.method == method]


def label(message):
    metadata = message.metadata or {}
    return metadata["event_payload"] if metadata.get("event_type") == "copydesk_section" else {}


def opened_by(message):
    metadata = message.metadata or {}
    return metadata.get("event_type") == "copydesk_opening" and metadata["event_payload"]["id"]


def later(message, than):
    return than is None or message.ts > than.ts


def describe(message):
    private = f" to {message.only_for.name} only" if message.only_for else ""
    extras = [*label(message).values(), *message.buttons, *(file.name for file in message.files)]
    return f"{message.author.name}{private} {extras or ''}: {message.shown[:400]}"
