"""Takes the terms of the piece, and each file's role, from the request and from later notes."""

from dataclasses import replace

from agents import intents
from agents.editorial.document.markdown import plain
from agents.editorial.model.brief import Brief
from agents.editorial.model.research import Scope
from agents.llm.jobs.router.brief import BRIEF, BriefInput, GivenFile, Understanding
from agents.stages.turn import Change, Turn
from agents.state import Phase


async def understand(turn: Turn, brief: Brief) -> Understanding:
    """What the waiting notes change or, for a piece that has not begun, what was asked for."""
    scope, notes = turn.state.scope, turn.piece.numbered_notes
    if not notes or turn.piece.phase is not Phase.NEW:
        return await turn.steps.ask(BRIEF, await _brief_input(turn, brief, scope))
    # The request has not been read yet, so these notes are as good as part of it.
    whole = brief.model_copy(
        update={"subject": "\n".join([brief.subject, *(it.text for it in notes.values())])}
    )
    first = turn.with_piece(replace(turn.piece, waiting=()))
    return await turn.steps.ask(BRIEF, await _brief_input(first, whole, scope))


def adopted(turn: Turn, understood: Understanding) -> Turn:
    """The turn with the new terms and roles in force."""
    brief = turn.brief.model_copy(update={"terms": understood.applied_to(turn.brief.terms)})
    addresses = list(turn.state.scope.given)
    roles = Scope(roles={addresses[each.file]: each.role for each in understood.roles})
    piece = replace(turn.piece, brief=brief, asked=False)
    return turn.with_scope(turn.state.scope | roles).with_piece(piece)


def question(turn: Turn, understood: Understanding) -> Change | None:
    """The one question about a request that is too unclear to plan, or None to go on."""
    piece, known = turn.piece, adopted(turn, understood)
    begun = piece.asked or piece.waiting or piece.phase is not Phase.NEW
    if begun or not understood.question or known.state.scope.sources:
        return None
    reply = turn.reply("answer", plain(understood.question))
    return known.change(reply, piece=replace(known.piece, asked=True))


def straight_to_draft(turn: Turn, researched: Change) -> Change:
    """Passes the research gate in the name of the person who asked for that."""
    turn = turn.after(researched)
    told = turn.tell("notice.straight", author=turn.request.author.label)
    approval = turn.request.meaning(intents.Approve(gate=turn.piece.gate))
    return researched.then(told).followed_by(approval)


async def _brief_input(turn: Turn, brief: Brief, scope: Scope) -> BriefInput:
    """No word of a file is in it, since this job's answer can pass a gate."""
    pages, notes = await turn.pages(scope.given.values()), turn.piece.numbered_notes
    files = (
        GivenFile(name=page.source.address, characters=len(page.text), role=scope.role_of(address))
        for address, page in zip(scope.given, pages, strict=True)
    )
    return BriefInput(
        request=brief.subject,
        background=brief.background,
        files=dict(enumerate(files)),
        terms=brief.terms.model_copy(update={"about": ""}),
        earlier=turn.state.recent if notes else (),
        notes=notes,
    )
