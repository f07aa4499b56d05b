"""Reads web pages as a polite stranger: public addresses only, no cookies, robots.txt obeyed."""

import asyncio
from functools import partial
from pathlib import PurePosixPath

from aiohttp import ClientResponse, ClientSession, DummyCookieJar, TCPConnector
from cachetools import TTLCache
from protego import Protego
from yarl import URL

from agents.editorial.model.evidence import Page
from agents.sources.files.decoding import declared_text
from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from agents.sources.files.reading import READING_SECONDS, can_read, read
from agents.sources.web.downloading import body, download
from agents.sources.web.links import web_source
from agents.sources.web.networks import Networks, NotingResolver, guarded_socket

AGENT = "Copydesk"
LARGEST_PAGE = 5_000_000
PAGE_SECONDS = 15
ROBOTS_BYTES = 512_000
ROBOTS_KEPT_SECONDS = 3600

_KINDS = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "text/x-rst": ".rst",
    "text/prs.fallenstein.rst": ".rst",
    "text/vtt": ".vtt",
    "text/srt": ".srt",
    "application/x-subrip": ".srt",
    "message/rfc822": ".eml",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation": ".pptx",
}
_DOCUMENTS = (".pdf", ".docx", ".xlsx", ".pptx", ".eml")
"""The kinds that are not text. Each part of a mail declares its own character set."""


class Fetcher:
    def __init__(self, private_networks: Networks = (), *, seconds: float = PAGE_SECONDS) -> None:
        self._private_networks = private_networks
        self._seconds = seconds
        self._session: ClientSession | None = None
        self._resolver: NotingResolver | None = None
        self._robots: TTLCache[URL, Protego] = TTLCache(256, ROBOTS_KEPT_SECONDS)

    async def fetch(self, url: str) -> Page:
        """The page at `url`, named by where any redirects led. Raises `UnreadableError`."""
        address, kind, content = await self.download(url)
        seconds = READING_SECONDS if kind in _DOCUMENTS else PAGE_SECONDS
        name = f"page{kind}"
        page = await read(name, content, seconds=seconds)
        title = address.name if page.source.title == name else page.source.title
        if not (source := web_source(str(address), title, page.source.date)):
            raise UnreadableError("not_web")
        if self._resolver and address.raw_host in self._resolver.private_names:
            source = source.model_copy(update={"intranet": True})
        return page.model_copy(update={"source": source})

    async def download(self, url: str) -> tuple[URL, str, bytes]:
        """Where any redirects led, the extension of the reader to use, and the content."""
        explain = partial(_raise_if_robot_check, (403, 429, 503))
        async with download(
            self._http, url, seconds=self._seconds, admit=self._obey_robots, explain=explain
        ) as response:
            kind = _kind(response)
            is_document = kind in _DOCUMENTS
            content = await body(response, LARGEST_FILE if is_document else LARGEST_PAGE)
        if not is_document and (text := declared_text(content, response.charset or "")):
            # The byte order mark overrules whatever the page itself declares.
            content = text.encode("utf-8-sig")
        return response.url, kind, content

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    @property
    def _http(self) -> ClientSession:
        # A session needs a running loop. It takes no proxy from the environment unless asked.
        if self._session is None:
            guard = partial(guarded_socket, self._private_networks)
            self._resolver = NotingResolver() if self._private_networks else None
            self._session = ClientSession(
                connector=TCPConnector(socket_factory=guard, resolver=self._resolver),
                cookie_jar=DummyCookieJar(),
                headers={"User-Agent": AGENT},
            )
        return self._session

    async def _obey_robots(self, url: URL) -> None:
        site = url.origin()
        if (rules := self._robots.get(site)) is None:
            rules = await asyncio.to_thread(Protego.parse, await self._robots_txt(site))
            self._robots[site] = rules
        if not rules.can_fetch(str(url), AGENT):
            raise UnreadableError("robots")

    async def _robots_txt(self, site: URL) -> str:
        """A site's rules. By RFC 9309 a missing file allows all, and a failing server nothing."""
        address, content = str(site / "robots.txt"), b""
        explain = partial(_raise_if_robot_check, (429, 503))
        try:
            async with download(
                self._http, address, seconds=self._seconds, explain=explain
            ) as response:
                while chunk := await response.content.read(ROBOTS_BYTES - len(content)):
                    content += chunk
        except UnreadableError as error:
            if error.cause not in ("gone", "login_wall", "refused"):
                raise
        return content.decode("utf-8-sig", errors="replace")


async def _raise_if_robot_check(statuses: tuple[int, ...], response: ClientResponse) -> None:
    if response.status in statuses and response.content_type == "text/html":
        try:
            await read("page.html", await body(response, LARGEST_PAGE), seconds=PAGE_SECONDS)
        except UnreadableError as error:
            if error.cause == "robot_check":
                raise


def _kind(response: ClientResponse) -> str:
    """The extension of the reader to use. Where the content type is vague, the name decides."""
    if kind := _KINDS.get(response.content_type):
        return kind
    disposition = response.content_disposition
    name = (disposition and disposition.filename) or response.url.name
    if can_read(name):
        return PurePosixPath(name).suffix.lower()
    if response.content_type == "text/plain":
        return ".txt"
    if "Content-Type" not in response.headers:
        return ".html"
    raise UnreadableError("unsupported")
