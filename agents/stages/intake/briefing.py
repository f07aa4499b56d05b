"""Takes the terms of the piece, and each file's role, from the request and from later notes."""

from dataclasses import replace

from agents.contract import Person, Request
from agents.editorial.document.display.escaping import plain
from agents.editorial.model.brief import Brief
from agents.editorial.model.research import Scope
from agents.llm.jobs.router.brief import BRIEF, BriefInput, GivenFile, Understanding
from agents.stages.approval import straight
from agents.stages.intake.voice_samples import with_emphasis
from agents.stages.routing.memory import by_people
from agents.stages.turn import Change, Turn
from agents.state import Phase


async def understand(turn: Turn, brief: Brief) -> Understanding:
    """What the waiting notes change or, for a piece that has not begun, what was asked for.

    The job is shown no word of any file, since its answer can pass the research gate.
    """
    scope, notes = turn.state.scope, turn.piece.numbered_notes
    pages = await turn.pages(scope.given.values())
    files = (
        GivenFile(name=page.source.address, characters=len(page.text), role=scope.role_of(address))
        for address, page in zip(scope.given, pages, strict=True)
    )
    given = BriefInput(
        request=brief.subject,
        background=brief.background,
        files=dict(enumerate(files)),
        terms=brief.terms.model_copy(update={"about": ""}),
        earlier=by_people(turn.state.recent) if notes else (),
        notes=notes,
        request_is_new=turn.piece.phase is Phase.NEW,
    )
    understood = await turn.steps.ask(BRIEF, given)
    for sample in (pages[it.file] for it in understood.roles if it.role == "voice_sample"):
        await with_emphasis(turn, sample)  # Now, while its file can be downloaded.
    roles = (it for it in understood.roles if it.role != "draft" or not pages[it.file].forwarded)
    if turn.piece.draft and (await turn.draft()).origin:  # As a source, it would back itself.
        roles = (it for it in roles if given.files[it.file].role != "draft")
    return understood.model_copy(update={"roles": tuple(roles)})


def adopted(turn: Turn, understood: Understanding) -> Turn:
    """The turn with the new terms and roles in force."""
    brief = turn.brief.model_copy(update={"terms": understood.applied_to(turn.brief.terms)})
    addresses = list(turn.state.scope.given)
    roles = Scope(roles={addresses[each.file]: each.role for each in understood.roles})
    piece = replace(turn.piece, brief=brief, asked=False)
    if understood.straight_to_draft and not piece.draft:
        piece = straight.noted(piece, _who_said_straight(turn, understood))
    return turn.with_scope(turn.state.scope | roles).with_piece(piece)


def hold_up(turn: Turn, understood: Understanding, *, some_unreadable: bool) -> Change | None:
    """Why a new piece cannot start, or None if it can: it has no source that it may use, or the
    request is too unclear to plan. That is asked about only once."""
    known = adopted(turn, understood)
    scope, waits = known.state.scope, known.with_piece(replace(known.piece, asked=True))
    if scope.sources or turn.piece.phase is not Phase.NEW:
        return None
    has_any = scope.given or turn.services.given_folders
    if scope.only_given and not has_any and not some_unreadable and not turn.piece.waiting:
        return waits.tell("bounds.nothing_given")
    if turn.piece.waiting:
        return None
    if some_unreadable and not scope.with_role("draft"):
        return waits.tell("source.none_readable")
    if understood.question and not turn.piece.asked:
        return waits.change(turn.reply("answer", plain(understood.question)))
    return None


def _who_said_straight(turn: Turn, understood: Understanding) -> Request:
    notes = dict(enumerate(each.request for each in turn.piece.waiting))
    if turn.piece.phase is not Phase.NEW and len(notes) == 1:
        return notes[0]
    if understood.straight_note in notes:
        return notes[understood.straight_note]
    if not notes:
        return turn.request
    # It was the piece's first request, of whose author only the name is kept.
    return Request(id=turn.request.id, author=Person(id="", name="".join(turn.brief.authors[:1])))
