"""Reads the sources that a draft links to, or names."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from agents.concurrency import together
from agents.editorial.document.display.escaping import WEB_ADDRESS
from agents.editorial.document.site.tags import BY_NAME
from agents.editorial.model.evidence import Page
from agents.sources.files.readers import UnreadableError
from agents.sources.site.locating import Site

MOST_PAGES = 200
MOST_FILES = 2000
AT_ONCE = 8
NO_SOURCE = "no_source"
"""Stands in place of a cause for a link to the draft itself, or to a bare list of pages."""

Fetch = Callable[[str], Awaitable[Page]]
Readings = dict[str, Page | str]
"""For each source, its page or the cause for which it could not be read."""

_NOT_A_PATH = re.compile(rf"\\|(?!{BY_NAME})[a-z][a-z\d+-]*:", re.IGNORECASE)


async def read_linked(
    targets: Iterable[str], fetch: Fetch, site: Site | None
) -> tuple[dict[str, Page], dict[str, str]]:
    """Pages and causes by citation. Without the draft's `site`, the disk is never touched."""
    addresses = {target: address_of(target) for target in targets}
    distinct = dict.fromkeys(addresses.values())
    wanted = [address for address in distinct if WEB_ADDRESS.match(address)][:MOST_PAGES]
    wanted += [address for address in distinct if not WEB_ADDRESS.match(address)][:MOST_FILES]

    async def read_one(address: str) -> Page:
        if "{{" in address:
            raise UnreadableError("templated")
        if WEB_ADDRESS.match(address):
            return await fetch(address)
        if not site or _NOT_A_PATH.match(address):
            raise UnreadableError("not_web")
        return await _read(site, partial(site.locate, address))

    found = await read_each(wanted, read_one)
    return pages_and_causes({target: found.get(at, "too_many") for target, at in addresses.items()})


async def read_named(names: Iterable[str], site: Site | None) -> Readings:
    """Reads the files that a list of sources gives by name."""

    async def read_one(name: str) -> Page:
        if not site:
            raise UnreadableError("not_beside")
        return await _read(site, partial(site.named, name), name)

    distinct = list(dict.fromkeys(names))
    return dict.fromkeys(distinct, "too_many") | await read_each(distinct[:MOST_FILES], read_one)


async def read_each(addresses: Iterable[str], read_one: Fetch) -> Readings:
    """Reads a few at a time. One that fails stops no other."""
    slots = asyncio.Semaphore(AT_ONCE)

    async def attempt(address: str) -> Page | str:
        async with slots:
            try:
                return await read_one(address)
            except UnreadableError as error:
                return error.cause

    wanted = list(addresses)
    return dict(zip(wanted, await together(map(attempt, wanted)), strict=True))


def pages_and_causes(found: Readings) -> tuple[dict[str, Page], dict[str, str]]:
    pages = {key: it for key, it in found.items() if isinstance(it, Page)}
    return pages, {key: it for key, it in found.items() if isinstance(it, str)}


def address_of(target: str) -> str:
    """A link's web address or path, without its fragment."""
    address = target.partition("#")[0]
    if address.startswith("//"):
        return f"https:{address}"
    if WEB_ADDRESS.match(address):
        return address
    path = unquote(address.partition("?")[0])
    # Word on Windows writes backslashes. One at the start leads to a drive's root or to a server.
    return path if path.startswith("\\") else path.replace("\\", "/")


async def _read(site: Site, locate: Callable[[], Path], name: str = "") -> Page:
    try:
        file = await asyncio.to_thread(locate)
    except OSError as error:
        raise UnreadableError("no_access") from error
    address = site.address_of(file)
    if address == site.draft.name:
        raise UnreadableError(NO_SOURCE)
    try:
        return await site.disk.read(file, name or address)
    except UnreadableError as error:
        if error.cause == "empty" and file.stem == "_index":
            raise UnreadableError(NO_SOURCE) from None
        raise
