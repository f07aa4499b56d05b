"""What every download shares: a size limit, redirects by hand, and the cause of a failure."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

from aiohttp import ClientError, ClientResponse, ClientSession, ClientTimeout
from yarl import URL

from agents.sources.files.readers import UnreadableError
from agents.sources.web.networks import PrivateAddressError

MOST_REDIRECTS = 8

_REDIRECTS = (301, 302, 303, 307, 308)
_CAUSES = dict.fromkeys((401, 402, 403, 407), "login_wall") | dict.fromkeys((404, 410), "gone")


@asynccontextmanager
async def download(
    http: ClientSession,
    address: str,
    *,
    seconds: float,
    admit: Callable[[URL], Awaitable[None]] | None = None,
    explain: Callable[[ClientResponse], Awaitable[None]] | None = None,
    headers: Mapping[str, str] | None = None,
    proxy: str | None = None,
) -> AsyncIterator[ClientResponse]:
    """The successful response at the end of any redirects. Raises `UnreadableError`.

    `admit` sees each address before it is asked for, and raises to refuse it.
    `explain` sees a response that failed, and raises if it knows the cause.
    """
    try:
        async with asyncio.timeout(seconds):
            url = URL(address)
            for _ in range(MOST_REDIRECTS + 1):
                if url.scheme not in ("http", "https") or not url.host:
                    raise UnreadableError("not_web")
                url = url.with_user(None).with_fragment(None)
                if admit:
                    await admit(url)
                async with http.get(
                    url,
                    headers=headers,
                    proxy=proxy,
                    allow_redirects=False,
                    timeout=ClientTimeout(),
                ) as response:
                    if response.status in _REDIRECTS and "Location" in response.headers:
                        url = url.join(URL(response.headers["Location"]))
                        continue
                    if response.status >= 300:
                        if explain:
                            await explain(response)
                        raise UnreadableError(_status_cause(response.status))
                    yield response
                    return
            raise UnreadableError("unreachable")
    except TimeoutError:
        raise UnreadableError("timeout") from None
    except ClientError as error:
        private = isinstance(error.__cause__, PrivateAddressError)
        raise UnreadableError("private_address" if private else "unreachable") from error
    except ValueError as error:
        raise UnreadableError("not_web") from error


def _status_cause(status: int) -> str:
    refused = 400 <= status < 500 and status != 429
    return _CAUSES.get(status, "refused" if refused else "unreachable")


async def body(response: ClientResponse, largest: int) -> bytes:
    """A response's content, which may be at most `largest` bytes once decompressed."""
    if (response.content_length or 0) > largest:
        raise UnreadableError("too_large")
    content = bytearray()
    async for chunk in response.content.iter_chunked(65_536):
        content += chunk
        if len(content) > largest:
            raise UnreadableError("too_large")
    return bytes(content)
