"""Checks the drafts that are attached to a message. Its other files are their sources."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from agents.contract import Attachment, Reply
from agents.editorial.model.evidence import Page
from agents.editorial.model.value import Ref
from agents.render.audits import audit_text
from agents.render.text import omissions_text, paragraphs, unreadable_notice
from agents.sources.files.drafts import is_draft, read_draft
from agents.sources.files.reading import UnreadableError, can_read
from agents.stages.attachments import named_apart, read_attachment
from agents.stages.checking.audit import audit
from agents.stages.checking.gathering import Manuscript, gather
from agents.stages.turn import Turn


async def check_attached(turn: Turn) -> list[Reply]:
    files = turn.request.attachments
    texts: dict[Attachment, str] = {}
    unread: dict[str, str] = {}
    for file in (file for file in turn.request.uploads if is_draft(file.name)):
        try:
            texts[file] = await read_draft(file.name, await turn.download(file))
        except UnreadableError as error:
            unread[file.name] = error.cause
    drafts = {it: text for it, text in texts.items() if not _is_cited(it, texts)} or texts
    given: dict[str, Page | str] = dict(unread)
    refs: dict[str, Ref[Page]] = {}
    for file in files:
        readable = file.kind != "file" or can_read(file.name)
        if drafts and readable and file not in drafts and file.name not in unread:
            try:
                page = await read_attachment(turn, file)
                if file.source_only:
                    page = await named_apart(turn, page, refs)
                given[page.source.address] = page
                refs[page.source.identity] = await turn.steps.put(page)
            except UnreadableError as error:
                given[file.name] = unread[file.name] = error.cause
    notices = [unreadable_notice(turn.language, unread)] if unread else []
    return notices + [await _check(turn, it.name, text, given) for it, text in drafts.items()]


def _is_cited(file: Attachment, texts: Mapping[Attachment, str]) -> bool:
    """Whether another of the files names this one, as a link or an entry does."""
    others = (unquote(text) for it, text in texts.items() if it.name != file.name)
    name = re.compile(rf"(?<![\w-]){re.escape(file.name)}\b")
    return any(map(name.search, others))


async def _check(turn: Turn, name: str, text: str, given: Mapping[str, Page | str]) -> Reply:
    turn.progress.begin(turn.text("progress.check", name=name))
    draft = Manuscript(text, name, turn.request.author.label)
    evidence = await gather(draft, turn.fetch, given, room=turn.services.settings.source_room)
    result = await audit(
        text, evidence, language=turn.language, ask=turn.steps.ask, afford=turn.steps.afford
    )
    body = paragraphs(
        "" if evidence.pages or evidence.unread else turn.text("source.no_links"),
        omissions_text(turn.language, evidence.sources),
        audit_text(turn.language, result),
    )
    return turn.reply("answer", body, title=turn.text("title.check", name=name))
