"""Slack's two markups as HTML, in which all that was written stays text."""

import html
import re
from functools import lru_cache

from markdown_it import MarkdownIt

from bot.sandbox.slack.workspace import Workspace

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
)
_MRKDWN = re.compile(
    r"<(?P<target>[^<>|]+)(?:\|(?P<label>[^<>]*))?>"
    r"|(?<!\w)(?P<mark>[*_~`])(?P<marked>(?:(?!(?P=mark))[^\n]){1,1000})(?P=mark)(?!\w)"
    r"|&(?:amp|lt|gt);|[&<>\"']"
)
_TAGS = {"*": "strong", "_": "em", "~": "s", "`": "code"}


@lru_cache(maxsize=1024)
def from_markdown(text: str) -> str:
    return str(_MARKDOWN.render(text))


def from_mrkdwn(text: str, workspace: Workspace) -> str:
    def convert(found: re.Match[str]) -> str:
        if found["target"]:
            return _reference(found["target"], found["label"], workspace)
        if tag := _TAGS.get(found["mark"]):
            return f"<{tag}>{from_mrkdwn(found['marked'], workspace)}</{tag}>"
        return _as_text(found[0])

    return _MRKDWN.sub(convert, text)


def _reference(target: str, label: str | None, workspace: Workspace) -> str:
    shown = _as_text(label or target)
    if target[0] == "@" and (user := workspace.users.get(target[1:])):
        return f'<span class="mention">@{_as_text(user.name)}</span>'
    if target[0] == "#" and (channel := workspace.channels.get(target[1:])):
        name = "Direct message" if channel.kind == "im" else f"#{channel.name}"
        return f'<a href="#{channel.id}">{_as_text(name)}</a>'
    if thread := re.match(rf"{re.escape(workspace.url)}/archives/(\w+)/p(\d+)(\d{{6}})", target):
        return f'<a href="#{thread[1]}/{thread[2]}.{thread[3]}">{shown}</a>'
    if target.startswith(("http://", "https://")):
        return f'<a href="{_as_text(target)}">{shown}</a>'
    return shown


def _as_text(escaped: str) -> str:
    return html.escape(re.sub("&(?:amp|lt|gt);", lambda it: html.unescape(it[0]), escaped))
