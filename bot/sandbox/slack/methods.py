"""The Web API's methods, each from its arguments to its answer."""

import time
from collections.abc import Callable, Collection
from decimal import Decimal

from bot.sandbox.slack.blocks import HomeView, ModalView
from bot.sandbox.slack.delivery import Delivery
from bot.sandbox.slack.limits import (
    MAX_UPDATE_TEXT,
    Refusal,
    check_message,
    check_shape,
    with_block_ids,
)
from bot.sandbox.slack.payloads import channel_json, file_json, message_json, user_json, view_json
from bot.sandbox.slack.timeline import Timeline
from bot.sandbox.slack.workspace import (
    BOT,
    HISTORY_SCOPES,
    TEAM,
    Channel,
    ChatMessage,
    Json,
    User,
    View,
    Workspace,
)

_READ_SCOPES = {"channel": "channels:read", "group": "groups:read", "im": "im:read"}
_KINDS = {"public_channel": "channel", "private_channel": "group", "im": "im"}
SCOPES = frozenset(
    {"app_mentions:read", "chat:write", "commands", "files:read", "files:write"}
    | {"reactions:write", "users:read", *HISTORY_SCOPES.values(), *_READ_SCOPES.values()}
)


class Methods:
    def __init__(
        self, workspace: Workspace, timeline: Timeline, delivery: Delivery, scopes: Collection[str]
    ) -> None:
        self.scopes = scopes
        self.page_size = 100
        """The most items in a page. Slack may return fewer than a caller's limit."""
        self.trigger_seconds = 3.0
        self._workspace = workspace
        self._timeline = timeline
        self._announce = delivery.send_events_soon
        self._by_name: dict[str, tuple[Callable[[Json], Json], str | None]] = {
            "apps.connections.open": (self._open_connection, None),
            "auth.test": (self._identify, None),
            "chat.delete": (self._delete, "chat:write"),
            "chat.postEphemeral": (self._post_ephemeral, "chat:write"),
            "chat.postMessage": (self._post, "chat:write"),
            "chat.update": (self._update, "chat:write"),
            "conversations.history": (self._history, None),
            "conversations.info": (self._channel_info, None),
            "conversations.replies": (self._replies, None),
            "files.completeUploadExternal": (self._complete_upload, "files:write"),
            "files.getUploadURLExternal": (self._begin_upload, "files:write"),
            "reactions.add": (self._react, "reactions:write"),
            "users.conversations": (self._user_channels, None),
            "users.info": (self._user_info, "users:read"),
            "views.open": (self._open_modal, None),
            "views.publish": (self._publish_home, None),
        }

    def call(self, method: str, args: Json) -> Json:
        if method not in self._by_name:
            raise Refusal("unknown_method")
        run, scope = self._by_name[method]
        if scope:
            self._require(scope)
        return {"ok": True, **run(args)}

    def respond(self, key: str, args: Json) -> Json:
        """Takes a post to a `response_url`."""
        target = self._workspace.response_urls.get(key)
        if not target or time.monotonic() - target.issued > 30 * 60:
            raise Refusal("expired_url")
        if target.uses >= 5:
            raise Refusal("used_url")
        target.uses += 1
        if target.message and args.get("delete_original"):
            self._announce(self._timeline.delete(target.message))
            return {"ok": True}
        reply = self._compose(target.channel, args)
        # A response to a click replaces the clicked message unless it says otherwise.
        if target.message and args.get("replace_original", True):
            self._announce(self._timeline.edit(target.message, reply.text, reply.blocks))
        else:
            reply.only_for = None if args.get("response_type") == "in_channel" else target.user
            self._announce(self._timeline.add(reply))
        return {"ok": True}

    def _open_connection(self, args: Json) -> Json:
        return {"url": f"ws{self._workspace.url.removeprefix('http')}/socket"}

    def _identify(self, args: Json) -> Json:
        names = {"url": f"{self._workspace.url}/", "team": "Stand-in", "user": BOT.name.lower()}
        return {**names, "team_id": TEAM, "user_id": BOT.id, "bot_id": BOT.bot_id}

    def _post(self, args: Json) -> Json:
        message = self._compose(self._writable(args.get("channel")), args)
        self._announce(self._timeline.add(message))
        return _posted(message)

    def _post_ephemeral(self, args: Json) -> Json:
        message = self._compose(self._writable(args.get("channel")), args)
        message.only_for = self._user(args.get("user"))
        if message.only_for not in message.channel.members:
            raise Refusal("user_not_in_channel")
        self._timeline.add(message)
        return {"message_ts": message.ts}

    def _update(self, args: Json) -> Json:
        channel = self._writable(args.get("channel"), if_archived="is_inactive")
        message = _own_message(channel, args.get("ts"), "cant_update_message")
        new = self._compose(channel, args)
        if len(new.text) > MAX_UPDATE_TEXT:
            raise Refusal("msg_too_long")
        self._announce(self._timeline.edit(message, new.text, new.blocks, new.metadata))
        return _posted(message)

    def _delete(self, args: Json) -> Json:
        channel = self._writable(args.get("channel"))
        message = _own_message(channel, args.get("ts"), "cant_delete_message")
        self._announce(self._timeline.delete(message))
        return {"channel": channel.id, "ts": message.ts}

    def _react(self, args: Json) -> Json:
        message = _message(self._writable(args.get("channel")), args.get("timestamp"))
        if not args.get("name"):
            raise Refusal("invalid_name")
        if args["name"] in message.reactions:
            raise Refusal("already_reacted")
        message.reactions.add(args["name"])
        return {}

    def _replies(self, args: Json) -> Json:
        channel = self._joined(args.get("channel"))
        self._require(HISTORY_SCOPES[channel.kind])
        root = _message(channel, args.get("ts"), "thread_not_found")
        # The root heads every page, whatever the bounds.
        return self._read(root.replies, args, heading=[root])

    def _history(self, args: Json) -> Json:
        channel = self._joined(args.get("channel"))
        self._require(HISTORY_SCOPES[channel.kind])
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

    def _channel_info(self, args: Json) -> Json:
        channel = self._visible(args.get("channel"))
        self._require(_READ_SCOPES[channel.kind])
        return {"channel": channel_json(channel)}

    def _user_info(self, args: Json) -> Json:
        user = self._user(args.get("user"))
        locale = {"locale": user.locale} if args.get("include_locale") else {}
        return {"user": user_json(user) | locale}

    def _user_channels(self, args: Json) -> Json:
        user = self._user(args.get("user", BOT.id))
        types = args.get("types", "public_channel").split(",")
        if not set(types) <= set(_KINDS):
            raise Refusal("invalid_types")
        kinds = [_KINDS[name] for name in types]
        for kind in kinds:
            self._require(_READ_SCOPES[kind])
        channels = [
            channel_json(channel)
            for channel in self._workspace.channels.values()
            if channel.kind in kinds and user in channel.members and _can_see(channel)
            if not (channel.archived and args.get("exclude_archived"))
        ]
        page, paging = self._page(len(channels), args)
        return {"channels": channels[page], **paging}

    def _open_modal(self, args: Json) -> Json:
        if args.get("trigger_id") not in self._workspace.triggers:
            raise Refusal("invalid_trigger_id")
        user, issued = self._workspace.triggers.pop(args["trigger_id"])
        if time.monotonic() - issued > self.trigger_seconds:
            raise Refusal("expired_trigger_id")
        check_shape(ModalView, args.get("view"), "invalid_arguments")
        return self._show(self._workspace.modals, user, args["view"])

    def _publish_home(self, args: Json) -> Json:
        check_shape(HomeView, args.get("view"), "invalid_arguments")
        return self._show(self._workspace.homes, self._user(args.get("user_id")), args["view"])

    def _begin_upload(self, args: Json) -> Json:
        if not args.get("filename") or int(args.get("length", 0)) < 1:
            raise Refusal("invalid_arguments", "filename and a length above zero are required")
        file = self._workspace.add_file(args["filename"])
        return {"file_id": file.id, "upload_url": f"{self._workspace.url}/upload/{file.id}"}

    def _complete_upload(self, args: Json) -> Json:
        channel = self._writable(args["channel_id"]) if args.get("channel_id") else None
        files = []
        for entry in args.get("files", []):
            file = self._workspace.files.get(entry["id"])
            if not file or file.content is None or file.shared:
                raise Refusal("file_not_found")
            file.title, file.shared = entry.get("title") or file.name, True
            files.append(file)
        if channel:
            text, ts = args.get("initial_comment", ""), self._workspace.new_ts()
            message = ChatMessage(channel, ts, BOT, text, args.get("thread_ts"), files=files)
            message.subtype = "file_share"
            self._announce(self._timeline.add(message))
        return {"files": [file_json(file) for file in files]}

    def _compose(self, channel: Channel, args: Json) -> ChatMessage:
        text, blocks = args.get("text") or "", args.get("blocks") or []
        check_message(text, blocks, args.get("metadata"))
        return ChatMessage(
            channel,
            self._workspace.new_ts(),
            BOT,
            text,
            args.get("thread_ts"),
            with_block_ids(blocks),
            args.get("metadata"),
            unfurls=bool(args.get("unfurl_links", True) or args.get("unfurl_media", True)),
        )

    def _show(self, views: dict[User, View], user: User, body: Json) -> Json:
        body = {**body, "blocks": with_block_ids(body["blocks"])}
        views[user] = View(self._workspace.new_id("V"), user, body)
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
        if user := self._workspace.users.get(user_id or ""):
            return user
        raise Refusal("user_not_found")

    def _visible(self, channel_id: str | None) -> Channel:
        if user := self._workspace.users.get(channel_id or ""):
            return self._workspace.direct(user)
        channel = self._workspace.channels.get(channel_id or "")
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
