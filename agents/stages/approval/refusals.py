"""An approval counts only for what its author was shown. If it does not, they are told why."""

from dataclasses import replace

from agents import intents
from agents.editorial.document.display.escaping import plain
from agents.render.research import summary_reply
from agents.render.text import bullets, notes_list, paragraphs
from agents.stages.approval import gates, rights
from agents.stages.retry import unapplied_notes
from agents.stages.turn import Change, Turn
from agents.stages.versioning import showing
from agents.state import MAIN, Phase


async def refusal_of(turn: Turn, approval: intents.Approve) -> Change | None:
    """The answer to an approval that does not count, or None if it does."""
    piece, signs = turn.piece, turn.piece.phase is Phase.DRAFTED
    if piece.phase in (Phase.NEW, Phase.APPROVED):
        return too_late(turn, approval.gate)
    barred = rights.unless_may_sign(
        turn, to_non_approver="title.approvers", to_guest="notice.guest"
    )
    if signs and barred:
        return barred
    if not signs and not (await turn.research()).can_be_written:
        return turn.tell("gate.nothing_found", privately=True)
    if not await gates.was_shown(turn):
        return await _show_again(turn)
    if approval.gate != piece.gate or (signs and approval.version not in (None, piece.version)):
        return too_late(turn, approval.gate)
    if rights.by_timer(turn) or (signs and not rights.in_person(turn)):
        return turn.tell("notice.approve_yourself", privately=True)
    if piece.unsettled:
        return turn.tell("clash.first_settle").then(turn.change(await showing.which_wording(turn)))
    if piece.waiting:
        return turn.tell("notice.notes_first", privately=True)
    return await _warn_of_unapplied_notes(turn)


def wrong_thread(turn: Turn) -> Change:
    """The answer to an approval or a note that was typed outside the thread of its piece."""
    links = bullets(f"[{plain(it.title)}]({it.url})" for it in turn.request.open_elsewhere)
    body = paragraphs(turn.text("notice.wrong_thread"), links)
    return turn.change(turn.reply("notice", body, private_to=turn.sent.author))


def too_late(turn: Turn, seen_gate: str | None) -> Change:
    """The private answer to someone who acted at a gate that is not the open one."""
    phase = turn.piece.phase
    if phase is Phase.NEW:
        key = "nothing_yet"
    elif phase is Phase.APPROVED:
        key = "already_approved"
    elif seen_gate is None:
        key = "too_early"
    elif phase is Phase.RESEARCHED:
        key = "research_replaced"
    else:
        key = "draft_written" if "research-" in seen_gate else "draft_replaced"
    return turn.tell(f"notice.{key}", privately=True, version=turn.piece.version)


async def _show_again(turn: Turn) -> Change:
    told = turn.tell("notice.not_shown")
    if turn.piece.draft:
        return told.then(await showing.present(turn, turn.piece, await turn.draft()))
    reply = summary_reply(turn.language, await turn.research())
    return told.then(await gates.ask(turn, turn.piece, reply))


async def _warn_of_unapplied_notes(turn: Turn) -> Change | None:
    """Asks once more if notes are parked that no approver has been told of."""
    parked, name = turn.state.parked, turn.piece_name
    untold = [it for it in parked if not (it.warned if name == MAIN else name in it.warned_at)]
    if not (notes := await unapplied_notes(turn, untold)):
        return None
    told = (
        replace(it, warned=True) if name == MAIN else replace(it, warned_at=(*it.warned_at, name))
        for it in parked
    )
    warned = replace(turn.state, parked=tuple(told))
    reply = turn.reply("notice", paragraphs(turn.text("notice.unapplied"), notes_list(notes)))
    return await gates.ask(turn.after(Change(warned)), turn.piece, reply)
