"""The whole editorial process: what each intent does in each phase."""

from agents.desk import Phase
from agents.stages import gates, replies, setbacks
from agents.stages.research import research, retry_topics, take_brief
from agents.stages.router import remember, route
from agents.stages.turn import Turn
from agents.stages.write import revise, write


async def take_turn(turn: Turn) -> None:
    await act_on_request(turn)
    remember(turn)
    turn.request_done = True
    # Notes that arrive together share one round.
    if turn.desk.notes and not turn.desk.paused and not turn.request.more_waiting:
        await (revise(turn) if turn.desk.draft else research(turn))


async def act_on_request(turn: Turn) -> None:
    routing = await route(turn)
    match turn.desk.phase, routing.intent:
        case Phase.NEW, "revise" if turn.desk.brief:
            await gates.take_note(turn)
        case Phase.NEW, "topic" | "revise" | "question":
            take_brief(turn)
            await research(turn)

        case Phase.RESEARCHED, "approve":
            if await gates.approval_counts(turn):
                await write(turn)
        case Phase.DRAFTED, "approve":
            if await gates.approval_counts(turn):
                await gates.sign_off(turn)
        case _, "approve":
            gates.refuse_as_late(turn)

        case (_, "revise") | (Phase.RESEARCHED, "topic"):
            await gates.take_note(turn)
        case _, "topic":
            turn.tell("notice.one_piece")

        case _, "question":
            await replies.answer(turn)
        case Phase.NEW, "show":
            turn.tell("notice.nothing_yet")
        case _, "show":
            await replies.show(turn, routing)
        case _, "help":
            turn.tell("notice.help")

        case _, "retry" if retry := setbacks.claim_retry(turn):
            if await setbacks.take_up(turn, retry):
                await act_on_request(turn)
        case Phase.RESEARCHED, "retry" if await setbacks.topics_failed(turn):
            await retry_topics(turn)
        case _, "retry":
            turn.tell("notice.nothing_to_retry", privately=True)
        case _, "stop":
            await setbacks.stop(turn)
