"""Text on its way to and from Slack, which reads `<…>` and `@here` as commands."""

import html
import re

from agents.editorial.document.display.escaping import CODE_SPAN
from agents.editorial.document.emphasis import JOINER
from agents.editorial.document.tree import parse

_EVERYONE = r"(?i:here|channel|everyone|group)(?![A-Za-z0-9])"
_COMMAND = re.compile(rf"@(?={_EVERYONE})|<(?=[@#]|!(?:{_EVERYONE}|subteam|date)|https?:|mailto:)")
_INLINE = re.compile(
    r"^(?:[ \t>]|(?:[-+*]|\d{1,9}[.)]) )++"  # The marks of quotes and lists stay as they are.
    rf"|\\?(?P<angle>[<>])|\\.|{CODE_SPAN}"
    r"|(?P<destination>\]\(https?://[^\s()<>]*\))"
)


def escape(text: str) -> str:
    """Text for a `mrkdwn` field, where it can ping nobody."""
    return defuse(html.escape(text, quote=False))


def defuse(text: str) -> str:
    """Breaks Slack's commands with an invisible character, for where an entity would show."""
    return _COMMAND.sub(rf"\g<0>{JOINER}", text)


def escape_markdown(markdown: str) -> str:
    """Markdown for a `markdown` block: it pings nobody, and code and quotes read as before."""
    code = {number for node in parse(markdown).of_kind("code") for number in node.lines}
    lines = enumerate(re.split(r"\r\n?|\n", markdown))
    escaped = (line if n in code else _INLINE.sub(_escape_inline, line) for n, line in lines)
    return defuse("\n".join(escaped))


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def from_slack(text: str, bot_user_id: str) -> str:
    """A message as its author would read it, without the mention of the bot."""
    text = re.sub(rf"<@{re.escape(bot_user_id)}(?:\|[^<>]*)?>[,:]? *", "", text)
    text = re.sub(r"<([^<>|]+)(?:\|([^<>]*))?>", lambda found: _readable(*found.groups("")), text)
    return re.sub("&(?:amp|lt|gt);", lambda entity: html.unescape(entity[0]), text).strip()


def _readable(target: str, label: str) -> str:
    match target[0]:
        case "@":
            return target
        case "#":
            return f"#{label}" if label else target
        case "!":
            return label or f"@{target[1:]}"
    address = target.removeprefix("mailto:")
    unlabelled = label in ("", address, address.partition("://")[2])
    return address if unlabelled else f"{label} ({address})"


def _escape_inline(found: re.Match[str]) -> str:
    if found["angle"]:
        return html.escape(found["angle"])
    if found["destination"]:
        # The invisible character would break the address.
        return re.sub(f"@(?={_EVERYONE})", "%40", found[0])
    return found[0]
