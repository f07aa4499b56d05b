"""Sources, and the passages of them that claims cite."""

import re
from bisect import bisect_right
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from agents.editorial.model.value import Value, fingerprint
from agents.messages import language_of, say

_TRACKING = re.compile(
    r"utm_.*|mc_[ce]id|_ga|_gl|_hs(enc|mi)|(fb|g|d|ms|y|tw|tt)cl(k?)id|[gw]braid|igshid|mkt_tok"
    r"|ref_src|cmpid|amp",
    re.IGNORECASE,
)
_AMP_CACHE = re.compile(
    r"^https?://(?:[^/]+\.cdn\.ampproject\.org/[cv]|(?:www\.)?google\.com/amp)/(?:s/)?"
)
_AMP_PATH = re.compile(r"^/amp(?=/.)|(?<=.)/amp$|\.amp(?=(?:\.html)?$)")


class Source(Value):
    address: str
    """A web page's URL, or a file's name within its folder. Never a path on the server."""
    title: str
    url: str | None = None
    """Set only for a web page that we read: nothing else may become a link."""
    site: str = ""
    """A web page's host, without `www.`."""
    date: str = ""
    """The day of publication, as in 2026-03-31, where the source gives one."""
    intranet: bool = False
    """The page was fetched from a private network, whatever its host's name."""

    @property
    def identity(self) -> str:
        """A key that all addresses of one page share, whatever their tracking or AMP parts."""
        try:
            parts = urlsplit(_AMP_CACHE.sub("https://", self.address))
            port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
        except ValueError:
            return self.address
        if parts.scheme not in ("http", "https") or not parts.hostname:
            return self.address
        host = re.sub(r"^(?:www\.|amp\.(?=.+\.))+", "", parts.hostname.rstrip("."))
        path = _AMP_PATH.sub("", unquote(parts.path, errors="backslashreplace").rstrip("/"))
        query = sorted(
            (name, value)
            for name, value in parse_qsl(parts.query, True, errors="backslashreplace")
            if not _TRACKING.fullmatch(name) and (name, value) != ("outputType", "amp")
        )
        return f"//{host}{port}{path}?{urlencode(query)}"


class Omission(Value):
    """A part of a source that was not read."""

    cause: str
    """A key under `omitted` in the messages."""
    which: str = ""
    """The numbers of the pages, or the names of the parts."""


class Page(Value):
    source: Source
    text: str
    omissions: tuple[Omission, ...] = ()
    page_starts: tuple[int, ...] = ()
    """Where in the text each page of a PDF starts, or each slide of a deck."""
    forwarded: bool = False
    """The page came in a forwarded message, so it is never the team's draft."""
    from_library: bool = False
    """The page is among a thread's sources only because a watch found it changed."""

    @property
    def language(self) -> str | None:
        return language_of(self.text[:500])

    def warnings(self, language: str) -> list[str]:
        """A sentence for each part of it that was not read."""
        causes = (say(language, f"omitted.{it.cause}", which=it.which) for it in self.omissions)
        return [say(language, "source.partly", name=self.source.address, cause=it) for it in causes]

    def passage(self, start: int, text: str) -> "Passage":
        """The passage with this text, which starts at that place in the page's."""
        ends = start + len(text) - len(text.lstrip()), start + len(text.rstrip()) - 1
        numbers = dict.fromkeys(bisect_right(self.page_starts, end) for end in ends)
        pages = "–".join(map(str, numbers)) if self.page_starts else ""
        return Passage(source=self.source, text=text, pages=pages)


class Passage(Value):
    source: Source
    text: str
    pages: str = ""
    """Its page in a PDF or its slide in a deck, counted from the first, as in `12` or `12–13`."""

    @property
    def place(self) -> str:
        """Where to look for it, as in "report.pdf, p. 12"."""
        return f"{self.source.address}, p. {self.pages}" if self.pages else self.source.address

    @property
    def id(self) -> str:
        """A hash of the address and the text, short enough for a model to copy."""
        return _cached_passage_id(self.source.address, self.text)


def passage_id(address: str, text: str) -> str:
    return fingerprint(address, text, length=7)


# Every job's input and every check asks for the ids of the same paragraphs.
_cached_passage_id = lru_cache(maxsize=4096)(passage_id)
