"""`copydesk read`: prints what Copydesk reads from a source."""

import asyncio
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

import typer

from agents.editorial.model.evidence import Page
from agents.errors import SetupError
from agents.messages import DEFAULT_LANGUAGE, say
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import file_bytes, read
from bot.commands.printable import printable

_say = partial(say, DEFAULT_LANGUAGE)


async def print_source(name: str, *, as_json: bool) -> None:
    """Raises `SetupError` if the source cannot be read."""
    try:
        page = await (_web_page(name) if re.match("(?i)https?://", name) else _file(Path(name)))
    except UnreadableError as error:
        missing = error.cause == "gone" and "://" not in name
        cause = _say("command.no_file" if missing else f"unreadable.{error.cause}")
        raise SetupError(printable(_say("source.unreadable", name=name, cause=cause))) from None
    typer.echo(_json(page) if as_json else printable("\n".join(_lines(page))))


async def _file(path: Path) -> Page:
    address = path.name if path.is_absolute() else str(path)
    return await read(address, await asyncio.to_thread(file_bytes, path))


async def _web_page(url: str) -> Page:
    from agents.settings import FlowSettings
    from agents.sources.web.fetching import Fetcher

    settings = FlowSettings.load(copydesk_search="none", copydesk_library=None)
    fetcher = Fetcher(settings.copydesk_private_networks)
    try:
        return await fetcher.fetch(url)
    finally:
        await fetcher.close()


def _json(page: Page) -> str:
    labels = page.source.model_dump(include={"title", "date"})
    return json.dumps(labels | {"text": page.text, "warnings": page.warnings(DEFAULT_LANGUAGE)})


def _lines(page: Page) -> Iterator[str]:
    yield _say("command.title", title=page.source.title)
    yield _say("command.date", date=page.source.date or "–")
    yield from page.warnings(DEFAULT_LANGUAGE)
    if not page.page_starts:
        yield f"\n{page.text}"
    for number, (start, end) in enumerate(pairwise([*page.page_starts, len(page.text)]), 1):
        yield f"\n--- p. {number} ---\n\n" + page.text[start:end].strip("\n")
