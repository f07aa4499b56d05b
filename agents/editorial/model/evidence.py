"""Sources, and the passages of them that claims cite."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from agents.editorial.model.value import Value, fingerprint
from agents.messages import language_of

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

    @property
    def identity(self) -> str:
        """Equal for the addresses of one page."""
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

    @property
    def language(self) -> str | None:
        return language_of(self.text[:500])


class Passage(Value):
    source: Source
    text: str

    @property
    def id(self) -> str:
        """Short enough for a model to copy, and the same whichever worker found the passage."""
        return _passage_id(self.source.address, self.text)


# Every job's input and every check asks for the ids of the same paragraphs.
@lru_cache(maxsize=4096)
def _passage_id(address: str, text: str) -> str:
    return fingerprint(address, text, length=7)
