"""Who may sign off, vouch, publish or change the workspace's rules."""

from agents.contract import Person, may_sign_off
from agents.stages.turn import Change, Turn


def is_left_out(turn: Turn, person: Person) -> bool:
    """Whether there is a list of approvers, and this person is not on it."""
    return not may_sign_off(person, turn.sent.approvers, is_guest=False)


def is_unlisted_guest(turn: Turn) -> bool:
    request = turn.sent if turn.sent.author.id == turn.request.author.id else turn.request
    return request.by_guest and not may_sign_off(request.author, turn.sent.approvers, is_guest=True)


def unless_may_sign(turn: Turn, *, to_non_approver: str, to_guest: str) -> Change | None:
    """A private refusal, in one of these messages, or None if the sender may sign off."""
    sender, approvers = turn.sent.author, turn.sent.approvers
    if is_left_out(turn, sender):
        title = turn.text(to_non_approver)
        return turn.change(turn.reply("notice", title=title, people=approvers, private_to=sender))
    return turn.tell(to_guest, privately=True) if is_unlisted_guest(turn) else None


def by_timer(turn: Turn) -> bool:
    return turn.sent.by_timer or turn.request.by_timer


def in_person(turn: Turn) -> bool:
    """Whether the request's author is there: no timer or colleague's Retry has brought it."""
    return not by_timer(turn) and turn.sent.author.id == turn.request.author.id
