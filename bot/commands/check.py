"""`copydesk check`: reviews a draft on disk. With no model it must start fast, so imports wait."""

import asyncio
import json
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from agents.editorial.checks.excerpts import excerpt, shortened
from agents.editorial.model.audit import Audit
from agents.editorial.model.finding import Finding
from agents.editorial.model.formats import Format
from agents.errors import SetupError, StepError
from agents.formats import Formats
from agents.messages import DEFAULT_LANGUAGE, say
from agents.settings import FlowSettings
from agents.sources.files.drafts import is_draft, read_draft
from agents.sources.files.reading import UnreadableError, file_bytes
from agents.sources.linked import read_linked
from agents.stages.checking.audit import audit, sentences_of
from agents.stages.checking.evidence import Evidence
from bot.commands.printable import printable

if TYPE_CHECKING:
    from agents.sources.web.fetching import Fetcher

Check = Callable[[str, Path, Format | None], Awaitable[Audit]]
"""Audits a draft, given its text, the folder that its links start from, and a format."""

_say = partial(say, DEFAULT_LANGUAGE)


async def check_draft(path: Path, *, model: bool, as_json: bool, format_name: str | None) -> int:
    """Prints the review, and returns the exit status. Raises `SetupError` if it cannot start."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    # Nothing is searched here, so a search that is half set up must not stop the check.
    settings = FlowSettings.load(copydesk_search="none", copydesk_library=None)
    format_ = _format(settings, format_name) if format_name else None
    text = await _draft(path)
    async with checking(settings, model=model) as check:
        result = await check(text, path.parent, format_)
    if not any(sentence.cites for sentence in await sentences_of(text)):
        typer.echo(_say("source.no_links"), err=True)
    typer.echo(_json(result) if as_json else "\n".join(map(_one_line, _lines(path, result))))
    return 1 if result.findings else 2 if result.unchecked else 0


@asynccontextmanager
async def checking(settings: FlowSettings, *, model: bool) -> AsyncIterator[Check]:
    """Opens the clients that checks share, and gives the function that checks one draft."""
    async with AsyncExitStack() as clients:

        @cache
        def fetcher() -> "Fetcher":
            from agents.sources.web.fetching import Fetcher

            opened = Fetcher(settings.copydesk_private_networks)
            clients.push_async_callback(opened.close)
            return opened

        ask = None
        if model:
            from agents.llm.job import Role
            from agents.llm.models import Models

            try:
                models = Models(settings, [Role.REVIEWER])
            except SetupError as error:
                raise SetupError(_say("command.no_key", problem=error)) from None
            clients.push_async_callback(models.close)
            ask = models.run

        async def check(text: str, folder: Path, format_: Format | None) -> Audit:
            targets = [target for sentence in await sentences_of(text) for target in sentence.cites]
            linked = await read_linked(targets, lambda url: fetcher().fetch(url), folder)
            evidence = Evidence(*linked, room=settings.source_room, author=_say("command.author"))
            return await audit(text, evidence, language=DEFAULT_LANGUAGE, format=format_, ask=ask)

        yield check


def _format(settings: FlowSettings, name: str) -> Format:
    formats = Formats(settings.copydesk_formats, default=settings.copydesk_format, channels="")
    try:
        return formats.choose(name)
    except StepError as error:
        raise SetupError(_say(f"failure.{error.reason}", **error.details)) from error


async def _draft(path: Path) -> str:
    try:
        content = await asyncio.to_thread(file_bytes, path)
        if is_draft(path.name):
            return await read_draft(path.name, content)
        cause = _say("command.not_a_draft")
    except UnreadableError as error:
        cause = _say("command.no_file" if error.cause == "gone" else f"unreadable.{error.cause}")
    raise SetupError(_one_line(_say("source.unreadable", name=path, cause=cause)))


def _open_points(result: Audit) -> list[Finding]:
    return [*result.findings, *result.unchecked]


def _json(result: Audit) -> str:
    fields = {"rule", "line", "text", "message"}
    return json.dumps({"findings": [it.model_dump(include=fields) for it in _open_points(result)]})


def _lines(path: Path, result: Audit) -> Iterator[str]:
    yield result.score(DEFAULT_LANGUAGE)
    for finding in _open_points(result):
        yield ""
        yield f"{path}:{finding.line}: {finding.rule}"
        yield from (f"  {line}" for line in (shortened(finding.text), finding.message) if line)
        if passage := finding.passage:
            yield "  " + _say(
                "command.passage", source=passage.source.address, text=excerpt(finding)
            )


def _one_line(line: str) -> str:
    return printable(re.sub(r"\s*\n\s*|\t", " ", line))
