"""What people decide at a gate: approvals, notes, and the sign-off."""

from agents.contract import Action
from agents.desk import Phase
from agents.editorial.markdown import plain
from agents.editorial.research import Note
from agents.stages import pages
from agents.stages.router import remark
from agents.stages.turn import Turn


async def approval_counts(turn: Turn) -> bool:
    """An approval is for the gate that the person had before them. If not, they are told why."""
    desk = turn.desk
    if turn.request.gate != desk.gate or not desk.gate:
        refuse_as_late(turn)
    elif desk.notes and not desk.paused:
        turn.tell("notice.notes_first", privately=True)
    elif desk.phase is Phase.RESEARCHED and not (await turn.research()).has_facts:
        turn.tell("gate.nothing_found", privately=True)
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
    said = remark(request)
    if not (text := said.text.strip()):
        if request.gate != desk.gate:
            return refuse_as_late(turn)
        if not desk.draft or not (await turn.draft()).review.points:
            return turn.tell("notice.say_what", privately=True)
        text = turn.text("review.apply_points")
    note = Note(id=request.id, author=said.author, text=text)
    turn.update(notes=tuple(dict.fromkeys((*desk.notes, note))), paused=False)
    return turn.decide(desk.gate, Action.REVISE)


async def sign_off(turn: Turn) -> None:
    draft, research = await turn.draft(), await turn.research()
    unapplied = [turn.text("signoff.unapplied", note=plain(note.text)) for note in turn.desk.notes]
    turn.update(phase=Phase.APPROVED, gate=None, notes=(), paused=False)
    turn.post(
        "signoff",
        title=turn.text("title.signoff", version=draft.number),
        person=turn.request.author,
        body="\n\n".join([turn.text("signoff.attached"), *unapplied]),
        file=pages.markdown_file(turn, draft, research),
    )
