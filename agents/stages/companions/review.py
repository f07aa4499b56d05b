"""A companion's text on its way to being a version: fixed once, checked and reviewed."""

import asyncio
from collections.abc import Sequence

from agents.concurrency import both
from agents.editorial.checks.details import with_details_checked
from agents.editorial.document import article
from agents.editorial.model.audit import Audit, OwnStatement
from agents.editorial.model.draft import Draft, words_still_in
from agents.llm.jobs.router.locate import LocateInput
from agents.llm.jobs.writer.revise import REVISE, ReviseInput, Revision
from agents.stages.checking.audit import with_policy
from agents.stages.companions.adapting import Adapter
from agents.stages.companions.original import Original
from agents.stages.companions.translating import Translator
from agents.stages.drafting.backing.evidence import cited_passages
from agents.stages.drafting.proposal import Proposal
from agents.stages.drafting.reviewer import Reviewer, points_passed_over
from agents.stages.turn import Turn
from agents.stages.versioning.details import as_translation, with_chosen, with_proposed
from agents.state import MAIN


def writer_for(turn: Turn, original: Original) -> Translator | Adapter:
    return (Translator if original.dossier.format.translation else Adapter)(turn, original)


async def revision(
    turn: Turn, draft: Draft, asked: LocateInput, own_words: tuple[str, ...]
) -> Revision:
    """The writer's edits for a round of notes. Nothing is looked up for a companion."""
    dossier = (await Original.of(turn, draft)).dossier
    given = ReviseInput(dossier=dossier, own_words=own_words, **dict(asked))
    return await turn.steps.ask(REVISE, given)


async def review(turn: Turn, proposal: Proposal) -> Draft:
    """The draft that notes or an upload have made of a companion."""
    before = proposal.before
    assert before
    original, text = await Original.of(turn, before), proposal.text
    if not proposal.by_people:
        text = await writer_for(turn, original).fix(text, before, proposal.own_words)
    return await drafted(turn, original, text, before, proposal.own_words, proposal.points_asked)


async def drafted(
    turn: Turn,
    original: Original,
    text: str,
    before: Draft | None,
    own_words: Sequence[str],
    points_asked: tuple[str, ...] = (),
) -> Draft:
    source, vouched = original.draft, before.audit.own if before else ()
    is_whole = original.dossier.format.translation
    passed_over = points_passed_over(turn, before, points_asked)
    reviewer = Reviewer(turn, original.dossier, points_asked, passed_over, before)
    sections = range(len(article.sections(text)))
    audit, (comments, opinions) = await both(
        _audit(turn, original, text, vouched),
        both(reviewer.comment(text, sections), reviewer.consult(text)),
    )
    said, remarks = comments.of(text, passed_over), [writer_for(turn, original).remark]
    if doubts := len(source.audit.findings):
        remarks.append(turn.text("companion.inherited", count=doubts))
    draft = Draft(
        number=turn.piece.version + 1,
        made_at=turn.request.sent_at,
        made_from=source.number,
        text=text,
        audit=audit.with_findings(said.findings(turn.language)),
        review=said,
        opinions=tuple(opinions),
        research=source.research,
        own_words=words_still_in(text, own_words),
        links=source.links,
        wishes=before.wishes if before else (),
        passages=cited_passages(text, await turn.on(MAIN).passages_of(source)),
        passed_over=passed_over,
        checked=" ".join(remarks),
        origin=source.origin if is_whole else None,
    )
    if not is_whole:
        return with_chosen(draft, before.details.stated) if before else draft
    draft = await asyncio.to_thread(with_proposed, turn, draft, before, comments.for_the_site)
    return as_translation(turn, draft, source)


async def audit_again(turn: Turn, draft: Draft, vouched: Sequence[OwnStatement]) -> Audit:
    original = await Original.of(turn, draft)
    audit = await _audit(turn, original, draft.text, (*draft.audit.own, *vouched))
    audit = with_details_checked(audit, draft, turn.language)
    return audit.with_findings(draft.review.findings(turn.language))


async def _audit(
    turn: Turn, original: Original, text: str, vouched: Sequence[OwnStatement]
) -> Audit:
    found = await writer_for(turn, original).audit(text)
    flagged = {it.text for it in found.open_findings if it.rule != "translation"}
    own = {it.text: it for it in vouched if it.text in flagged}
    left = (it for it in found.findings if it.text not in own or it.rule == "translation")
    result = found.model_copy(
        update={
            "findings": tuple(left),
            "unchecked": tuple(it for it in found.unchecked if it.text not in own),
            "claims": max(found.claims - len(own), 0),
            "own": tuple(own.values()),
            "house_style": turn.style.entries,
        }
    )
    return await with_policy(result, text, original.dossier.format, turn.language)
