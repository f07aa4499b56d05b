"""Copydesk's side: one mention, one click on Approve, and the first draft as it comes."""

import asyncio
import itertools
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from google.adk.artifacts import InMemoryArtifactService
from google.adk.sessions import InMemorySessionService

from agents.contract import Action, Attachment, Controls, Person, Reply, ReplyKind, Request
from agents.intents import Export
from agents.messages import say
from agents.runtime.meter import MemoryMeter
from agents.runtime.runner import FlowRunner
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import read_page
from benchmarks.quality.blinding import length
from benchmarks.quality.briefs import Brief, BriefError, files_in
from benchmarks.quality.results import DeskArticle, Results
from benchmarks.quality.settings import default_settings
from bot.sandbox.search import StandInSearch
from bot.sandbox.serving import serving

THREAD = "benchmark"
EDITOR = Person(id="editor", name="editor")


class Thread:
    def __init__(self, runner: FlowRunner) -> None:
        self.replies: list[Reply] = []
        self.transcript: list[str] = []
        self._runner = runner
        self._numbers = itertools.count(1)

    async def reach_draft(self, request: str, files: list[Path]) -> Reply:
        """Returns the review of v1."""
        attachments = tuple(
            Attachment(id=f"file{n}", name=it.name, size=it.stat().st_size, location=str(it))
            for n, it in enumerate(files)
        )
        said = " ".join([request, *(f"[{file.name}]" for file in files)])
        replies = await self._say(said, text=request, attachments=attachments)
        if unread := [it for it in replies if any(_says_unread(it, file) for file in files)]:
            raise _stopped("reading every attachment", unread)
        # A request may ask to go straight to the draft.
        if not any(reply.kind == "draft" for reply in replies):
            gate = _awaiting_approval(replies, "research").gate
            assert gate
            replies = await self._say("[Approve]", intent=Action.APPROVE.intent(gate.id))
        return _awaiting_approval(replies, "review")

    async def exported(self) -> str:
        replies = await self._take_turn(intent=Export(file="md", version=1))
        if not (files := [reply.file for reply in replies if reply.file]):
            raise _stopped("the file", replies)
        return files[0].content.decode()

    async def _say(self, shown: str, **fields: Any) -> list[Reply]:
        replies = await self._take_turn(**fields)
        self.replies += replies
        self.transcript.append(f"===== editor\n\n{shown}")
        self.transcript += [f"===== Copydesk ({it.kind})\n\n{it.as_text()}" for it in replies]
        return replies

    async def _take_turn(self, **fields: Any) -> list[Reply]:
        request = Request(id=str(next(self._numbers)), author=EDITOR, addressed=True, **fields)
        outcome = await self._runner.take_turn(THREAD, request, Controls(download=_download))
        return outcome.replies


async def through_copydesk(brief: Brief, data: Path, results: Results) -> DeskArticle:
    """The first draft. The thread is written to `thread.txt`, even if the desk stops early."""
    library, meter = brief.library and data / brief.library, MemoryMeter()
    stores = InMemorySessionService(), InMemoryArtifactService()
    async with _web_search(brief.web and data / brief.web) as search:
        settings = default_settings(copydesk_library=library, **search)
        async with FlowRunner.open(settings, *stores, meter=meter) as runner:
            thread = Thread(runner)
            try:
                review = await thread.reach_draft(brief.request, [data / it for it in brief.attach])
            finally:
                results.write("thread.txt", "\n\n".join(thread.transcript) + "\n")
            markdown = await thread.exported()
    return DeskArticle(
        markdown=markdown,
        tokens=(await meter.read(THREAD)).tokens,
        model=settings.copydesk_model,
        score=review.body.partition("\n")[0].strip("*"),
        messages=len(thread.replies),
        thread_length=length("\n\n".join(reply.as_text() for reply in thread.replies)),
    )


@asynccontextmanager
async def _web_search(folder: Path | None) -> AsyncIterator[dict[str, str]]:
    """Serves the folder as Tavily on loopback, and yields the settings that lead to it."""
    if not folder:
        yield {}
        return
    pages = []
    for name, path in files_in(folder).items():
        try:
            pages.append(read_page(name, path.read_bytes()))
        except UnreadableError as error:
            raise BriefError(f"{path} cannot be served as a page ({error.cause}).") from None
    search = StandInSearch(pages)
    async with serving(search.app) as url:
        yield {"copydesk_search": "tavily", "tavily_api_key": search.api_key, "tavily_api_url": url}


async def _download(attachment: Attachment) -> bytes:
    return await asyncio.to_thread(Path(attachment.location).read_bytes)


def _says_unread(reply: Reply, file: Path) -> bool:
    opening = say(reply.language, "source.unreadable", name=file.name, cause="")
    return opening in re.sub(r"[\\`]", "", reply.body)


def _awaiting_approval(replies: list[Reply], kind: ReplyKind) -> Reply:
    asking = [it for it in replies if it.gate and Action.APPROVE in it.gate.actions]
    failures = [reply for reply in replies if reply.kind == "failure"]
    if failures or not asking or asking[-1].kind != kind:
        raise _stopped(f"the {kind}", failures or replies)
    return asking[-1]


def _stopped(before: str, replies: list[Reply]) -> BriefError:
    said = " ".join(word for reply in replies for word in reply.as_text().split())
    return BriefError(f"The desk stopped short of {before}. It said: {said[-600:] or '(nothing)'}")
