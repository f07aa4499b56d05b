"""Before people see a draft it is checked, fixed where the checks found fault, and reviewed."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from agents.concurrency import both
from agents.editorial.checks.details import with_details_checked
from agents.editorial.document import article
from agents.editorial.document.display.markdown import cited
from agents.editorial.model.audit import Audit, OwnStatement
from agents.editorial.model.draft import Draft, Opinion, Reason, Review, words_still_in
from agents.editorial.model.evidence import Page
from agents.editorial.model.value import Ref
from agents.llm.jobs.reviewer.review import REVIEW
from agents.runtime.nodes import stage
from agents.stages.checking.judging import Calls
from agents.stages.companions import review as companion
from agents.stages.drafting.backing import verdicts
from agents.stages.drafting.backing.authored import as_authored
from agents.stages.drafting.backing.evidence import cited_passages, evidence_of, with_links
from agents.stages.drafting.dossier import dossier_for
from agents.stages.drafting.fix import Fixer
from agents.stages.drafting.proposal import Proposal
from agents.stages.drafting.reviewer import Comments, Reviewer, points_passed_over
from agents.stages.turn import Turn
from agents.stages.versioning.details import with_proposed


@stage
async def review(turn: Turn, proposal: Proposal) -> Draft:
    """The proposal as a draft. Sections that have not changed are not fixed or reviewed again."""
    text, research, before = proposal.text, proposal.research, proposal.before
    settled = before.text if before else ""
    passed_over = points_passed_over(turn, before, proposal.points_asked)
    fixer, links = await _fixer(turn, proposal)
    reviewer = Reviewer(turn, fixer.dossier.given, proposal.points_asked, passed_over, before)
    # The team's own text gets no opinion that they did not ask for.
    opines = not proposal.origin or proposal.origin.reviewed
    # Where sections were only cut or moved, the piece may still have come to miss its brief.
    changed = (article.changed(text, settled) or [0]) if opines else []
    fits = asyncio.Event()

    async def afford(calls: Calls) -> None:
        await turn.steps.afford([*calls, (REVIEW, reviewer.submission(text, changed))])
        fits.set()

    async def comment() -> Comments:
        if fixer.dossier.given.format.research:
            await fits.wait()
        return await reviewer.comment(text, changed)

    async def fix_and_consult() -> tuple[str, Audit, list[Opinion]]:
        fixed, result = await fixer.fix_until_clean(text, settled, afford)
        fits.set()  # A check by code alone asks for no estimate.
        return fixed, result, await reviewer.consult(fixed) if opines else []

    # The reviewer reads while the checks run, and again only if they changed much.
    comments, (final, result, opinions) = await both(comment(), fix_and_consult())
    earlier = Comments.on(before.text, before.review) if before else Comments()
    comments = (earlier | comments).moved(text, final)
    comments |= await reviewer.comment(final, comments.lacking(final) if opines else [])
    said = comments.of(final, passed_over)
    await verdicts.keep(turn, proposal, links, final, fixer.evidence.judged)
    named = (*cited(final), *(it.passage for it in proposal.reasons))
    now = {id_: passage for id_ in named if (passage := fixer.evidence.passages.get(id_))}
    known = (await turn.passages_of(before) if before else {}) | now
    draft = Draft(
        number=turn.piece.version + 1,
        made_at=turn.request.sent_at,
        text=final,
        audit=_with_misses(turn, result, said),
        review=said,
        opinions=tuple(opinions),
        research=await turn.artifacts.put(research) if research.findings else None,
        own_words=words_still_in(final, proposal.own_words),
        links=links,
        wishes=before.wishes if before else tuple(note.text for note in research.notes),
        passages=cited_passages(final, known),
        terms=turn.brief.terms,
        passed_over=passed_over,
        origin=proposal.origin,
        reasons=tuple(Reason(why=it.why, passage=known.get(it.passage)) for it in proposal.reasons),
    )
    return await asyncio.to_thread(with_proposed, turn, draft, before, comments.for_the_site)


async def with_opinions(turn: Turn, draft: Draft) -> Draft:
    """A version with what the reviewers say of the whole of it."""
    dossier = await dossier_for(turn, await turn.research(), draft)
    reviewer, text = Reviewer(turn, dossier.given, (), (), draft), draft.text
    every = range(len(article.sections(text)))
    comments, opinions = await both(reviewer.comment(text, every), reviewer.consult(text))
    return draft.model_copy(update={"review": comments.of(text, ()), "opinions": tuple(opinions)})


async def audit_again(turn: Turn, draft: Draft, vouched: Sequence[OwnStatement] = ()) -> Audit:
    if turn.piece.companion:
        return await companion.audit_again(turn, draft, vouched)
    return (await checked_again(turn, draft, vouched)).audit


async def checked_again(turn: Turn, draft: Draft, vouched: Sequence[OwnStatement] = ()) -> Draft:
    """A version with its audit against today's sources, with these sentences as people's own."""
    brief = turn.brief.model_copy(update={"terms": draft.terms})
    turn = turn.with_piece(replace(turn.piece, brief=brief))
    proposal = Proposal(draft.text, await turn.research(), draft, draft.own_words)
    fixer, links = await _fixer(turn, proposal)
    evidence = replace(fixer.evidence, vouched=(*fixer.evidence.vouched, *vouched))
    result = await replace(fixer, evidence=evidence).audit(draft.text)
    result = with_details_checked(result, draft, turn.language)
    changes = {"audit": _with_misses(turn, result, draft.review), "links": links}
    return draft.model_copy(update=changes)


async def _fixer(turn: Turn, proposal: Proposal) -> tuple[Fixer, dict[str, Ref[Page]]]:
    """What checks and fixes the proposal, and the pages that people have linked in it."""
    research, before = proposal.research, proposal.before
    dossier, evidence = await both(
        dossier_for(turn, research, before), evidence_of(turn, research, before)
    )
    evidence = replace(evidence, said=(*evidence.said, *proposal.stated))
    if proposal.origin:
        evidence, links = await as_authored(turn, proposal, proposal.origin, evidence)
    else:
        own_words = proposal.own_words
        evidence, links = await with_links(turn, proposal.text, evidence, before, own_words)
    judged = await verdicts.on_the_version_before(turn, proposal, links)
    new = frozenset(note.id for note in (*turn.piece.members_notes, *proposal.stated))
    return Fixer(turn, proposal, dossier, replace(evidence, judged=judged, newly_said=new)), links


def _with_misses(turn: Turn, result: Audit, said: Review) -> Audit:
    return result.with_findings(said.findings(turn.language))
