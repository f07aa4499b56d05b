"""All that one person can see in the workspace, as the page draws it."""

from typing import Any

from bot.sandbox.page.markup import from_markdown, from_mrkdwn
from bot.sandbox.slack.workspace import Channel, ChatMessage, Json, User, Workspace


def screen(workspace: Workspace, user: User) -> Json:
    home, modal = workspace.homes.get(user), workspace.modals.get(user)
    return {
        "channels": [
            {"id": each.id, "name": each.name, "direct": each.kind == "im"}
            | {"messages": [_message(message, workspace) for message in seen_by(user, each)]}
            for each in workspace.channels.values()
            if user in each.members
        ],
        "home": home and _with_html(home.body, workspace),
        "modal": modal and {**_with_html(modal.body, workspace), "id": modal.id},
    }


def seen_by(user: User, channel: Channel) -> list[ChatMessage]:
    private = (each for each in channel.ephemerals if each.only_for == user)
    return sorted([*channel.messages.values(), *private], key=lambda message: message.ts)


def _message(message: ChatMessage, workspace: Workspace) -> Json:
    bare = [{"type": "section", "text": {"type": "mrkdwn", "text": message.text}}]
    return {
        "ts": message.ts,
        "thread": message.thread_ts,
        "author": message.author.name,
        "bot": message.author.bot_id is not None,
        "private": message.only_for is not None,
        "text": message.text,
        "blocks": _with_html(message.blocks or bare, workspace),
        "files": [
            {"id": file.id, "name": file.name, "size": len(file.content or b"")}
            for file in message.files
        ],
        "reactions": sorted(message.reactions),
        "replies": len(message.replies),
    }


def _with_html(node: Any, workspace: Workspace) -> Any:
    """The blocks as they were posted, with `html` in place of each marked-up text."""
    match node:
        case {"type": "markdown", "text": text}:
            return {"type": "markdown", "html": from_markdown(text)}
        case {"type": "mrkdwn", "text": text}:
            return {"type": "mrkdwn", "html": from_mrkdwn(text, workspace)}
        case dict():
            return {key: _with_html(value, workspace) for key, value in node.items()}
        case list():
            return [_with_html(each, workspace) for each in node]
    return node
