"""What people do in Slack. Each action returns once the bot has had its first chance to hear."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.sandbox.slack.attachments import canvas
from bot.sandbox.slack.delivery import Attempt, Delivery
from bot.sandbox.slack.payloads import message_json, typed, view_json
from bot.sandbox.slack.timeline import Timeline
from bot.sandbox.slack.workspace import (
    APP,
    BOT,
    TEAM,
    Channel,
    ChatMessage,
    Json,
    ResponseUrl,
    User,
    Workspace,
    buttons_in,
)


@dataclass(frozen=True)
class UserActions:
    workspace: Workspace
    timeline: Timeline
    delivery: Delivery

    async def say(
        self,
        user: User,
        where: Channel | ChatMessage,
        text: str,
        *,
        broadcast: bool = False,
        files: Mapping[str, bytes] | None = None,
        canvases: Mapping[str, str] | None = None,
        attachments: Sequence[Json] = (),
    ) -> ChatMessage:
        """Posts in a channel, or replies in a message's thread."""
        channel = where if isinstance(where, Channel) else where.channel
        thread_ts = None if isinstance(where, Channel) else where.ts
        message = ChatMessage(channel, self.workspace.new_ts(), user, typed(text), thread_ts)
        message.files = [self.workspace.add_file(*file) for file in (files or {}).items()]
        message.files += [canvas(self.workspace, *each) for each in (canvases or {}).items()]
        message.attachments = list(attachments)
        message.subtype = "thread_broadcast" if broadcast else "file_share" if files else None
        await self.delivery.send_events(self.timeline.add(message))
        return message

    async def edit(self, message: ChatMessage, text: str) -> None:
        await self.delivery.send_events(self.timeline.edit(message, typed(text), []))

    async def delete(self, message: ChatMessage) -> None:
        await self.delivery.send_events(self.timeline.delete(message))

    async def open_home(self, user: User) -> None:
        await self.delivery.send_events(self.timeline.home_opened(user))

    async def click(self, user: User, on: ChatMessage, action_id: str) -> Attempt:
        """Clicks a button. A `copy.copy` of a message stands for a screen that missed edits."""
        if action_id not in on.buttons:
            raise LookupError(f"There is no {action_id} button, only {list(on.buttons)}.")
        payload = self._interaction("block_actions", user)
        payload["actions"] = [{**on.buttons[action_id], "action_ts": self.workspace.new_ts()}]
        payload["container"] = {
            "type": "message",
            "message_ts": on.ts,
            "channel_id": on.channel.id,
            "is_ephemeral": on.only_for is not None,
            **({"thread_ts": on.thread_ts} if on.thread_ts else {}),
        }
        payload["channel"] = {"id": on.channel.id, "name": on.channel.name}
        if not on.only_for:
            payload["message"] = message_json(on)
        return await self.delivery.attempt("interactive", payload)

    async def click_on_home(self, user: User, value: str) -> Attempt:
        """Clicks the button with this value on their Home tab."""
        home = self.workspace.homes[user]
        buttons = (it for block in home.body["blocks"] for it in buttons_in([block]).values())
        button = {it["value"]: it for it in buttons}[value]
        payload = self._interaction("block_actions", user)
        payload["actions"] = [{**button, "action_ts": self.workspace.new_ts()}]
        payload |= {"container": {"type": "view", "view_id": home.id}, "view": view_json(home)}
        return await self.delivery.attempt("interactive", payload)

    async def submit(self, user: User, *texts: str) -> Attempt:
        """Types the texts into the open modal's first fields, and submits it."""
        modal = self.workspace.modals[user]
        answers = iter(texts)
        values = {
            block["block_id"]: _field_state(block, next(answers, None))
            for block in modal.body["blocks"]
            if block["type"] == "input"
        }
        payload = self._interaction("view_submission", user)
        payload["view"] = {**view_json(modal), "state": {"values": values}}
        attempt = await self.delivery.attempt("interactive", payload)
        closes = attempt.answer is not None and attempt.answer.get("response_action") != "errors"
        if closes and self.workspace.modals.get(user) is modal:
            self.close_modal(user)
        return attempt

    def close_modal(self, user: User) -> None:
        self.workspace.modals.pop(user, None)
        self.workspace.changed()

    async def command(self, user: User, channel: Channel, line: str) -> Attempt:
        """Types a slash command, which works whether or not the bot is in the channel."""
        command, _, text = line.partition(" ")
        key = self.workspace.new_id("R")
        self.workspace.response_urls[key] = ResponseUrl(user, channel)
        payload = {
            "command": command,
            "text": typed(text),
            "team_id": user.team,
            "api_app_id": APP,
            "channel_id": channel.id,
            "channel_name": channel.name,
            "user_id": user.id,
            "user_name": user.name.lower(),
            "trigger_id": self._trigger(user),
            "response_url": f"{self.workspace.url}/respond/{key}",
        }
        attempt = await self.delivery.attempt("slash_commands", payload)
        if attempt.answer and (reply := attempt.answer.get("text")):
            only_for = None if attempt.answer.get("response_type") == "in_channel" else user
            message = ChatMessage(channel, self.workspace.new_ts(), BOT, reply, only_for=only_for)
            await self.delivery.send_events(self.timeline.add(message))
        return attempt

    def _interaction(self, kind: str, user: User) -> Json:
        handle = user.name.lower()
        return {
            "type": kind,
            "api_app_id": APP,
            "team": {"id": TEAM},
            "user": {"id": user.id, "username": handle, "name": handle, "team_id": user.team},
            "trigger_id": self._trigger(user),
        }

    def _trigger(self, user: User) -> str:
        trigger_id = self.workspace.new_id("trigger.")
        self.workspace.triggers[trigger_id] = (user, time.monotonic())
        return trigger_id


def _field_state(block: Json, text: str | None) -> Json:
    element, label = block["element"], block["label"]["text"]
    value = element.get("initial_value") if text is None else text
    if not value and not block.get("optional"):
        raise ValueError(f"Slack will not submit the modal while {label} is empty.")
    if len(value or "") > element.get("max_length", 3000):
        raise ValueError(f"Slack will not submit the modal: {label} is too long.")
    return {element.get("action_id", "auto"): {"type": element["type"], "value": value or None}}
