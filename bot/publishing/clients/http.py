"""HTTP for every destination: its secret goes to one address only, and a failure is a `Refusal`."""

from typing import Any

import httpx
from pydantic import AnyHttpUrl

from bot.publishing.destination import Cause, Refusal

_CAUSES: dict[int, Cause] = {
    401: "bad_secret",
    403: "not_allowed",
    404: "not_found",
    410: "not_found",
    423: "not_allowed",
    429: "unreachable",
    502: "unreachable",
    503: "unreachable",
    504: "unreachable",
}


def client_for(url: AnyHttpUrl, auth: tuple[str, str] | None = None) -> httpx.AsyncClient:
    # A proxy could read the secret in a plain http request.
    return httpx.AsyncClient(auth=auth, timeout=60, trust_env=url.scheme == "https")


async def send(http: httpx.AsyncClient, method: str, url: str, **options: Any) -> httpx.Response:
    """The response. Raises `Refusal` if there is none, or if it is a redirect."""
    try:
        response = await http.request(method, url, follow_redirects=False, **options)
    except (httpx.LocalProtocolError, UnicodeError):
        # These errors quote the header.
        raise Refusal("bad_secret") from None
    except httpx.HTTPError as error:
        raise Refusal("unreachable", str(error) or type(error).__name__) from None
    if response.is_redirect:
        moved = response.headers.get("location", "").partition("?")[0]
        raise Refusal("not_found", f"HTTP {response.status_code} → {moved}")
    return response


def cause_of(response: httpx.Response) -> Cause:
    return _CAUSES.get(response.status_code, "other")
