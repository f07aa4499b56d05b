"""Where people have said that a thread may look. It is read before any query leaves."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace

from agents import intents
from agents.concurrency import together
from agents.contract import Reply, Request
from agents.editorial.model.notes import Ruling
from agents.editorial.model.research import Bounds
from agents.errors import Setback, StepError
from agents.llm.jobs.router.bounds import BOUNDS, BoundsInput, Wish
from agents.stages import retry
from agents.stages.routing.memory import REMARK_CHARACTERS
from agents.stages.turn import Change, Turn
from agents.state import ThreadState

_DISCUSSION_CHARACTERS = 20_000
_NEEDS_NO_BUDGET = (
    intents.Approve
    | intents.ShowResearch
    | intents.ShowDraft
    | intents.Export
    | intents.Publish
    | intents.PublishResult
    | intents.Compare
    | intents.Restore
    | intents.Help
    | intents.Retry
    | intents.Stop
    | intents.Unread
    | intents.StopWatching
    | intents.WatchDue
    | intents.Chatter
)

# The usual wordings hold even if the model misses them.
_USUAL_WORDINGS: dict[Bounds, str] = {
    "only_given": r"\b(use only|only use) (these|this|those)( (links?|files?|sources?|pages?))?\b"
    r"(?! (?!http)\w)|(これ|これら|この資料|添付)(の資料)?(だけ|のみ)を?使",
    "no_web": r"(^|[.,;:!?] )(please )?(don.t|do not) search( the web)?\b(?! \w)"
    r"|\bthis is confidential\b(?! \w)|検索(しないで|は不要)|(社外秘|機密)です(?!か)",
}


async def wish_in(turn: Turn, request: Request) -> Wish:
    if request.commenter or not (request.text.strip() or request.discussion):
        return Wish(look="unsaid")
    given = BoundsInput(
        discussion=_discussion_in(turn, request),
        earlier_subject=turn.piece.brief.title[:REMARK_CHARACTERS] if turn.piece.brief else "",
        message=request.text,
    )
    wish = await turn.steps.ask(BOUNDS, given, known_by=(request.id, request.text))
    if wish.look == "unsaid" and (bounds := _usual_limit(request)):
        return wish.model_copy(update={"look": bounds})
    if wish.look == "anywhere" and request.by_guest and request.discussion and request.text:
        # A guest's mention cannot lift a limit that was set in the discussion before it.
        earlier = await wish_in(turn, request.model_copy(update={"text": ""}))
        return wish if earlier.look == "unsaid" else wish.model_copy(update={"look": earlier.look})
    return wish


async def heeded(turn: Turn) -> Turn:
    """The turn under the latest limit on searching. A parked request can set one, not lift it."""
    parked = [it for each in turn.state.parked for it in (await retry.behind(turn, each)).requests]
    active = [*(note.request for note in turn.piece.waiting), turn.request]
    since = turn.state.bounds_set_at
    requests = [it for it in (*parked, *active) if not since or it.sent_at >= since]
    requests.sort(key=lambda request: request.sent_at)

    async def read(request: Request) -> Wish:
        try:
            return await wish_in(turn, request)
        except StepError as failure:
            # A message that the model will never read must not hold up all later ones.
            if request in active or failure.reason != "blocked":
                raise
            return Wish(look=_usual_limit(request) or "unsaid")

    state = turn.state
    for request, wish in zip(requests, await together(map(read, requests)), strict=True):
        if wish.look == "unsaid" or (wish.look == "anywhere" and request not in active):
            continue
        state = _within(state, wish.look, request)
    return replace(turn, state=state)


async def keeping_wish(turn: Turn, act: Callable[[Turn], Awaitable[Change]]) -> Change:
    """The change that `act` makes, plus any limit on searching that the request sets or lifts."""
    request = turn.request
    is_chatter = isinstance(request.intent, intents.Chatter)
    must_work = isinstance(request.intent, _NEEDS_NO_BUDGET)
    asks_model = not must_work or request.discussion or (is_chatter and request.addressed)
    if asks_model:
        turn.steps.start_early(wish_in(turn, request))
    change = await act(turn)
    done = turn.after(change)
    pending = (*change.next_requests, *(note.request for note in done.piece.waiting))
    if any(each.id == request.id for each in pending):
        return change  # The work that follows reads the wish, and says what came of it.
    try:
        bound = await heeded(done) if asks_model else _overheard(done)
        refused = asks_model and await _was_refused(bound, request)
    except Setback:
        if not must_work:
            raise
        bound, refused = _overheard(done), False
    told = [done.reply("notice", done.text("bounds.not_theirs"))] if refused else []
    told += notices(done, bound)
    # "I found nothing to do in that" would be untrue.
    effects = () if told and is_chatter else change.effects
    return replace(change, state=bound.state, effects=(*told, *effects))


def notices(before: Turn, after: Turn) -> list[Reply]:
    """The notice that the bounds have changed, for when no research post will say so."""
    bounds = after.state.scope.bounds
    changed = bounds != before.state.scope.bounds
    return [after.reply("notice", after.text(f"bounds.{bounds}"))] if changed else []


async def with_wishes_applied(turn: Turn, rulings: Iterable[Ruling]) -> list[Ruling]:
    """The rulings, where a note that only said where to look counts as applied."""
    requests = {note.request.id: note.request for note in turn.piece.waiting}

    async def ruled(ruling: Ruling) -> Ruling:
        request = requests[ruling.note.id]
        if await _was_refused(turn, request):
            partly = ruling.applied and not (await wish_in(turn, request)).nothing_else
            why = turn.text("bounds.not_theirs")
            return Ruling(note=ruling.note, applied=False, partly=partly, why=why)
        if ruling.applied:
            return ruling
        wish = await wish_in(turn, request)
        only_that = wish.look != "unsaid" and wish.nothing_else
        return Ruling(note=ruling.note, applied=True, why="") if only_that else ruling

    return await together(map(ruled, rulings))


def _overheard(turn: Turn) -> Turn:
    """The turn under a limit in a usual wording, which takes no model to read. It lifts none."""
    bounds = _usual_limit(turn.request)
    return replace(turn, state=_within(turn.state, bounds, turn.request)) if bounds else turn


def _usual_limit(request: Request) -> Bounds | None:
    said = (
        it for it, words in _USUAL_WORDINGS.items() if re.search(words, request.text, re.I | re.M)
    )
    return next(said, None)


def _within(state: ThreadState, bounds: Bounds, request: Request) -> ThreadState:
    """The state under the bounds that a request asks for, as far as its author may set them."""
    guest = request.author.id if request.by_guest else None
    is_theirs = state.scope.bounds == "anywhere" or state.bounds_guest == guest
    if bounds == "anywhere" and guest and not is_theirs:
        return state
    # "Don't search the web" after "use only these" does not open the library.
    stricter = bounds == "no_web" and state.scope.only_given
    return replace(
        state,
        scope=state.scope if stricter else state.scope.within(bounds),
        bounds_set_at=request.sent_at,
        # A limit in the discussion before a mention may be anyone's.
        bounds_guest=guest if is_theirs and not request.discussion else None,
    )


async def _was_refused(turn: Turn, request: Request) -> bool:
    """Whether a guest has asked to lift a limit that the turn is still under."""
    is_limited = request.by_guest and turn.state.scope.bounds != "anywhere"
    return is_limited and (await wish_in(turn, request)).look == "anywhere"


def _discussion_in(turn: Turn, request: Request) -> tuple[str, ...]:
    """What was said before the mention or, if that is long, how it began and ended."""
    said = tuple(remark.text for remark in request.discussion)
    # A character can take three bytes.
    half = min(_DISCUSSION_CHARACTERS, turn.services.settings.source_room // 3) // 2
    whole = "\n".join(said)
    return said if len(whole) <= 2 * half else (whole[:half], whole[-half:])
