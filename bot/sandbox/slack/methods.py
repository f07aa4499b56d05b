"""The Web API's methods, each from its arguments to its answer."""

import re
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import Decimal

from bot.sandbox.slack.blocks import HomeView, ModalView
from bot.sandbox.slack.limits import Refusal, check_message, check_shape, with_block_ids
from bot.sandbox.slack.payloads import channel_json, file_json, message_json, user_json, view_json
from bot.sandbox.slack.timeline import Timeline
from bot.sandbox.slack.workspace import (
    BOT,
    FAMILIES,
    TEAM,
    Channel,
    ChatMessage,
    Json,
    User,
    View,
    Workspace,
)

_MAX_UPDATE_TEXT = 4_000
_KINDS = {"public_channel": "channel", "private_channel": "group", "im": "im", "mpim": "mpim"}
_NEEDS = {
    "chat.": "chat:write",
    "files.info": "files:read",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
    "reactions.": "reactions:write",
    "users.info": "users:read",
}
"""The scope for the methods that start so. Reading a channel needs one for its kind."""
SCOPES = frozenset(
    {"app_mentions:read", "commands", "files:read", *_NEEDS.values()}
    | {f"{family}:{right}" for family in FAMILIES.values() for right in ("read", "history")}
)


@dataclass
class Methods:
    """Each method has the name that slack_sdk gives it: `chat.update` is `chat_update`."""

    workspace: Workspace
    timeline: Timeline
    announce: Callable[[list[Json]], None]
    scopes: Collection[str]
    page_size: int = 100
    """The most items in a page. Slack may return fewer than a caller's limit."""
    trigger_seconds: float = 3.0

    def call(self, method: str, args: Json) -> Json:
        run = getattr(self, method.replace(".", "_"), None)
        if not re.fullmatch(r"[a-z]+(\.[a-zA-Z]+)+", method) or not callable(run):
            raise Refusal("unknown_method")
        for start, scope in _NEEDS.items():
            if method.startswith(start):
                self._require(scope)
        return {"ok": True, **run(args)}

    def respond(self, key: str, args: Json) -> Json:
        """Takes a post to a slash command's `response_url`."""
        target = self.workspace.response_urls.get(key)
        if not target or time.monotonic() - target.issued > 30 * 60:
            raise Refusal("expired_url")
        if target.uses >= 5:
            raise Refusal("used_url")
        target.uses += 1
        reply = self._compose(target.channel, args)
        reply.only_for = None if args.get("response_type") == "in_channel" else target.user
        self.announce(self.timeline.add(reply))
        return {"ok": True}

    def apps_connections_open(self, args: Json) -> Json:
        return {"url": f"ws{self.workspace.url.removeprefix('http')}/socket"}

    def auth_test(self, args: Json) -> Json:
        names = {"url": f"{self.workspace.url}/", "team": "Stand-in", "user": BOT.name.lower()}
        if self.workspace.enterprise:
            names["enterprise_id"] = self.workspace.enterprise
        return {**names, "team_id": TEAM, "user_id": BOT.id, "bot_id": BOT.bot_id}

    def chat_postMessage(self, args: Json) -> Json:
        message = self._compose(self._writable(args.get("channel")), args)
        self.announce(self.timeline.add(message))
        return _posted(message)

    def chat_postEphemeral(self, args: Json) -> Json:
        message = self._compose(self._writable(args.get("channel")), args)
        message.only_for = self._user(args.get("user"))
        if message.only_for not in message.channel.members:
            raise Refusal("user_not_in_channel")
        self.timeline.add(message)
        return {"message_ts": message.ts}

    def chat_update(self, args: Json) -> Json:
        channel = self._writable(args.get("channel"), if_archived="is_inactive")
        message = _own_message(channel, args.get("ts"), "cant_update_message")
        new = self._compose(channel, args)
        if len(new.text) > _MAX_UPDATE_TEXT:
            raise Refusal("msg_too_long")
        self.announce(self.timeline.edit(message, new.text, new.blocks, new.metadata))
        return _posted(message)

    def chat_delete(self, args: Json) -> Json:
        channel = self._writable(args.get("channel"))
        message = _own_message(channel, args.get("ts"), "cant_delete_message")
        self.announce(self.timeline.delete(message))
        return {"channel": channel.id, "ts": message.ts}

    def reactions_add(self, args: Json) -> Json:
        message = _message(self._writable(args.get("channel")), args.get("timestamp"))
        if not args.get("name"):
            raise Refusal("invalid_name")
        if args["name"] in message.reactions:
            raise Refusal("already_reacted")
        message.reactions.add(args["name"])
        return {}

    def conversations_replies(self, args: Json) -> Json:
        channel = self._joined(args.get("channel"))
        self._require(f"{FAMILIES[channel.kind]}:history")
        root = _message(channel, args.get("ts"), "thread_not_found")
        # The root heads every page, whatever the bounds.
        return self._read(root.replies, args, heading=[root])

    def conversations_history(self, args: Json) -> Json:
        channel = self._joined(args.get("channel"))
        self._require(f"{FAMILIES[channel.kind]}:history")
        roots = [each for each in reversed(channel.messages.values()) if not each.thread_ts]
        return self._read(roots, args, heading=[])

    def _read(self, messages: list[ChatMessage], args: Json, heading: list[ChatMessage]) -> Json:
        oldest, latest = Decimal(args.get("oldest") or 0), Decimal(args.get("latest") or "inf")
        ends = (oldest, latest) if args.get("inclusive") else ()
        within = [m for m in messages if oldest < (at := Decimal(m.ts)) < latest or at in ends]
        page, paging = self._page(len(within), args)
        shown = [
            message_json(message, with_metadata=bool(args.get("include_all_metadata")))
            for message in [*heading, *within[page]]
        ]
        return {"messages": shown, **paging}

    def conversations_info(self, args: Json) -> Json:
        channel = self._visible(args.get("channel"))
        self._require(f"{FAMILIES[channel.kind]}:read")
        return {"channel": channel_json(channel)}

    def users_info(self, args: Json) -> Json:
        user = self._user(args.get("user"))
        locale = {"locale": user.locale} if args.get("include_locale") else {}
        described = user_json(user, guest=user in self.workspace.guests)
        return {"user": described | locale | {"tz": user.time_zone}}

    def users_conversations(self, args: Json) -> Json:
        user = self._user(args.get("user", BOT.id))
        types = args.get("types", "public_channel").split(",")
        if not set(types) <= set(_KINDS):
            raise Refusal("invalid_types")
        kinds = [_KINDS[name] for name in types]
        for kind in kinds:
            self._require(f"{FAMILIES[kind]}:read")
        channels = [
            channel_json(channel)
            for channel in self.workspace.channels.values()
            if channel.kind in kinds and user in channel.members and _can_see(channel)
            if not (channel.archived and args.get("exclude_archived"))
        ]
        page, paging = self._page(len(channels), args)
        return {"channels": channels[page], **paging}

    def views_open(self, args: Json) -> Json:
        if args.get("trigger_id") not in self.workspace.triggers:
            raise Refusal("invalid_trigger_id")
        if not (unused := self.workspace.triggers[args["trigger_id"]]):
            raise Refusal("exchanged_trigger_id")
        user, issued = unused
        if time.monotonic() - issued > self.trigger_seconds:
            raise Refusal("expired_trigger_id")
        check_shape(ModalView, args.get("view"), "invalid_arguments")
        self.workspace.triggers[args["trigger_id"]] = None
        return self._show(self.workspace.modals, user, args["view"])

    def views_publish(self, args: Json) -> Json:
        check_shape(HomeView, args.get("view"), "invalid_arguments")
        return self._show(self.workspace.homes, self._user(args.get("user_id")), args["view"])

    def files_info(self, args: Json) -> Json:
        if file := self.workspace.files.get(args.get("file", "")):
            return {"file": file_json(file)}
        raise Refusal("file_not_found")

    def files_getUploadURLExternal(self, args: Json) -> Json:
        if not args.get("filename") or int(args.get("length", 0)) < 1:
            raise Refusal("invalid_arguments", "filename and a length above zero are required")
        file = self.workspace.add_file(args["filename"])
        return {"file_id": file.id, "upload_url": f"{self.workspace.url}/upload/{file.id}"}

    def files_completeUploadExternal(self, args: Json) -> Json:
        channel = self._writable(args["channel_id"]) if args.get("channel_id") else None
        files = []
        for entry in args.get("files", []):
            file = self.workspace.files.get(entry["id"])
            if not file or file.content is None or file.shared:
                raise Refusal("file_not_found")
            file.title, file.shared = entry.get("title") or file.name, True
            files.append(file)
        if channel:
            text, ts = args.get("initial_comment", ""), self.workspace.new_ts()
            message = ChatMessage(channel, ts, BOT, text, args.get("thread_ts"), files=files)
            message.subtype = "file_share"
            self.announce(self.timeline.add(message))
        return {"files": [file_json(file) for file in files]}

    def _compose(self, channel: Channel, args: Json) -> ChatMessage:
        text, blocks = args.get("text") or "", args.get("blocks") or []
        check_message(text, blocks, args.get("metadata"))
        return ChatMessage(
            channel,
            self.workspace.new_ts(),
            BOT,
            text,
            args.get("thread_ts"),
            with_block_ids(blocks),
            args.get("metadata"),
            unfurls=bool(args.get("unfurl_links", True) or args.get("unfurl_media", True)),
        )

    def _show(self, views: dict[User, View], user: User, body: Json) -> Json:
        body = {**body, "blocks": with_block_ids(body["blocks"])}
        views[user] = View(self.workspace.new_id("V"), user, body)
        return {"view": view_json(views[user])}

    def _page(self, total: int, args: Json) -> tuple[slice, Json]:
        start = int(args.get("cursor") or 0)
        end = start + min(int(args.get("limit") or self.page_size), self.page_size)
        cursor = str(end) if end < total else ""
        paging = {"has_more": end < total, "response_metadata": {"next_cursor": cursor}}
        return slice(start, end), paging

    def _require(self, scope: str) -> None:
        if scope not in self.scopes:
            raise Refusal("missing_scope", needed=scope, provided=",".join(sorted(self.scopes)))

    def _user(self, user_id: str | None) -> User:
        if user := self.workspace.users.get(user_id or ""):
            return user
        raise Refusal("user_not_found")

    def _visible(self, channel_id: str | None) -> Channel:
        if user := self.workspace.users.get(channel_id or ""):
            return self.workspace.direct(user)
        channel = self.workspace.channels.get(channel_id or "")
        if not channel or not _can_see(channel):
            raise Refusal("channel_not_found")
        return channel

    def _joined(self, channel_id: str | None) -> Channel:
        channel = self._visible(channel_id)
        if BOT not in channel.members:
            raise Refusal("not_in_channel")
        return channel

    def _writable(self, channel_id: str | None, if_archived: str = "is_archived") -> Channel:
        channel = self._joined(channel_id)
        if channel.archived:
            raise Refusal(if_archived)
        return channel


def _can_see(channel: Channel) -> bool:
    return channel.kind == "channel" or BOT in channel.members


def _message(channel: Channel, ts: str | None, otherwise: str = "message_not_found") -> ChatMessage:
    if message := channel.messages.get(ts or ""):
        return message
    raise Refusal(otherwise)


def _own_message(channel: Channel, ts: str | None, otherwise: str) -> ChatMessage:
    if (message := _message(channel, ts)).author != BOT:
        raise Refusal(otherwise)
    return message


def _posted(message: ChatMessage) -> Json:
    return {"channel": message.channel.id, "ts": message.ts, "message": message_json(message)}
