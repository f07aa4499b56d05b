"""A message's text. One that is long enough to hold a draft keeps its formatting, as Markdown.

Slack's `text` cannot tell a typed `*word*` from a bold one, so that is read from the rich text.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from agents.editorial.document.display.escaping import backticks, destination
from bot.slack.render.text import from_slack

Json = dict[str, Any]

SHORTEST_DRAFT = 300
WIDEST_WRAP = 120

_MARKS = {"bold": "**", "italic": "*", "strike": "~~"}
_MENTIONS = {"user": "@{user_id}", "channel": "#{channel_id}", "broadcast": "@{range}"}
_MENTIONS |= {"usergroup": "@{usergroup_id}", "emoji": ":{name}:"}
_PROSE = r"(?![>|\s]|(?:[-*+]|\d+\.) )"
_UNWRAPPED_LINE = re.compile(rf"(?m)^{_PROSE}.{{{WIDEST_WRAP},}}$")


def message_text(message: Json, bot_user_id: str) -> str:
    text = from_slack(message.get("text", ""), bot_user_id)
    rich = [block for block in message.get("blocks") or () if block.get("type") == "rich_text"]
    if not rich or len(text) < SHORTEST_DRAFT or "\n" not in text:
        return text
    parts = [part for block in rich for part in block.get("elements") or ()]
    written = "".join(_blocks(parts))
    return re.sub(rf"@{re.escape(bot_user_id)}\b[,:]? *", "", written).strip()


def _blocks(parts: list[Json]) -> Iterator[str]:
    for kind, group in groupby(parts, lambda part: part.get("type")):
        if kind == "rich_text_list":  # Each change of level is a list of its own.
            yield "".join(map(_items, group)) + "\n"
            continue
        for part in group:
            if kind == "rich_text_preformatted":
                code = "".join(map(_typed, part.get("elements") or ())).strip("\n")
                fence = backticks(code, 3)
                yield f"{fence}\n{code}\n{fence}\n\n"
            elif kind == "rich_text_quote":
                yield re.sub(r"(?m)^", "> ", _inline(part)) + "\n\n"
            elif text := _inline(part):
                yield _in_paragraphs(text) + "\n\n"


def _items(part: Json) -> str:
    margin, lines = "    " * part.get("indent", 0), []
    for number, item in enumerate(part.get("elements") or (), part.get("offset", 0) + 1):
        marker = margin + (f"{number}. " if part.get("style") == "ordered" else "- ")
        lines.append(marker + _inline(item).replace("\n", "\n" + " " * len(marker)) + "\n")
    return "".join(lines)


def _in_paragraphs(text: str) -> str:
    """The text with blank lines between paragraphs, which a word processor's paste lacks."""
    is_markdown = "```" in text or "---\n" in text or text.count("\n\n") > 1
    if is_markdown or not _UNWRAPPED_LINE.search(text):
        return text
    return re.sub(rf"\n++{_PROSE}", "\n\n", text)


def _inline(part: Json) -> str:
    def styles(span: Json) -> list[str]:
        return [mark for name, mark in _MARKS.items() if (span.get("style") or {}).get(name)]

    written = ""
    for marks, spans in groupby(part.get("elements") or (), styles):
        text = "".join(map(_span, spans))
        # Markdown's marks must touch the words, and end with the line.
        around = "".join(marks) + r"\g<0>" + "".join(reversed(marks))
        written += re.sub(r"\S(?:.*\S)?", around, text)
    return written.strip("\n")


def _span(span: Json) -> str:
    text, url = _typed(span), span.get("url", "")
    shown = text
    if (span.get("style") or {}).get("code"):
        ticks = backticks(text, 1)
        shown = f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"
    # Slack makes a link of whatever looks like a host, even `main.rs`.
    is_guessed = "/" not in text and url in (f"http://{text}", f"mailto:{text}")
    if span.get("type") != "link" or text == url or is_guessed:
        return shown
    label = re.sub(r"[\[\]]", r"\\\g<0>", shown)
    return f"[{label}]({destination(url)})"


def _typed(span: Json) -> str:
    if form := _MENTIONS.get(span.get("type", "")):
        return form.format_map(span)
    return str(span.get("text") or span.get("url") or span.get("fallback") or span.get("value", ""))
