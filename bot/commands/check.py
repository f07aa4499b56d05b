"""`copydesk check`: reviews a draft on disk. With no model it must start fast, so imports wait."""

import asyncio
import json
import logging
import os
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from agents.editorial.checks.excerpts import excerpt, shortened
from agents.editorial.model.audit import Audit
from agents.editorial.model.evidence import Page
from agents.editorial.model.finding import Finding
from agents.editorial.model.formats import Format
from agents.errors import Setback, SetupError
from agents.formats import Formats
from agents.messages import DEFAULT_LANGUAGE, say
from agents.render.audits import vouch_lines
from agents.settings import FlowSettings
from agents.sources.files.drafts import is_draft, read_draft
from agents.sources.files.reading import UnreadableError, file_bytes, read
from agents.sources.linked import Readings, pages_and_causes, read_each
from agents.sources.search.folders import list_files
from agents.stages.checking.audit import audit
from agents.stages.checking.gathering import Manuscript, gather
from bot.commands.printable import printable

if TYPE_CHECKING:
    from agents.sources.web.fetching import Fetcher

Check = Callable[[str, Path, Format | None], Awaitable[Audit]]
"""Audits a draft, given its text, the path of its file, and a format."""

_say = partial(say, DEFAULT_LANGUAGE)


async def check_draft(
    path: Path,
    sources: Sequence[Path],
    *,
    model: bool,
    as_json: bool,
    strict: bool,
    format_name: str | None,
) -> int:
    """Prints the review, and returns the exit status. Raises `SetupError` if it cannot start."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    # Nothing is searched here, so a search that is half set up must not stop the check.
    settings = FlowSettings.load(copydesk_search="none", copydesk_library=None)
    format_ = _format(settings, format_name) if format_name else None
    text = await _draft(path)
    async with checking(settings, model=model, sources=sources, strict=strict) as check:
        result = await check(text, path, format_)
    typer.echo(_json(result) if as_json else "\n".join(map(_one_line, _lines(path, result))))
    if not as_json and _is_against_a_source(result):
        _warn("", _say("command.see_reading"))
    return 1 if result.findings else 2 if result.unchecked else 0


@asynccontextmanager
async def checking(
    settings: FlowSettings, *, model: bool, sources: Sequence[Path] = (), strict: bool = False
) -> AsyncIterator[Check]:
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

        async def check(text: str, path: Path, format_: Format | None) -> Audit:
            draft = Manuscript(text, path.name, _say("command.author"), path.parent)
            given, room = await _given(sources, path), settings.source_room
            evidence = await gather(draft, lambda url: fetcher().fetch(url), given, room=room)
            if not (evidence.pages or evidence.unread):
                _warn(_say("source.no_links"))
            _warn(*(line for page in evidence.sources for line in page.warnings(DEFAULT_LANGUAGE)))
            evidence = replace(evidence, strict=strict)
            return await audit(text, evidence, language=DEFAULT_LANGUAGE, format=format_, ask=ask)

        yield check


def _format(settings: FlowSettings, name: str) -> Format:
    formats = Formats(settings.copydesk_formats, default=settings.copydesk_format, channels="")
    try:
        return formats.choose(name)
    except Setback as error:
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


async def _given(sources: Sequence[Path], draft: Path) -> Readings:
    """The files under `--source` but the draft: each one's page, or why it was not read."""
    try:
        files = await asyncio.to_thread(list_files, sources)
    except OSError as error:
        cause = _say("unreadable.no_access")
        raise SetupError(_say("source.unreadable", name=error.filename, cause=cause)) from None
    itself = await asyncio.to_thread(os.path.realpath, draft)

    async def read_one(address: str) -> Page:
        if problem := files[address].problem:
            raise UnreadableError(problem)
        return await read(address, await asyncio.to_thread(file_bytes, Path(files[address].path)))

    found = await read_each((at for at in files if files[at].path != itself), read_one)
    _, unread = pages_and_causes(found)
    for cause in dict.fromkeys(unread.values()):
        names = ", ".join(address for address in unread if unread[address] == cause)
        _warn(_say("source.unreadable", name=names, cause=_say(f"unreadable.{cause}")))
    return found


def _warn(*lines: str) -> None:
    for line in dict.fromkeys(lines):
        typer.echo(_one_line(line), err=True)


def _open_points(result: Audit) -> list[Finding]:
    return [*result.findings, *result.unchecked]


def _json(result: Audit) -> str:
    fields = {"rule", "line", "text", "message"}
    findings = [it.model_dump(include=fields) for it in _open_points(result)]
    return json.dumps(
        {"findings": findings, "to_vouch": [it.model_dump() for it in result.to_vouch]}
    )


def _lines(path: Path, result: Audit) -> Iterator[str]:
    yield result.score(DEFAULT_LANGUAGE)
    for finding in _open_points(result):
        yield ""
        yield f"{path}:{finding.line}: {finding.rule}"
        yield from (f"  {line}" for line in (shortened(finding.text), finding.message) if line)
        if passage := finding.passage:
            yield "  " + _say("command.passage", source=passage.place, text=excerpt(finding))
    if lines := vouch_lines(DEFAULT_LANGUAGE, result):
        yield from ("", _say("vouch_list.title"), *(f"  {line}" for line in lines))


def _is_against_a_source(result: Audit) -> bool:
    rules = ("figure", "quote", "claim") if result.claims else ()
    return any(finding.passage or finding.rule in rules for finding in result.findings)


def _one_line(line: str) -> str:
    return printable(re.sub(r"\s*\n\s*|\t", " ", line))
