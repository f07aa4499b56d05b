"""The workspace's objects as Slack writes them in events and answers."""

import html
import mimetypes
import re

from bot.sandbox.slack.workspace import (
    APP,
    BOT,
    ENTERPRISE,
    TEAM,
    Channel,
    ChatMessage,
    HostedFile,
    Json,
    User,
    View,
)

_MARKUP = re.compile(
    r"(?P<mention><@\w+>)"
    r"|\[(?P<label>[^\]\n]+)\]\((?P<target>https?://[^\s)]+)\)"
    r"|(?P<address>https?://[^\s<>]*[^\s<>.,;:!?)])"
    r"|[&<>]"
)


def typed(text: str) -> str:
    """What Slack sends for text that a person types. `[label](address)` is a labelled link."""

    def encode(match: re.Match[str]) -> str:
        if match["target"]:
            return "<" + html.escape(f"{match['target']}|{match['label']}", quote=False) + ">"
        escaped = html.escape(match[0], quote=False)
        return match["mention"] or (f"<{escaped}>" if match["address"] else escaped)

    return _MARKUP.sub(encode, text)


def message_json(message: ChatMessage, *, with_metadata: bool = True) -> Json:
    author = message.author
    optional = {
        "subtype": message.subtype,
        "thread_ts": message.ts if message.replies else message.thread_ts,
        "reply_count": len(message.replies),
        "bot_id": author.bot_id,
        "app_id": author == BOT and APP,
        "user_team": ENTERPRISE if author.grid_teams else message.channel.shared and author.team,
        "source_team": message.channel.shared and author.team,
        "blocks": message.blocks,
        "metadata": with_metadata and message.metadata,
        "files": [(_stub if message.channel.shared else file_json)(it) for it in message.files],
        "attachments": message.attachments,
        "edited": message.edited and {"user": author.id, "ts": message.edited},
        "reactions": [
            {"name": name, "users": [BOT.id], "count": 1} for name in sorted(message.reactions)
        ],
        # Slack leaves the team out of messages that share a file.
        "team": not message.files and author.team,
    }
    always = {"type": "message", "ts": message.ts, "user": author.id, "text": message.text}
    return always | {key: value for key, value in optional.items() if value}


def _stub(file: HostedFile) -> Json:
    """A file in a Slack Connect channel. Only `files.info` says more of it."""
    return {"id": file.id, "mode": "file_access", "file_access": "check_file_info"}


def file_json(file: HostedFile) -> Json:
    canvas = {"name": file.name.replace(" ", "_"), "filetype": "quip", "size": 0}
    return {
        "id": file.id,
        "name": file.name,
        "title": file.title,
        "mimetype": mimetypes.guess_type(file.name)[0] or "application/octet-stream",
        "size": len(file.content or b""),
        "url_private": file.url,
        "url_private_download": file.url,
    } | (canvas if file.is_canvas else {})


def user_json(user: User, *, guest: bool = False) -> Json:
    grid = {"id": user.id, "enterprise_id": ENTERPRISE, "teams": list(user.grid_teams)}
    return {
        **({"enterprise_user": grid} if user.grid_teams else {}),
        "id": user.id,
        "team_id": user.team,
        "name": user.name.lower(),
        "real_name": user.name,
        "is_restricted": guest,
        "is_bot": user.bot_id is not None,
        "profile": {"real_name": user.name, "display_name": "", "team": user.team},
    }


def channel_json(channel: Channel) -> Json:
    return {
        "id": channel.id,
        "name": channel.name,
        "is_channel": channel.kind != "im",
        "is_im": channel.kind == "im",
        "is_mpim": channel.kind == "mpim",
        "is_private": channel.kind != "channel",
        "is_ext_shared": channel.shared,
        "is_pending_ext_shared": channel.invited_outsiders,
        "is_archived": channel.archived,
        "is_member": BOT in channel.members,
    }


def view_json(view: View) -> Json:
    defaults = {"private_metadata": "", "callback_id": "", "state": {"values": {}}}
    return {**defaults, **view.body, "id": view.id, "team_id": TEAM, "app_id": APP}
