"""The limit on how much text a thread's files and links may hold."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext

from agents.contract import Attachment
from agents.editorial.long_texts import LONG_TEXT, MOST_THREAD_TEXT
from agents.editorial.model.evidence import Page
from agents.stages.intake.attachments import read_attachment
from agents.stages.turn import Change, Turn

LARGE_FILES_AT_ONCE = 2
"""How many large files a message may have read at once. Other threads need a process too."""
READ_ALONE_BYTES = 15_000_000
"""Files past this size take turns, since each needs six times its size while it is stored."""


class _TooMuchText(Exception):
    pass


async def within_limit(act: Callable[[Turn], Awaitable[Change]], turn: Turn) -> Change:
    """The change that `act` makes, or only a refusal if the request brings too much text."""
    try:
        return await act(turn)
    except _TooMuchText:
        return turn.tell("source.too_much_text", characters=f"{MOST_THREAD_TEXT:,}")


class TextRoom:
    """Counts the text of one message's sources, and ends its request once there is too much."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._characters = 0
        self._large = asyncio.Semaphore(LARGE_FILES_AT_ONCE)
        self._largest = asyncio.Lock()

    async def read(self, file: Attachment) -> Page:
        """The file as a page. Large ones queue, so that none past the limit is downloaded."""
        async with (
            self._largest if file.size > READ_ALONE_BYTES else nullcontext(),
            self._large if file.size > LONG_TEXT else nullcontext(),
        ):
            self._check(self._characters)
            page = await read_attachment(self._turn, file)
            self._characters += len(page.text)
            self._check(self._characters)
            return page

    async def admit(self, pages: Sequence[Page]) -> None:
        """Counts the pages together with the earlier sources that they do not replace."""
        if not pages:
            return
        held = self._turn.scope_with_notes.given
        new = {page.source.identity for page in pages}
        kept = await self._turn.pages(ref for name, ref in held.items() if name not in new)
        self._check(sum(len(page.text) for page in (*kept, *pages)))

    def _check(self, characters: int) -> None:
        if characters > MOST_THREAD_TEXT:
            raise _TooMuchText
