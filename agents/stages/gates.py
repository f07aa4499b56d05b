"""What people decide at a gate: approvals, notes, and the sign-off."""

from agents.contract import Action, Gate
from agents.editorial.model.notes import Note
from agents.llm.jobs import Routing
from agents.stages import pages
from agents.stages.router import note_from
from agents.stages.setbacks import take_back_notes, unapplied_notes
from agents.stages.turn import Turn
from agents.state import Phase


def open_gate(turn: Turn) -> Gate:
    """Asks the question of the phase that the thread is in. Any earlier gate no longer counts."""
    if turn.desk.phase is Phase.RESEARCHED:
        name, question = "research", turn.text("gate.research")
    else:
        name, question = f"v{turn.desk.version}", turn.text("gate.draft", version=turn.desk.version)
    return turn.open_gate(name, question, Action.APPROVE, Action.REVISE)


async def approval_counts(turn: Turn, routing: Routing) -> bool:
    """An approval is for the gate that the person had before them. If not, they are told why."""
    desk, signs = turn.desk, turn.desk.phase is Phase.DRAFTED
    unheard_of = tuple(retry for retry in desk.retries if retry not in desk.retries_mentioned)
    approvers = turn.request.approvers
    if signs and approvers and all(each.id != turn.sender.id for each in approvers):
        turn.post(
            "notice", title=turn.text("title.approvers"), people=approvers, private_to=turn.sender
        )
    elif turn.request.gate != desk.gate or (signs and routing.version not in (None, desk.version)):
        refuse_as_late(turn)
    elif signs and turn.sender != turn.request.author:
        turn.tell("notice.approve_yourself", privately=True)
    elif desk.notes:
        turn.tell("notice.notes_first", privately=True)
    elif not signs and not (await turn.research()).has_facts:
        turn.tell("gate.nothing_found", privately=True)
    elif notes := await unapplied_notes(turn, unheard_of):
        turn.update(retries_mentioned=desk.retries)
        body = f"{turn.text('notice.unapplied')}\n\n{pages.notes_text(notes)}"
        turn.post("notice", body=body, gate=open_gate(turn))
    else:
        turn.decide(desk.gate, Action.APPROVE)
        return True
    return False


def refuse_as_late(turn: Turn) -> None:
    desk, seen = turn.desk, turn.request.gate
    if desk.phase is Phase.NEW:
        key = "notice.nothing_yet"
    elif desk.phase is Phase.APPROVED:
        key = "notice.already_approved"
    elif seen is None:
        key = "notice.too_early"
    elif desk.phase is Phase.RESEARCHED:
        key = "notice.research_replaced"
    else:
        key = "notice.draft_written" if seen.startswith("research") else "notice.draft_replaced"
    turn.tell(key, privately=True, version=desk.version)


async def take_note(turn: Turn) -> None:
    """A note is kept whichever gate it was written at, and applied to what is newest."""
    request, desk = turn.request, turn.desk
    note = note_from(request)
    if not note.text:
        if request.attachments:
            text = turn.text("source.use_these")
        elif request.gate != desk.gate:
            return refuse_as_late(turn)
        elif desk.draft and (await turn.draft()).open_points:
            text = turn.text("review.apply_points")
        else:
            return turn.tell("notice.say_what", privately=True)
        note = Note(id=note.id, author=note.author, text=text)
    await turn.services.ahead.drop(turn.thread)
    if desk.disputed:
        await take_back_notes(turn, desk.disputed)
    turn.update(notes=(*turn.desk.notes, note))
    return turn.decide(desk.gate, Action.REVISE)
