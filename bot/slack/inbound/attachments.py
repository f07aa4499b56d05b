"""What a message brings besides its sender's words: files, forwards and pasted tables."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from agents.contract import Attachment
from agents.messages import DEFAULT_LANGUAGE, language_of, say
from agents.sources.files.labels import short_title
from agents.sources.files.layout.tables import table_text
from agents.sources.files.reading import can_read
from bot.slack.render.text import from_slack

Json = dict[str, Any]

UNDESCRIBED = "files.info"
"""The location of a Slack Connect file, which arrives as an id alone."""

_SNIPPET_ENDINGS = {"text": ".txt", "markdown": ".md"}
_ON_ONE_LINE = ("rich_text_section", "rich_text_quote", "rich_text_preformatted")


def attachments(message: Json, bot_user_id: str) -> tuple[Attachment, ...]:
    found = list(map(from_file, message.get("files") or ()))
    for number, table in enumerate(_tables(message)):
        name = say(_language(message, table), "source.pasted_table")
        found.append(_from_text(f"{message['ts']}/{number}", name, table))
    # Previews of links, even of links to messages, are here too, and have no `is_share`.
    for forward in (each for each in message.get("attachments") or () if each.get("is_share")):
        files = list(map(from_file, forward.get("files") or ()))
        text = _forwarded_text(forward, bot_user_id)
        if text or not files:
            language = _language(message, text)
            author = short_title(forward.get("author_name") or "Slack")
            id_ = f"{forward.get('channel_id')}/{forward.get('ts')}"
            name = say(language, "source.forwarded", author=author)
            files.insert(0, _from_text(id_, name, text and f"{author}: {text}", _day(forward)))
        found += (file.as_source().model_copy(update={"forwarded": True}) for file in files)
    return tuple(found)


def from_file(file: Json) -> Attachment:
    address = file.get("url_private_download") or file.get("url_private") or ""
    is_canvas = file.get("filetype") == "quip"
    # A canvas keeps the name that it was made with. Its title is escaped, as a message is.
    title = from_slack(file.get("title") or "", "")
    name = (is_canvas and title) or file.get("name") or title or file["id"]
    # Slack offers to send a long paste as a snippet, whose name need have no ending.
    if file.get("mode") == "snippet" and not can_read(name):
        name += _SNIPPET_ENDINGS.get(file.get("filetype", ""), "")
    return Attachment(
        id=file["id"],
        name=name,
        size=file.get("size") or 0,
        location=UNDESCRIBED if file.get("file_access") == "check_file_info" else address,
        kind="canvas" if is_canvas else "file",
        source_only=is_canvas,
    )


def _from_text(id_: str, name: str, text: str, date: str = "") -> Attachment:
    return Attachment(id=id_, name=name, kind="text", text=text, date=date, source_only=True)


def _language(message: Json, content: str) -> str:
    return language_of(message.get("text", "")) or language_of(content) or DEFAULT_LANGUAGE


def _day(forward: Json) -> str:
    with suppress(KeyError, ValueError):
        return datetime.fromtimestamp(float(forward["ts"]), UTC).date().isoformat()
    return ""


def _forwarded_text(forward: Json, bot_user_id: str) -> str:
    copies = [each.get("message") or {} for each in forward.get("message_blocks") or ()]
    blocks = [block for copy in copies for block in copy.get("blocks") or ()]
    text = from_slack(forward.get("text") or "", bot_user_id) or "\n".join(map(_words, blocks))
    tables = dict.fromkeys(table for each in (forward, *copies) for table in _tables(each))
    return "\n\n".join([text, *tables]).strip()


def _tables(message: Json) -> Iterator[str]:
    extras = message.get("attachments") or ()
    pasted = (each for each in extras if not each.keys() & {"from_url", "app_id", "is_msg_unfurl"})
    for block in (block for each in (message, *pasted) for block in each.get("blocks") or ()):
        if block.get("type") == "table":
            yield table_text([list(map(_words, row)) for row in block.get("rows") or ()])


def _words(node: Json | None) -> str:
    """The text of a cell, a block or a part of rich text, without what is struck out."""
    match node:
        case {"style": {"strike": True}}:
            return ""
        case {"elements": [*parts], **rest}:
            return ("" if rest.get("type") in _ON_ONE_LINE else "\n").join(map(_words, parts))
        case {"text": dict(inner)}:
            return _words(inner)
        case {"text": str(text)} if text:
            return text
        case {"url": shown} | {"value": shown} | {"fallback": shown}:
            return str(shown)
        case {"type": "emoji", "name": name}:
            return f":{name}:"
        case {"user_id": user}:
            return f"@{user}"
    return ""
