"""`copydesk read`: prints what Copydesk reads from a source."""

import asyncio
import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import typer

from agents.editorial.model.evidence import Page
from agents.errors import SetupError
from agents.messages import DEFAULT_LANGUAGE, in_english
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import file_bytes, read
from bot.commands.printable import printable


async def print_source(name: str, *, as_json: bool) -> None:
    """Raises `SetupError` if the source cannot be read."""
    try:
        page = await (_web_page(name) if re.match("(?i)https?://", name) else _file(Path(name)))
    except UnreadableError as error:
        raise SetupError(printable(cannot_read(name, error.cause))) from None
    typer.echo(_json(page) if as_json else printable("\n".join(_lines(page))))


def cannot_read(name: str, cause: str) -> str:
    """Why a file or an address that was given on the command line could not be read."""
    key = f"unreadable.{cause}"
    if cause == "gone" and "://" not in name:
        key = "command.no_file"
    elif cause == "unsupported" and Path(name).is_dir():
        key = "command.folder"
    return in_english("source.unreadable", name=name, cause=in_english(key))


async def _file(path: Path) -> Page:
    address = path.name if path.is_absolute() else str(path)
    return await read(address, await asyncio.to_thread(file_bytes, path))


async def _web_page(url: str) -> Page:
    from agents.settings import FlowSettings
    from agents.sources.web.fetching import Fetcher

    settings = FlowSettings.load_without_search()
    fetcher = Fetcher(settings.copydesk_private_networks)
    try:
        return await fetcher.fetch(url)
    finally:
        await fetcher.close()


def _json(page: Page) -> str:
    labels = page.source.model_dump(include={"title", "date"})
    return json.dumps(labels | {"text": page.text, "warnings": page.warnings(DEFAULT_LANGUAGE)})


def _lines(page: Page) -> Iterator[str]:
    yield in_english("command.title", title=page.source.title)
    yield in_english("command.date", date=page.source.date or "–")
    yield from page.warnings(DEFAULT_LANGUAGE)
    if not page.page_starts:
        yield f"\n{page.text}"
    for number, (start, end) in enumerate(pairwise([*page.page_starts, len(page.text)]), 1):
        yield f"\n--- p. {number} ---\n\n" + page.text[start:end].strip("\n")
