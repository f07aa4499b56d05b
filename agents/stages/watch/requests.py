"""Starting and stopping a watch, its timer, and the correction that it offers."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from agents import intents
from agents.contract import Action, Request, SetTimer
from agents.editorial.model.watch import Watch
from agents.stages.approval import gates
from agents.stages.turn import Change, Turn
from agents.stages.watch import checking
from agents.stages.watch.claims import claims_of

MOST_DAYS = 366


async def attend(
    turn: Turn, intent: intents.Watch | intents.StopWatching | intents.WatchDue | intents.Correct
) -> Change:
    match intent:
        case intents.Watch():
            return await _start(turn, intent)
        case intents.StopWatching():
            return _stop(turn)
        case intents.WatchDue():
            return await _on_timer(turn, intent)
        case intents.Correct():
            return await _correct(turn, intent.gate)


async def _start(turn: Turn, wanted: intents.Watch) -> Change:
    if not turn.piece.signed:
        return turn.tell("watch.sign_first")
    if not turn.controls.keeps_timers:
        return turn.tell("watch.no_timers")
    claims = await claims_of(turn, await turn.draft(turn.piece.signed))
    if not (sources := {each.address for each in claims.watched}):
        return turn.tell("watch.nothing")
    days, known = min(max(wanted.days, 1), MOST_DAYS), turn.state.watch or Watch(id="", days=0)
    watch = known.model_copy(update={"id": turn.request.id, "days": days})
    watching = turn.after(timed := _with_timer(turn, watch))
    told = watching.tell("watch.started", sources=len(sources), days=days)
    if claims.unwatched:
        told = told.then(watching.tell("watch.not_all", count=claims.unwatched))
    return timed.then(told)


def _stop(turn: Turn) -> Change:
    if not turn.state.watch:
        return turn.tell("watch.not_watching", privately=True)
    return turn.after(Change(replace(turn.state, watch=None))).tell("watch.stopped")


async def _on_timer(turn: Turn, due: intents.WatchDue) -> Change:
    """Sets the next timer, then checks. These are two changes, so no failure ends the watch."""
    if not (watch := turn.state.watch) or watch.id != due.watch:
        return turn.change()
    if due.next_is_set:
        return await checking.check(turn, watch)
    again = turn.request.meaning(due.model_copy(update={"next_is_set": True}))
    return _with_timer(turn, watch).followed_by(again)


def is_yes_to_offer(turn: Turn, approval: intents.Approve) -> bool:
    offer = turn.state.watch and turn.state.watch.offer
    return bool(offer and not turn.piece.companion and gates.is_yes_to(turn, approval, offer.gate))


async def _correct(turn: Turn, gate: str | None) -> Change:
    """Takes the changed pages in as sources, and gives the writer a note on the claims."""
    watch = turn.state.watch
    if not (watch and (offer := watch.offer)) or gate not in (None, offer.gate):
        return turn.tell("watch.no_offer", privately=True)
    turn, draft = await checking.with_pages(turn, await turn.draft(), offer.pages)
    turn = turn.with_piece(replace(turn.piece, draft=await turn.artifacts.put(draft)))
    state = replace(turn.state, watch=watch.model_copy(update={"offer": None}))
    used = turn.close_gate(offer.gate, Action.CORRECT)
    note = {
        "text": turn.text("watch.note", claims=" ".join(offer.claims)),
        # As the member's own words, the old claims would back themselves.
        "commenter": turn.text("watch.by", author=turn.request.author.label),
        "intent": intents.Revise(),
        "seen_gate": None,
    }
    return Change(state, (used,)).followed_by(turn.request.model_copy(update=note))


def _with_timer(turn: Turn, watch: Watch) -> Change:
    """Sets the next check's timer. It counts from now, so no burst of checks follows an outage."""
    watch = watch.model_copy(update={"checks": watch.checks + 1})
    request = Request(
        id=f"watch-{watch.id}-{watch.checks}",
        author=turn.request.author,
        by_timer=True,
        intent=intents.WatchDue(watch=watch.id),
        sent_at=datetime.now(UTC) + timedelta(days=watch.days),
    )
    return Change(replace(turn.state, watch=watch), (SetTimer(request=request),))
