"""`copydesk read`: prints what Copydesk reads from a source."""

import asyncio
import json
from functools import partial
from pathlib import Path

import typer

from agents.editorial.model.evidence import Page
from agents.errors import SetupError
from agents.messages import DEFAULT_LANGUAGE, say
from agents.sources.files.reading import UnreadableError, file_bytes, read
from bot.commands.printable import printable

_say = partial(say, DEFAULT_LANGUAGE)


async def print_source(name: str, *, as_json: bool) -> None:
    """Raises `SetupError` if the source cannot be read."""
    try:
        page = await _page(name)
    except UnreadableError as error:
        cause = _say("command.no_file" if error.cause == "gone" else f"unreadable.{error.cause}")
        raise SetupError(printable(_say("source.unreadable", name=name, cause=cause))) from None
    warnings = [_say(f"omitted.{it.cause}", which=it.which) for it in page.omissions]
    fields = {"title": page.source.title, "date": page.source.date, "text": page.text}
    typer.echo(json.dumps(fields | {"warnings": warnings}) if as_json else printable(page.text))


async def _page(name: str) -> Page:
    return await read(Path(name).name, await asyncio.to_thread(file_bytes, Path(name)))
