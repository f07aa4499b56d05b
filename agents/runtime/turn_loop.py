"""Takes a turn: routes each request, gives it to the flow, and parks what fails."""

from functools import partial

from agents import flow, intents
from agents.errors import Setback
from agents.stages import notes, retry, standing
from agents.stages.approval import refusals
from agents.stages.companions import addressing
from agents.stages.companions.labels import labelled
from agents.stages.intake import bounds, new_sources, text_limit
from agents.stages.research import plan
from agents.stages.routing import abilities, memory, router
from agents.stages.turn import Change, Turn

_AFTER_THE_NOTES = (
    intents.FanOut | intents.Restore | intents.MakeCompanions | intents.Check | intents.Publish
)


async def take_turn(turn: Turn) -> Turn:
    """Acts on the request, then on what it brings back from a Retry, then on the waiting notes.

    Each change is applied only once it has succeeded. A failure or a Stop parks all that is left.
    """
    todo, before = [turn.request], turn.state
    plan.plan_early(turn)
    try:
        while todo or notes.due(turn):
            if todo:
                todo[0] = await router.read(turn.about(todo[0]))
                turn = turn.about(todo[0])
                work = bounds.keeping_wish(turn, partial(text_limit.within_limit, _act))
                # No Stop can take a publication back, so none may hide it.
                is_done = isinstance(turn.request.intent, intents.PublishResult)
                acted = await (work if is_done else turn.unless_halted(work))
                change = memory.remember(turn, labelled(turn, acted))
            else:
                turn = turn.about(notes.due(turn)[-1])
                change = labelled(turn, await turn.unless_halted(flow.apply_notes(turn)))
            turn = turn.after(change)
            todo[:1] = change.next_requests
    except Setback as setback:
        parked = await retry.park(turn, setback, todo)
        turn = turn.after(labelled(turn, parked) if turn.about_one_piece else parked)
    return standing.after_work(turn, before)


async def _act(turn: Turn) -> Change:
    """The flow's change, unless the request is refused or other work has to come before it."""
    request = turn.request
    if refusal := new_sources.too_many_sources(turn) or addressing.no_such_piece(turn):
        return refusal
    if request.also_cannot:
        return abilities.decline_part(turn)
    if request.discussion_attachments:
        return await new_sources.take_discussion_attachments(turn)
    turn = await new_sources.with_discussion(turn)
    if isinstance(request.intent, _AFTER_THE_NOTES) and turn.piece.waiting:
        applied = await flow.apply_notes(turn.about(turn.piece.waiting[-1].request))
        return applied.followed_by(request)
    if isinstance(request.intent, intents.Approve | intents.Revise) and request.open_elsewhere:
        return refusals.wrong_thread(turn)
    return await flow.act(turn)
