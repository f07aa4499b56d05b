"""A mail's parts and headers, within limits and in the character sets that they really use."""

import base64
import codecs
import re
from contextlib import suppress
from email import message_from_bytes
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.policy import EmailPolicy
from functools import lru_cache, partial
from typing import Any, cast

import webencodings

from agents.sources.files.decoding import declared_text, decoded
from agents.sources.files.readers import UnreadableError

DEEPEST = 30
MOST_PARTS = 1000
LONGEST_HEADER = 10_000
"""The library takes quadratic time on a header."""

_USUAL_HEADERS = ("to", "subject", "date", "message-id", "mime-version", "content-type")
_RAW_BYTES = re.compile("[\x1b\udc80-\udcff]")
_WINDOWS_1252 = {n: bytes([n]).decode("cp1252", "ignore") for n in range(0x80, 0xA0)}
_ADDRESS = re.compile(r"<[^<>]*+>")


class _Part(EmailMessage):
    """A part that stops the parser before nesting makes it slow."""

    def __init__(self, policy: Any, depth: int) -> None:
        super().__init__(policy)
        self.depth = depth

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if self.depth >= DEEPEST or len(parts(self)) >= MOST_PARTS:
            raise UnreadableError("damaged")
        super().attach(payload)


_read_header = lru_cache(maxsize=64)(HeaderRegistry())


class _Policy(EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        if _RAW_BYTES.search(value):
            label = "iso-2022-jp" if "\x1b" in value else ""
            value = _text(value.encode("utf-8", "surrogateescape"), label)
        line = "".join(value[:LONGEST_HEADER].splitlines())
        try:
            return _read_header(name, line)
        except Exception:  # On a malformed address, the library raises errors of many kinds.
            return _read_header("unstructured", line)


def parse_mail(content: bytes, depth: int = 0) -> EmailMessage:
    """Raises `UnreadableError` if this is no mail."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = decoded(content).encode()
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    mail = message_from_bytes(content, partial(_Part, depth=depth), policy=_Policy())
    if not depth and "from" not in mail and sum(name in mail for name in _USUAL_HEADERS) < 2:
        raise UnreadableError("damaged")
    return cast(EmailMessage, mail)


def parts(whole: EmailMessage) -> list[EmailMessage]:
    return cast(list[EmailMessage], whole.get_payload()) if whole.is_multipart() else []


def forwarded(part: EmailMessage) -> EmailMessage:
    """The message inside a part. Some programs encode it, though the standard forbids that."""
    inner = parts(part)[0]
    if header(part, "content-transfer-encoding").lower() != "base64" or inner.keys():
        return inner
    return parse_mail(base64.b64decode(str(inner.get_payload())), cast(_Part, inner).depth)


def header(mail: EmailMessage, name: str) -> str:
    return _tidy(str(mail.get(name, "")))


def parameter(part: EmailMessage, name: str) -> str:
    return str(part.get_param(name, "")).lower()


def names(mail: EmailMessage, name: str) -> str:
    """The people in a header, by their addresses only if they have no names."""
    people = getattr(mail.get(name), "addresses", None)
    if people is None:
        return _ADDRESS.sub("", header(mail, name)).strip()
    found = (it.display_name or it.addr_spec.strip('<>"') for it in people)
    return _tidy("; ".join(filter(None, found)))


def text_of(part: EmailMessage) -> str:
    text = _text(cast(bytes, part.get_payload(decode=True)), part.get_content_charset(""))
    return "\n".join(text.splitlines())


def _tidy(line: str) -> str:
    """The header as one line, reading ISO-8859-1 as Windows-1252, as browsers do."""
    return " ".join(line.translate(_WINDOWS_1252).split())


def _text(content: bytes, label: str) -> str:
    encoding = webencodings.lookup(label)
    if encoding and encoding.name == "iso-2022-jp":
        return _iso_2022_jp(content)
    if not (encoding and encoding.name.startswith("utf-16")):
        # Other text is hardly ever valid UTF-8, whereas labels are often wrong.
        with suppress(UnicodeDecodeError):
            return content.decode("utf-8-sig")
    # A label of ASCII is a program's default, and says nothing about the bytes beyond it.
    text = None if "ascii" in label else declared_text(content, label)
    return decoded(content) if text is None else text


def _iso_2022_jp(content: bytes) -> str:
    """The best reading as ISO-2022-JP, or as a wider codec that has half-width kana and ①."""
    readings = (
        content.decode("iso2022_jp_ext", "replace"),
        content.replace(b"\x1b$B", b"\x1b$(Q").decode("iso2022_jp_2004", "replace"),
        content.decode("cp932", "replace") if b"\x1b" not in content else None,
    )
    return min((it for it in readings if it is not None), key=lambda text: text.count("\ufffd"))
