"""Finds the draft among a message's files, links and words, and those given before."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote

from agents import intents
from agents.contract import Attachment, Remark
from agents.editorial.model.evidence import Page, Source
from agents.llm.jobs.router.handover import HANDOVER, Candidate, Handover, HandoverInput
from agents.sources.files.drafts import read_draft
from agents.sources.files.readers import UnreadableError
from agents.sources.web.drafts import read_linked_draft
from agents.sources.web.links import links_in
from agents.stages.intake.attachments import draft_files
from agents.stages.intake.new_sources import MOST_AT_ONCE
from agents.stages.routing.memory import by_people, latest
from agents.stages.turn import Turn

OPENING_CHARACTERS = 300
SHORTEST_MESSAGE = 200
"""A shorter message in the discussion is not offered as a draft."""
PASTED = "draft.md"


@dataclass(frozen=True)
class GivenDraft:
    """A draft as Markdown."""

    name: str
    markdown: str
    address: str = ""
    """Its key among the thread's sources, if it was read as one."""
    converted: bool = False
    crlf: bool = False
    file: Attachment | None = None


@dataclass(frozen=True)
class FoundDrafts:
    asked: Handover
    drafts: list[GivenDraft]
    request: str
    """The message without the draft, or the link to it."""


_Option = tuple[Candidate, Callable[[], Awaitable[GivenDraft]]]


async def find(turn: Turn) -> FoundDrafts:
    """The drafts that the request is about, once its attachments are among the sources.

    Raises `UnreadableError`.
    """
    request, intent = turn.request, turn.request.intent
    if isinstance(intent, intents.OwnDraft) and intent.file:
        named = [file for file in request.attachments if file.name == intent.file]
    else:
        named = []
    options = [] if named else [*await _given(turn), *_linked(turn), *_posted(turn)]
    given = HandoverInput(
        earlier=latest(*by_people(turn.state.recent), *request.discussion),
        piece_in_hand=(turn.piece.title or turn.brief.title) if turn.piece.draft else "",
        texts=dict(enumerate(candidate for candidate, _ in options)),
        message=request.text,
    )
    asked, message = await turn.steps.ask(HANDOVER, given), request.text
    if named:
        return FoundDrafts(asked, [await _from_file(turn, named[0], named[0].name)], message)
    if pasted := asked.pasted_in(message):
        rest = f"{message[: pasted.start]} {message[pasted.stop :]}".strip()
        return FoundDrafts(asked, [GivenDraft(PASTED, message[pasted] + "\n")], rest)
    chosen = [options[number] for number in dict.fromkeys(asked.drafts)]
    for candidate, _ in chosen:
        if candidate.name in links_in(message):
            message = re.sub(rf"{re.escape(candidate.name)}(?![\w/#?=&%-])", "", message)
    return FoundDrafts(asked, [await read() for _, read in chosen], message.strip())


async def _given(turn: Turn) -> list[_Option]:
    scope, here = turn.state.scope, turn.request.attachments
    files = draft_files(turn)
    pages = await turn.pages_by_name(scope.given)
    uploads = [file for file in files.values() if file in here and file.name in pages]
    texts = []
    for file in uploads if len(uploads) > 1 else ():
        with suppress(UnreadableError):  # A source may be too long to be a draft.
            texts.append(await _from_file(turn, file, file.name))
    options: list[_Option] = []
    for key, page in pages.items():
        name = page.source.address
        earlier = all(file.name != name for file in here)
        if page.forwarded or (earlier and turn.piece.draft and scope.role_of(key) == "draft"):
            continue
        mention = re.compile(rf"(?<![\w-]){re.escape(name)}\b")
        candidate = Candidate(
            name=name,
            opening=page.text[:OPENING_CHARACTERS],
            given_earlier=earlier,
            cited_by_another=any(
                mention.search(unquote(it.markdown)) for it in texts if it.name != name
            ),
        )
        if name in files:
            options.append((candidate, partial(_from_file, turn, files[name], key)))
        elif page.source.url:
            options.append((candidate, partial(_from_link, turn, page.source.url, key)))
        else:
            options.append((candidate, partial(_from_page, page, key)))
    return options


def _linked(turn: Turn) -> Iterator[_Option]:
    for url in list(dict.fromkeys(links_in(turn.request.text)))[:MOST_AT_ONCE]:
        yield Candidate(name=url), partial(_from_link, turn, url, "")


def _posted(turn: Turn) -> Iterator[_Option]:
    async def read(remark: Remark) -> GivenDraft:
        return GivenDraft(PASTED, remark.text + "\n")

    long = [it for it in turn.request.discussion if len(it.text) >= SHORTEST_MESSAGE]
    for remark in long[-MOST_AT_ONCE:]:
        opening = remark.text[:OPENING_CHARACTERS]
        name = turn.text("source.forwarded", author=remark.author)
        yield Candidate(name=name, opening=opening, given_earlier=True), partial(read, remark)


async def _from_file(turn: Turn, file: Attachment, address: str) -> GivenDraft:
    content, is_word = await turn.download(file), file.name.lower().endswith(".docx")
    text = await read_draft(file.name, content)
    return GivenDraft(
        file.name, text + "\n", address, is_word, not is_word and b"\r\n" in content, file
    )


async def _from_link(turn: Turn, url: str, address: str) -> GivenDraft:
    name, text = await read_linked_draft(turn.services.fetcher, url)
    return GivenDraft(name, text, address or Source(address=url, title="").identity, converted=True)


async def _from_page(page: Page, address: str) -> GivenDraft:
    """A canvas, a PDF or the like, of which only the text can be had."""
    return GivenDraft(PASTED, page.text.strip() + "\n", address, converted=True)
