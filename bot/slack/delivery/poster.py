"""Shows an Outcome in its thread: each section once, in order."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import structlog
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Action, Decision, File, Person, Reply
from agents.messages import say
from bot.slack.calls import Refused, SlackFailure, history, once, replies
from bot.slack.delivery.sender import Sender
from bot.slack.delivery.updates import MessageUpdater
from bot.slack.render.blocks import Message, messages, mrkdwn, without_buttons
from bot.slack.render.plain import forms
from bot.slack.render.text import escape
from bot.slack.workspace import CLOCK_SKEW_SECONDS, Identity, Thread
from bot.store.posts import Post, Posts
from bot.store.queue.lanes import Lane

log = structlog.get_logger(__name__)

_EVENT_TYPE = "copydesk_section"
_NO_RECEIPT = "-"


@dataclass(frozen=True)
class Publisher:
    """Its methods wait out an outage, and raise ThreadClosed or LeaseLost if they cannot go on."""

    client: AsyncWebClient
    bot: Identity
    thread: Thread
    lane: Lane
    posts: Posts
    editor: MessageUpdater

    async def publish(self, section: Reply) -> None:
        parts = await asyncio.to_thread(messages, section)
        for part, message in enumerate(parts):
            if section.private_to:
                await self._whisper(f"{section.id}/{part}", section.private_to, message)
                continue
            post = await self.post(section.id, section.kind, part, message, section.language)
            if post and section.gate and part == len(parts) - 1:
                approves = Action.APPROVE in section.gate.actions
                await self.posts.open_gate(section.gate.id, post, approves=approves)
        if section.file:
            await self._attach(section, section.file)

    async def close_gate(self, decision: Decision) -> None:
        for post in await self.posts.gate_posts(decision.gate):
            used = without_buttons(Message(post.text, post.blocks), decision)
            await self.editor.insist(self.as_post(post.ts, used))
        await self.posts.close_gate(decision.gate)

    async def post(
        self, section_id: str, kind: str, part: int, message: Message, language: str
    ) -> Post | None:
        """Posts the message unless it is there already, in the best form that Slack accepts."""
        label = {"id": section_id, "kind": kind, "part": part}
        for form in forms(message, language):
            try:
                return self.as_post(await self._reply(label, form), form)
            except Refused as refusal:
                log.error("Slack refused a message", **label, error=str(refusal))
        return None

    async def take_back_strays(self, since: datetime) -> None:
        """A reply to a deleted root lands in the channel, and its response may have been lost."""
        oldest = f"{since.timestamp() - CLOCK_SKEW_SECONDS:.6f}"
        with suppress(SlackFailure):
            async for message in history(self.client, self.thread.channel, oldest=oldest):
                if (
                    message.get("user") == self.bot.user_id
                    and message.get("metadata", {}).get("event_type") == _EVENT_TYPE
                    and message.get("thread_ts") in (None, message["ts"])
                ):
                    await self._courier.take_back(message["ts"])

    def as_post(self, ts: str, message: Message) -> Post:
        return Post(thread=self.thread.id, ts=ts, text=message.text, blocks=message.blocks)

    @property
    def _courier(self) -> Sender:
        return Sender(
            self.client,
            self.bot,
            self.thread.channel,
            self.lane,
            self.posts,
            read=lambda latest: replies(self.client, self.thread, oldest=latest),
        )

    async def _reply(self, label: dict[str, Any], message: Message) -> str:
        name = post_name(label["kind"], label["id"], label["part"])
        metadata = {"event_type": _EVENT_TYPE, "event_payload": label}
        return await self._courier.post(name, message, metadata, root=self.thread.root)

    async def _attach(self, section: Reply, file: File) -> None:
        async def send() -> str:
            answer = await once(
                self.client.files_upload_v2(
                    channel=self.thread.channel,
                    thread_ts=self.thread.root,
                    filename=file.name,
                    content=file.content,
                )
            )
            return str(answer["files"][0]["id"])

        def recognise(reply: dict[str, Any]) -> str | None:
            shared = reply.get("files", ())
            return next((each["id"] for each in shared if each.get("name") == file.name), None)

        try:
            await self._courier.deliver(f"file/{section.id}", send, recognise)
        except Refused as refusal:
            log.error("Slack refused a file", id=section.id, error=str(refusal))
            text = escape(say(section.language, "slack.upload_failed", name=file.name))
            notice = Message(text, [mrkdwn(text)])
            await self.post(f"{section.id}/file", "notice", 0, notice, section.language)

    async def _whisper(self, name: str, person: Person, message: Message) -> None:
        async def send() -> str:
            await whisper(self.client, self.thread, person, message)
            return _NO_RECEIPT

        try:
            await self._courier.deliver(f"private/{name}", send, recognise=None)
        except Refused as refusal:
            log.warning("Slack refused a private notice", id=name, error=str(refusal))


def post_name(kind: str, section_id: str, part: int) -> str:
    return f"{kind}/{section_id}/{part}"


def name_of(message: dict[str, Any]) -> str | None:
    """The name under which a message that was read back was posted, if it is one of ours."""
    metadata = message.get("metadata", {})
    label = metadata.get("event_payload") if metadata.get("event_type") == _EVENT_TYPE else None
    return post_name(label["kind"], label["id"], label["part"]) if label else None


async def whisper(client: AsyncWebClient, thread: Thread, person: Person, message: Message) -> None:
    """One attempt at a message that only this person sees."""
    await once(
        client.chat_postEphemeral(
            channel=thread.channel,
            thread_ts=thread.root,
            user=person.id,
            text=message.text,
            blocks=message.blocks,
        )
    )
