"""Posts replies and files in one thread, and takes the buttons off its gates."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import structlog
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import CloseGate, File, Person, Reply
from agents.messages import say
from bot.slack.calls import Refused, SlackFailure, history, once, replies
from bot.slack.delivery.sender import Sender
from bot.slack.delivery.updates import MessageUpdater
from bot.slack.render.blocks import Message, messages, mrkdwn, without_buttons, without_gate
from bot.slack.render.plain import plain
from bot.slack.render.text import escape
from bot.slack.workspace import CLOCK_SKEW_SECONDS, Identity, Thread
from bot.store.posts import Post, Posts
from bot.store.queue.hold import Lane

log = structlog.get_logger(__name__)

_EVENT_TYPE = "copydesk_section"
_NO_RECEIPT = "-"


@dataclass(frozen=True)
class Poster:
    """Posts in one thread. It waits out an outage, and raises ThreadClosed or LeaseLost."""

    client: AsyncWebClient
    bot: Identity
    thread: Thread
    lane: Lane
    posts: Posts
    updater: MessageUpdater

    async def post_reply(self, reply: Reply, *, may_approve: bool = True) -> bool:
        """Posts the reply, and returns whether all was shown. If not, it offers no Approve."""
        parts, gate, shown = await asyncio.to_thread(messages, reply), reply.gate, True
        approves = gate is not None and gate.asks_approval
        for part, message in enumerate(parts):
            if reply.private_to:
                await self._post_privately(f"{reply.id}/{part}", reply.private_to, message)
                continue
            has_gate = part == len(parts) - 1
            if has_gate and approves and not (may_approve and shown):
                message, has_gate = without_gate(message, reply.language), False
            post = await self.post(reply.id, reply.kind, part, message)
            if not post:
                shown = False
                apology = f"{message.text}\n{escape(say(reply.language, 'delivery.refused'))}"
                await self.post(reply.id, "failure", part, Message(message.text, [mrkdwn(apology)]))
            elif gate and has_gate:
                await self.posts.open_gate(gate.id, post, approves=approves)
        if reply.file:
            await self._attach(reply.id, reply.file, reply.language)
        for number, image in enumerate(reply.beside):
            await self._attach(f"{reply.id}/{number}", image, reply.language)
        return shown

    async def close_gate(self, closing: CloseGate) -> None:
        for post in await self.posts.gate_posts(closing.gate):
            used = without_buttons(Message(post.text, post.blocks), closing)
            await self.updater.insist(self.as_post(post.ts, used))
        await self.posts.close_gate(closing.gate)

    async def post(self, id_: str, kind: str, part: int, message: Message) -> Post | None:
        """Posts a message unless it is there. None if Slack refuses it even as plain text."""
        label = {"id": id_, "kind": kind, "part": part}
        name = post_name(kind, id_, part)
        metadata = {"event_type": _EVENT_TYPE, "event_payload": label}
        for form in message, Message(message.text, plain(message.blocks)):
            try:
                ts = await self._sender.post(name, form, metadata, root=self.thread.root)
                return self.as_post(ts, form)
            except Refused as refusal:
                log.error("Slack refused a message", **label, error=str(refusal))
        return None

    async def take_back_strays(self, since: datetime) -> None:
        """Deletes our replies that landed in the channel because their root had been deleted."""
        oldest = f"{since.timestamp() - CLOCK_SKEW_SECONDS:.6f}"
        with suppress(SlackFailure):
            async for message in history(self.client, self.thread.channel, oldest=oldest):
                if (
                    message.get("user") == self.bot.user_id
                    and message.get("metadata", {}).get("event_type") == _EVENT_TYPE
                    and message.get("thread_ts") in (None, message["ts"])
                ):
                    await self._sender.take_back(message["ts"])

    def as_post(self, ts: str, message: Message) -> Post:
        return Post(thread=self.thread.id, ts=ts, text=message.text, blocks=message.blocks)

    @property
    def _sender(self) -> Sender:
        return Sender(
            self.client,
            self.bot,
            self.thread.channel,
            self.lane,
            self.posts,
            read=lambda latest: replies(self.client, self.thread, oldest=latest),
        )

    async def _attach(self, id_: str, file: File, language: str) -> None:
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

        def recognise(message: dict[str, Any]) -> str | None:
            shared = message.get("files", ())
            return next((each["id"] for each in shared if each.get("name") == file.name), None)

        try:
            await self._sender.deliver(f"file/{id_}", send, recognise)
        except Refused as refusal:
            log.error("Slack refused a file", id=id_, error=str(refusal))
            text = escape(say(language, "slack.upload_failed", name=file.name))
            await self.post(f"{id_}/file", "notice", 0, Message(text, [mrkdwn(text)]))

    async def _post_privately(self, name: str, person: Person, message: Message) -> None:
        async def send() -> str:
            answers_root = (await self.lane.entries())[0].request.id == self.thread.root
            has_reply = not answers_root or bool(await self.posts.latest())
            await post_ephemeral(self.client, self.thread, person, message, has_reply=has_reply)
            return _NO_RECEIPT

        try:
            await self._sender.deliver(f"private/{name}", send, recognise=None)
        except Refused as refusal:
            log.warning("Slack refused a private notice", id=name, error=str(refusal))


def post_name(kind: str, id_: str, part: int) -> str:
    return f"{kind}/{id_}/{part}"


def name_of(message: dict[str, Any]) -> str | None:
    """The name under which a message that was read back was posted, if it is one of ours."""
    metadata = message.get("metadata", {})
    label = metadata.get("event_payload") if metadata.get("event_type") == _EVENT_TYPE else None
    return post_name(label["kind"], label["id"], label["part"]) if label else None


async def post_ephemeral(
    client: AsyncWebClient, thread: Thread, person: Person, message: Message, *, has_reply: bool
) -> None:
    """One attempt at a message that only this person sees.

    Slack never shows one in a thread that has no reply yet, so it then goes beside the root.
    """
    await once(
        client.chat_postEphemeral(
            channel=thread.channel,
            thread_ts=thread.root if has_reply else None,
            user=person.id,
            text=message.text,
            blocks=message.blocks,
        )
    )
