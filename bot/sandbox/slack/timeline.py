"""Adds, edits and deletes messages, and returns the events that Slack raises for each change."""

import time
from collections.abc import Collection
from dataclasses import dataclass

from bot.sandbox.slack.payloads import message_json
from bot.sandbox.slack.workspace import (
    APP,
    BOT,
    FAMILIES,
    TEAM,
    Channel,
    ChatMessage,
    Json,
    User,
    Workspace,
)

_SLACKBOT = User("USLACKBOT", "Slackbot")
EVENTS = frozenset({"app_mention", "app_home_opened", *map("message.{}".format, FAMILIES.values())})


@dataclass(frozen=True)
class Timeline:
    workspace: Workspace
    scopes: Collection[str]
    subscribed: Collection[str]

    def add(self, message: ChatMessage) -> list[Json]:
        channel = message.channel
        if message.only_for:
            root = channel.messages.get(message.thread_ts or "")
            # Slack accepts one for a thread that has no reply yet, and never shows it.
            if not message.thread_ts or (root and root.replies):
                channel.ephemerals.append(message)
            self.workspace.changed()
            return []
        root = channel.messages.get(message.thread_ts or "")
        if root and root.thread_ts:
            root = channel.messages[root.thread_ts]
        if root and root.subtype == "tombstone" and message.author == BOT:
            root = None
        message.thread_ts = root.ts if root else None
        channel.messages[message.ts] = message
        events = self._mention(message) + self._message_event(channel, message_json(message))
        if root:
            before = message_json(root)
            root.replies.append(message)
            events += self._changed(root, before)
        self.workspace.changed()
        return events

    def edit(
        self, message: ChatMessage, text: str, blocks: list[Json], metadata: Json | None = None
    ) -> list[Json]:
        before = message_json(message)
        message.text, message.blocks = text, blocks
        message.metadata = metadata or message.metadata
        message.edited = self.workspace.new_ts()
        self.workspace.changed()
        return self._mention(message) + self._changed(message, before)

    def delete(self, message: ChatMessage) -> list[Json]:
        """Deletes the message. A root that has replies stays, as a tombstone."""
        channel, before = message.channel, message_json(message)
        self.workspace.changed()
        if message.replies:
            message.author, message.subtype = _SLACKBOT, "tombstone"
            message.text, message.blocks, message.files = "This message was deleted.", [], []
            return self._changed(message, before)
        del channel.messages[message.ts]
        if message.thread_ts:
            channel.messages[message.thread_ts].replies.remove(message)
        return self._hidden(channel, "message_deleted", before, deleted_ts=message.ts)

    def home_opened(self, user: User) -> list[Json]:
        if "app_home_opened" not in self.subscribed:
            return []
        event = {"type": "app_home_opened", "user": user.id, "tab": "home"}
        return self._callback(self.workspace.direct(user), event)

    def _changed(self, message: ChatMessage, before: Json) -> list[Json]:
        after = message_json(message)
        return self._hidden(message.channel, "message_changed", before, message=after)

    def _hidden(self, channel: Channel, subtype: str, before: Json, **rest: object) -> list[Json]:
        event = {"type": "message", "subtype": subtype, "hidden": True, "previous_message": before}
        return self._message_event(channel, {**event, **rest, "ts": self.workspace.new_ts()})

    def _message_event(self, channel: Channel, event: Json) -> list[Json]:
        family = FAMILIES[channel.kind]
        if not self._hears(f"message.{family}", f"{family}:history"):
            return []
        return self._callback(channel, {**event, "channel_type": channel.kind})

    def _mention(self, message: ChatMessage) -> list[Json]:
        mentioned = BOT.mention in message.text and message.channel.kind not in ("im", "mpim")
        if not mentioned or not self._hears("app_mention", "app_mentions:read"):
            return []
        return self._callback(message.channel, {**message_json(message), "type": "app_mention"})

    def _hears(self, event: str, scope: str) -> bool:
        return event in self.subscribed and scope in self.scopes

    def _callback(self, channel: Channel, event: Json) -> list[Json]:
        if BOT not in channel.members:
            return []
        event_ts = event.get("ts") or self.workspace.new_ts()
        callback = {
            "type": "event_callback",
            "team_id": TEAM,
            "api_app_id": APP,
            "event_id": self.workspace.new_id("Ev"),
            "event_time": int(time.time()),
            "event": {**event, "channel": channel.id, "event_ts": event_ts},
            "authorizations": [
                {"enterprise_id": None, "team_id": TEAM, "user_id": BOT.id, "is_bot": True}
            ],
            "is_ext_shared_channel": channel.shared,
        }
        return [callback]
