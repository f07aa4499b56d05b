"""`copydesk check`: reviews drafts on disk. With no model it must start fast, so imports wait."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from agents.concurrency import cancel
from agents.editorial.model.audit import Audit
from agents.editorial.model.evidence import Page
from agents.editorial.model.formats import Format
from agents.errors import Setback, SetupError
from agents.formats import Formats
from agents.messages import DEFAULT_LANGUAGE, in_english
from agents.settings import FlowSettings
from agents.sources.files.drafts import is_draft, read_draft
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import file_bytes
from agents.sources.linked import pages_and_causes, read_each
from agents.sources.search.folders import list_files
from agents.sources.site.disk import Disk
from agents.sources.site.locating import Site
from agents.sources.site.root import files_under
from agents.stages.checking.audit import audit
from agents.stages.checking.gathering import Manuscript, gather
from bot.commands.check_report import is_against_a_source, one_line, print_json, print_text, warn
from bot.commands.read import cannot_read

if TYPE_CHECKING:
    from agents.sources.web.fetching import Fetcher

Check = Callable[[str, Path, Format | None], Awaitable[Audit]]
"""Audits a draft, given its text, the path of its file, and a format."""

DRAFTS_AT_ONCE = 8


async def check_drafts(
    paths: Sequence[Path],
    sources: Sequence[Path],
    *,
    model: bool,
    as_json: bool,
    strict: bool,
    format_name: str | None,
) -> int:
    """Prints the reviews, and returns the exit status. Raises `SetupError` if it cannot start."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    settings = FlowSettings.load_without_search()
    format_ = _format(settings, format_name) if format_name else None
    drafts = await asyncio.to_thread(_drafts_in, paths)
    several, slots = drafts != list(paths[:1]), asyncio.Semaphore(DRAFTS_AT_ONCE)
    only_text = "" if several else await _draft(drafts[0])
    results: dict[Path, Audit] = {}

    async def checked(path: Path) -> Audit | None:
        try:
            async with slots:
                return await check(only_text or await _draft(path), path, format_)
        except SetupError as error:
            warn(str(error))
            return None

    async with checking(
        settings, model=model, sources=sources, strict=strict, quiet=several
    ) as check:
        started = [asyncio.create_task(checked(path)) for path in drafts]
        try:
            for path, task in zip(drafts, started, strict=True):
                if result := await task:
                    results[path] = result
                    if not as_json:
                        print_text(path, result, named=several)
        finally:
            await cancel(*started)
    faulted = sum(bool(it.findings) for it in results.values())
    if as_json:
        print_json(results, named=several)
    elif several:
        typer.echo(
            in_english("command.in_all", checked=len(results), drafts=len(drafts), faulted=faulted)
        )
    if not as_json and any(map(is_against_a_source, results.values())):
        warn("", in_english("command.see_reading"))
    is_whole = len(results) == len(drafts) and not any(it.unchecked for it in results.values())
    return 1 if faulted else 0 if is_whole else 2


@asynccontextmanager
async def checking(
    settings: FlowSettings,
    *,
    model: bool,
    sources: Sequence[Path] = (),
    strict: bool = False,
    quiet: bool = False,
) -> AsyncIterator[Check]:
    """Opens the clients that checks share, and gives the function that checks one draft.

    With `quiet`, a draft that links to nothing is not remarked on.
    """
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
                raise SetupError(in_english("command.no_key", problem=error)) from None
            clients.push_async_callback(models.close)
            ask = models.run

        @cache
        def fetch(url: str) -> asyncio.Task[Page]:
            return asyncio.create_task(fetcher().fetch(url))

        disk, warned = Disk(), set[str]()
        given = await _given(sources, disk)

        async def check(text: str, path: Path, format_: Format | None) -> Audit:
            site = await asyncio.to_thread(Site, path.parent, path.name, disk)
            itself = await asyncio.to_thread(os.path.realpath, path)
            others = {at: page for at, (file, page) in given.items() if file != itself}
            draft = Manuscript(text, path.name, in_english("command.author"), site)
            evidence = await gather(draft, fetch, others, room=settings.source_room)
            if not (evidence.pages or evidence.unread or quiet):
                warn(in_english("source.no_links"))
            gaps = [line for page in evidence.sources for line in page.warnings(DEFAULT_LANGUAGE)]
            warn(*(line for line in gaps if line not in warned))
            warned.update(gaps)
            evidence = replace(evidence, strict=strict)
            return await audit(text, evidence, language=DEFAULT_LANGUAGE, format=format_, ask=ask)

        yield check


def _format(settings: FlowSettings, name: str) -> Format:
    formats = Formats(settings.copydesk_formats, default=settings.copydesk_format, channels="")
    try:
        return formats.choose(name)
    except Setback as error:
        raise SetupError(in_english(f"failure.{error.reason}", **error.details)) from error


def _drafts_in(paths: Sequence[Path]) -> list[Path]:
    """The files that are named, and the Markdown and Word files in the folders."""
    drafts: list[Path] = []
    for path in paths:
        if not path.is_dir():
            drafts.append(path)
            continue
        # Such text files as robots.txt are no drafts, and an empty page has nothing to check.
        files = (it for it in files_under(path) if is_draft(it.name) and it.suffix != ".txt")
        if not (found := sorted(it for it in files if not it.is_file() or it.stat().st_size)):
            raise SetupError(one_line(in_english("command.no_drafts", folder=path)))
        drafts += found
    return list({os.path.realpath(it): it for it in drafts}.values())


async def _draft(path: Path) -> str:
    try:
        content = await asyncio.to_thread(file_bytes, path)
        if is_draft(path.name):
            return await read_draft(path.name, content)
        why = in_english("command.not_a_draft")
    except UnreadableError as error:
        raise SetupError(one_line(cannot_read(str(path), error.cause))) from None
    raise SetupError(one_line(in_english("source.unreadable", name=path, cause=why)))


async def _given(sources: Sequence[Path], disk: Disk) -> dict[str, tuple[str, Page | str]]:
    """The files under `--source`: each one's real path, and its page or why it was not read."""
    try:
        files = await asyncio.to_thread(list_files, sources)
    except OSError as error:
        raise SetupError(cannot_read(error.filename, "no_access")) from None

    async def read_one(address: str) -> Page:
        if problem := files[address].problem:
            raise UnreadableError(problem)
        return await disk.read(Path(files[address].path), address)

    found = await read_each(files, read_one)
    _, unread = pages_and_causes(found)
    for cause in dict.fromkeys(unread.values()):
        names = ", ".join(address for address in unread if unread[address] == cause)
        warn(cannot_read(names, cause))
    return {address: (files[address].path, page) for address, page in found.items()}
