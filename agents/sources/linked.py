"""Reads the sources that a draft links to."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote

from agents.concurrency import together
from agents.editorial.model.evidence import Page
from agents.sources.files.reading import UnreadableError, file_bytes, read

MOST_PAGES = 200
MOST_FILES = 2000
AT_ONCE = 8

_WEB = re.compile(r"https?://", re.IGNORECASE)
_NOT_RELATIVE = re.compile(r"[/\\]|[a-z][a-z\d+-]*:", re.IGNORECASE)
_BARE_NAME = re.compile(r"[\w-]+")


async def read_linked(
    targets: Iterable[str], fetch: Callable[[str], Awaitable[Page]], folder: Path | None
) -> tuple[dict[str, Page], dict[str, str]]:
    """Pages by target, and the cause for each that could not be read.

    Files are looked for from `folder`; without one, the disk is never touched. A bare name, such
    as that of a footnote with no definition, leads nowhere and is in neither result.
    """
    addresses = {target: _address(target) for target in targets if not _BARE_NAME.fullmatch(target)}
    slots = asyncio.Semaphore(AT_ONCE)

    async def attempt(address: str) -> Page | str:
        async with slots:
            try:
                return await (fetch(address) if _WEB.match(address) else _read(address, folder))
            except UnreadableError as error:
                return error.cause

    distinct = dict.fromkeys(addresses.values())
    wanted = [address for address in distinct if _WEB.match(address)][:MOST_PAGES]
    wanted += [address for address in distinct if not _WEB.match(address)][:MOST_FILES]
    by_address = dict(zip(wanted, await together(map(attempt, wanted)), strict=True))
    results = {target: by_address.get(address, "too_many") for target, address in addresses.items()}
    return (
        {target: page for target, page in results.items() if isinstance(page, Page)},
        {target: cause for target, cause in results.items() if isinstance(cause, str)},
    )


def _address(target: str) -> str:
    address = target.partition("#")[0]
    if address.startswith("//"):
        return f"https:{address}"
    return address if _WEB.match(address) else normpath(unquote(address.partition("?")[0]))


async def _read(name: str, folder: Path | None) -> Page:
    if folder is None or _NOT_RELATIVE.match(name):
        raise UnreadableError("not_web")
    return await read(name, await asyncio.to_thread(file_bytes, folder / name))
