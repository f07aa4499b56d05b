"""Fetches the files that people attach to a message."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.request import proxy_bypass

import structlog
from aiohttp import ClientSession
from slack_sdk.web.async_client import AsyncWebClient
from yarl import URL

from agents.contract import Attachment
from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from agents.sources.web.downloading import body, download
from bot.slack.calls import SlackFailure, once, patiently
from bot.slack.inbound.attachments import UNDESCRIBED, from_file

log = structlog.get_logger(__name__)

DOWNLOAD_SECONDS = 60

_SLACK_API = URL("https://slack.com")
_SLACK_FILES = URL("https://files.slack.com")
_CANVAS_ROOT = b"quip-canvas-content"


@dataclass(frozen=True)
class Files:
    http: ClientSession
    client: AsyncWebClient

    async def described(self, attachments: Iterable[Attachment]) -> tuple[Attachment, ...]:
        """The attachments, with the name and address of each Slack Connect file."""
        return tuple([await self._described(each) for each in attachments])

    async def download(self, attachment: Attachment) -> bytes:
        """The file's bytes. Raises `UnreadableError`."""
        if attachment.size > LARGEST_FILE:
            raise UnreadableError("too_large")
        if attachment.location in ("", UNDESCRIBED):
            raise UnreadableError("not_in_slack")
        try:
            async with download(
                self.http,
                attachment.location,
                seconds=DOWNLOAD_SECONDS,
                admit=self._admit,
                headers={"Authorization": f"Bearer {self.client.token}"},
                proxy=self._proxy(),
            ) as response:
                content = await body(response, LARGEST_FILE)
        except UnreadableError as error:
            # The error behind it can quote the proxy's address, with its password.
            cause = "slack_login" if error.cause == "login_wall" else error.cause
            raise UnreadableError(cause) from None
        if attachment.kind == "canvas" and _CANVAS_ROOT in content:
            return content  # Its stated size is not that of its HTML.
        # Without files:read, Slack answers 200 with its login page. Only its size tells it from
        # an attached web page.
        if response.content_type == "text/html" and len(content) != attachment.size:
            raise UnreadableError("slack_login")
        return content

    async def _described(self, file: Attachment) -> Attachment:
        if file.location != UNDESCRIBED:
            return file
        try:
            answer = await patiently(lambda: once(self.client.files_info(file=file.id)))
        except SlackFailure as failure:
            log.warning("a file could not be looked up", file=file.id, error=str(failure))
            return file
        found = from_file(answer["file"]).model_copy(update={"forwarded": file.forwarded})
        return found.as_source() if file.source_only else found

    def _proxy(self) -> str | None:
        """The proxy that Slack's client took from the environment, unless NO_PROXY says not to."""
        api = URL(self.client.base_url)
        server = _SLACK_FILES if _server(api) == _server(_SLACK_API) else api
        return None if proxy_bypass(f"{server.host}:{server.port}") else self.client.proxy

    async def _admit(self, url: URL) -> None:
        """Refuses an address that is not Slack's, since the request would carry our token."""
        if _server(url) == _server(_SLACK_FILES):
            return
        api = _server(URL(self.client.base_url))
        if _server(url) != api or api == _server(_SLACK_API):
            is_login = "redir" in url.query and f".{url.host}".endswith(".slack.com")
            raise UnreadableError("slack_login" if is_login else "not_in_slack")


def _server(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port
