"""A round of notes on a draft: code makes exact replacements, and the writer does the rest."""

import asyncio
from dataclasses import replace

from agents.concurrency import both
from agents.contract import Remark, Reply
from agents.editorial.document.front_matter.details import with_details
from agents.editorial.model.draft import Draft
from agents.editorial.model.notes import Ruling
from agents.editorial.model.research import Research
from agents.llm.jobs.parts import Part
from agents.llm.jobs.router.locate import LOCATE, LocateInput, Reach
from agents.llm.jobs.writer.amend import Amendment, Why
from agents.render.research import unsent_text
from agents.runtime.nodes import stage
from agents.stages import notes
from agents.stages.drafting.abridging import narrowed, only
from agents.stages.drafting.proposal import Proposal
from agents.stages.drafting.review import audit_again
from agents.stages.drafting.revision import revision_of
from agents.stages.drafting.rounds import Round
from agents.stages.intake import bounds
from agents.stages.turn import Change, Turn
from agents.stages.versioning import versions
from agents.stages.versioning.details import DetailWishes, with_chosen


@stage
async def revise(turn: Turn) -> Change:
    earlier, draft = await turn.research(), await turn.draft()
    research, before, reasons, reached = earlier, turn, list[Why](), list[Reach]()
    versions.begin_progress(turn)
    round_ = Round.begin(draft, turn.piece.notes, turn.language)
    round_ = replace(round_, attached=tuple(turn.state.scope.images))
    if round_.for_the_writer:
        said = (Remark(author=note.author, text=note.text) for note in round_.for_the_writer)
        whole = LocateInput(
            sections=Part.all_of(round_.text, draft.grain),
            review_points=draft.open_points,
            earlier=turn.state.recent,
            notes=dict(enumerate(said)),
            details=draft.details,
        )
        asked = await narrowed(turn, whole)
        # The writer's own word on which sections a note concerns would prove nothing.
        reaches, (revision, research, informed) = await both(
            turn.steps.ask(LOCATE, asked),
            revision_of(turn, draft, earlier, asked, round_.own_words),
        )
        read = {part.section for part in asked.sections}
        if any(part.section in reaches.sections - read for part in whole.sections):
            # The skim has missed a section, and the writer can mend only what it has read.
            asked = only(whole, read | reaches.sections)
            revision, research, informed = await revision_of(
                turn, draft, earlier, asked, round_.own_words
            )
        round_ = await asyncio.to_thread(round_.edited, revision, reaches)
        overwritten = any(note.id not in turn.state.asked_about for note in round_.overwritten)
        if len(turn.piece.notes) > 1 and (revision.conflict or overwritten):
            turn.progress.mark(0, "done")
            return await notes.ask_which(turn, revision.conflict)
        turn, reached = informed, list(reaches.notes)
        if isinstance(revision, Amendment):
            if round_.text == draft.text and set(research.unsent) - set(earlier.unsent):
                return await notes.ask_to_search(turn, research)
            reasons = [it for it in revision.reasons if it.section in round_.accepted]

    wishes = DetailWishes.read(turn, draft, round_.for_the_writer, reached)
    points_asked = any(reach.asks_for_points for reach in reached)
    points = tuple(point.fix for point in draft.review.points if points_asked)
    proposal = Proposal(
        with_details(round_.text, wishes.values) if draft.origin else round_.text,
        research,
        draft,
        round_.own_words,
        by_people=all(reach.sets_only_details for reach in reached),
        points_asked=points,
        reasons=tuple(reasons),
        only_wording=bool(reached) and all(reach.only_wording for reach in reached),
    )
    final = await versions.reviewed(turn, proposal)
    final = versions.with_images(turn, with_chosen(final, wishes.values))
    told = turn.change(*bounds.notices(before, turn), *_unsent(turn, earlier, research))
    ruled = (wishes.ruled(turn, it, final.details) for it in round_.rulings(final.text))
    rulings = await bounds.with_wishes_applied(turn, ruled)
    rulings = [_with_its_images(turn, it, draft, final) for it in rulings]
    if not final.reads_as(draft):
        return told.then(await versions.add_version(turn, final, rulings))
    if research == earlier and turn.brief.terms.length == draft.terms.length:
        return told.then(await versions.let_stand(turn, rulings))
    if research != earlier:
        turn = turn.with_piece(replace(turn.piece, research=await turn.artifacts.put(research)))
    audit = await audit_again(turn, draft.model_copy(update={"terms": turn.brief.terms}))
    return told.then(await versions.let_stand(turn, rulings, audit))


def _with_its_images(turn: Turn, ruling: Ruling, before: Draft, final: Draft) -> Ruling:
    """The ruling, given whether the images that came with the note are in the new version."""
    notes = (it for it in turn.piece.waiting if it.request.id == ruling.note.id)
    names = [name for note in notes for name in note.sources.images]
    if unplaced := [name for name in names if name not in final.images]:
        why = f"{ruling.why} {turn.text('details.unplaced', names=', '.join(unplaced))}".strip()
        return Ruling(
            note=ruling.note, applied=False, partly=ruling.applied or ruling.partly, why=why
        )
    # The text may have referred to them already, so that the writer had nothing to do.
    if not ruling.applied and set(names) - set(before.images):
        if ruling.note.text == turn.text("details.place_these"):
            return Ruling(note=ruling.note, applied=True)
        return ruling.model_copy(update={"partly": True})
    return ruling


def _unsent(turn: Turn, before: Research, after: Research) -> list[Reply]:
    """A notice of the web searches that this round would have made, but for their wording."""
    queries = [query for query in after.unsent if query not in before.unsent]
    text = unsent_text(turn.language, "research.unsent_for_draft", queries)
    return [turn.reply("notice", text)] if text else []
