"""The files that people attach to a message."""

from dataclasses import dataclass
from typing import Any

from aiohttp import ClientSession
from pydantic import SecretStr
from yarl import URL

from agents.contract import Attachment
from agents.sources.files.reading import LARGEST_FILE, UnreadableError
from agents.sources.web.downloading import body, download

DOWNLOAD_SECONDS = 60

_SLACK_API = URL("https://slack.com")
_SLACK_FILES = URL("https://files.slack.com")


def attachments(event: dict[str, Any]) -> tuple[Attachment, ...]:
    return tuple(
        Attachment(
            id=file["id"],
            name=file.get("name") or file.get("title") or file["id"],
            size=file.get("size") or 0,
            location=file.get("url_private_download") or file.get("url_private") or "",
        )
        for file in event.get("files") or ()
    )


@dataclass(frozen=True)
class Files:
    http: ClientSession
    token: SecretStr
    api_url: str

    async def download(self, attachment: Attachment) -> bytes:
        """Raises `UnreadableError`."""
        if attachment.size > LARGEST_FILE:
            raise UnreadableError("too_large")
        if not attachment.location:
            raise UnreadableError("not_in_slack")
        try:
            async with download(
                self.http,
                attachment.location,
                seconds=DOWNLOAD_SECONDS,
                admit=self._admit,
                headers={"Authorization": f"Bearer {self.token.get_secret_value()}"},
            ) as response:
                content = await body(response, LARGEST_FILE)
        except UnreadableError as error:
            if error.cause == "login_wall":
                raise UnreadableError("slack_login") from None
            raise
        # Without files:read, Slack answers 200 with its login page. Only its size tells it from
        # an attached web page.
        if response.content_type == "text/html" and len(content) != attachment.size:
            raise UnreadableError("slack_login")
        return content

    async def _admit(self, url: URL) -> None:
        """A file's address can be anyone's, as for a linked document, and the token is ours."""
        if _server(url) == _server(_SLACK_FILES):
            return
        api = _server(URL(self.api_url))
        if _server(url) != api or api == _server(_SLACK_API):
            is_login = "redir" in url.query and f".{url.host}".endswith(".slack.com")
            raise UnreadableError("slack_login" if is_login else "not_in_slack")


def _server(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port
