"""Checks web search and the library, through the clients and readers that a turn uses."""

import asyncio
import math
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from agents.concurrency import together
from agents.errors import StepError
from agents.messages import DEFAULT_LANGUAGE
from agents.runtime.services import web_search
from agents.settings import FlowSettings
from agents.sources.files.process_pool import PROCESSES
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import READING_SECONDS, file_bytes, read
from agents.sources.search.folders import ListedFile, list_files
from agents.sources.search.library import unreadable_line
from agents.sources.web.fetching import Fetcher
from bot.commands.doctor.diagnosis import Diagnosis, advice, note, ok, problem, wording
from bot.monitoring.redaction import describe
from bot.settings import only, require_search

_QUERY = "weather"
_READING_SHARE = 0.8
"""How much of the check's time goes to reading, so that a large library still gets its report."""
_Outcome = tuple[bool, list[str]]
"""Whether a file was read, and a line for whatever was not."""


async def search() -> list[Diagnosis]:
    settings = only(FlowSettings, "copydesk_search", "tavily_", "searxng_")
    require_search(settings)
    async with AsyncExitStack() as clients:
        fetcher = Fetcher(())
        clients.push_async_callback(fetcher.close)
        if not (web := web_search(settings, fetcher)):
            return [ok("search_off")]
        clients.push_async_callback(web.close)
        try:
            await web.search(_QUERY)
        except StepError as failure:
            cause = describe(failure.__cause__ or failure)
            fix = wording(web.name) if failure.reason == "search" else advice(failure)
            return [problem("search_failed", name=web.name, cause=cause, fix=fix)]
    return [ok("search_ok", name=web.name)]


async def library(seconds: float) -> list[Diagnosis]:
    """Reads the library. A bad file is only a note, since the bot runs without it."""
    deadline = asyncio.get_running_loop().time() + seconds * _READING_SHARE
    if not (folder := only(FlowSettings, "copydesk_library").copydesk_library):
        return [ok("library_off")]
    files = await asyncio.to_thread(list_files, [folder])
    wanted = {name: file for name, file in files.items() if file.problem != "unsupported"}
    checked = await _read_until(deadline, wanted)
    count = sum(was_read for was_read, _ in checked.values())
    found = [ok("library_ok", count=count, total=len(files))]
    found += [Diagnosis("note", line) for name in sorted(checked) for line in checked[name][1]]
    if kinds := Counter(
        Path(it).suffix.lower() or Path(it).name for it in files if it not in wanted
    ):
        listed = ", ".join(f"{kind} ({number:,})" for kind, number in kinds.most_common())
        found.append(note("library_kinds", kinds=listed))
    if left := len(wanted) - len(checked):
        found.append(note("library_unchecked", count=left))
    return found


async def _read_until(deadline: float, files: dict[str, ListedFile]) -> dict[str, _Outcome]:
    checked: dict[str, _Outcome] = {}
    waiting, now = iter(files.items()), asyncio.get_running_loop().time

    async def work() -> None:
        for address, file in waiting:
            # A reader cannot be cancelled, and would hold up the exit.
            seconds = min(READING_SECONDS, max(1, math.ceil(deadline - now())))
            checked[address] = await _read(address, file, seconds)

    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await together(work() for _ in range(PROCESSES))
    return checked


async def _read(address: str, file: ListedFile, seconds: int) -> _Outcome:
    try:
        if file.problem:
            raise UnreadableError(file.problem)
        content = await asyncio.to_thread(file_bytes, Path(file.path))
        return True, (await read(address, content, seconds=seconds)).warnings(DEFAULT_LANGUAGE)
    except UnreadableError as error:
        return False, [unreadable_line(address, error.cause)]
