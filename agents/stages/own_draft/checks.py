"""Checks that make no new version: of the thread's piece, or of drafts beside it."""

from collections.abc import Sequence
from dataclasses import replace

from agents.contract import Reply
from agents.llm.jobs.router.handover import Handover
from agents.render.audits import audit_text
from agents.render.reviews import review_reply
from agents.render.text import omissions_text, paragraphs
from agents.stages.checking.audit import audit
from agents.stages.checking.gathering import Manuscript, gather
from agents.stages.drafting.review import checked_again, with_opinions
from agents.stages.own_draft.finding import GivenDraft
from agents.stages.turn import Change, Turn
from agents.stages.versioning import versions
from agents.state import Phase


async def check_piece(turn: Turn, asked: Handover) -> Change:
    """Checks the newest version against today's sources, and reviews it if asked for the first
    time. Nothing is posted if a round of changes follows."""
    draft = await turn.draft()
    turn.progress.begin(turn.text("progress.review"))
    if was := draft.origin:
        now = {"checked": was.checked or asked.check, "reviewed": was.reviewed or asked.opinion}
        draft = draft.model_copy(update={"origin": was.model_copy(update=now)})
        if asked.opinion and not was.reviewed:
            draft = await with_opinions(turn, draft)
    draft = await checked_again(turn, draft)
    piece = replace(turn.piece, draft=await turn.artifacts.put(draft))
    if asked.change:
        return turn.change(piece=replace(piece, gate=None))
    if piece.phase is Phase.APPROVED:
        return turn.change(review_reply(turn.language, draft), piece=piece)
    return await versions.with_audit(turn.with_piece(piece), piece, draft.audit)


async def check_apart(turn: Turn, drafts: Sequence[GivenDraft]) -> list[Reply]:
    """A report on each draft, against its links and the thread's sources."""
    given = await turn.sources_by_address()
    room, replies = turn.services.settings.source_room, []
    for draft in drafts:
        turn.progress.begin(turn.text("progress.check", name=draft.name))
        text = Manuscript(draft.markdown, draft.name, turn.request.author.label)
        evidence = await gather(text, turn.fetch, given, room=room)
        steps = turn.steps
        result = await audit(
            draft.markdown, evidence, language=turn.language, ask=steps.ask, afford=steps.afford
        )
        body = paragraphs(
            "" if evidence.pages or evidence.unread else turn.text("source.no_links"),
            omissions_text(turn.language, evidence.sources),
            audit_text(turn.language, result),
        )
        replies.append(turn.reply("answer", body, title=turn.text("title.check", name=draft.name)))
    return replies
