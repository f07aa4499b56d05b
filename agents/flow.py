"""The whole editorial process: what each intent does in each phase."""

from agents.stages import gates, intake, replies, setbacks, versions
from agents.stages.fanout import fanout
from agents.stages.planning import plan_early
from agents.stages.research import research, retry_topics
from agents.stages.router import remember, route
from agents.stages.signoff import sign_off
from agents.stages.turn import Turn
from agents.stages.write import revise, write
from agents.state import Phase


async def take_turn(turn: Turn) -> None:
    plan_early(turn)
    await act_on_request(turn)
    remember(turn)
    turn.request_done = True
    # Notes that arrive together share one round.
    if turn.desk.notes and not turn.request.more_waiting:
        await do_round(turn)


async def do_round(turn: Turn) -> None:
    if turn.desk.draft:
        await revise(turn)
    elif (await turn.format()).research:
        await research(turn)
    else:
        await write(turn)


async def act_on_request(turn: Turn) -> None:
    routing = await route(turn)
    turn.intent = routing.intent
    if not await intake.take_sources(turn, routing):
        return
    if turn.desk.notes and routing.intent in ("restore", "fanout"):
        await do_round(turn)
    match turn.desk.phase, routing.intent:
        case Phase.NEW, "revise" | "source" if turn.desk.brief:
            await gates.take_note(turn)
        case Phase.NEW, "source":
            turn.tell("source.kept")
        case (Phase.NEW, "topic" | "revise") | (Phase.RESEARCHED, "topic"):
            await intake.take_brief(turn, routing)
            await do_round(turn)
        case _, "fanout":
            await fanout(turn)

        case Phase.RESEARCHED, "approve":
            if await gates.approval_counts(turn, routing):
                await write(turn)
        case Phase.DRAFTED, "approve":
            if await gates.approval_counts(turn, routing):
                await sign_off(turn)
        case _, "approve":
            gates.refuse_as_late(turn)

        case _, "revise" | "source":
            await gates.take_note(turn)
        case _, "edit":
            await versions.take_upload(turn)
            if routing.also_a_note:
                await gates.take_note(turn)
        case Phase.DRAFTED | Phase.APPROVED, "restore":
            await versions.restore(turn, routing)
        case _, "restore":
            turn.tell("notice.no_draft")
        case _, "topic":
            turn.tell("notice.one_piece")

        case Phase.NEW, "question" | "show":
            turn.tell("notice.nothing_yet")
        case _, "question":
            await replies.answer(turn)
        case _, "show":
            await replies.show(turn, routing)
        case _, "compare":
            await replies.compare(turn, routing)
        case _, "check":
            await replies.check(turn)
        case _, "help":
            turn.tell("notice.help")
        case _, "chatter" if turn.request.addressed:
            turn.tell("notice.nothing_to_do", privately=True)

        case _, "retry" if retries := await setbacks.retries_meant(turn):
            for retry in retries:
                if await setbacks.take_up(turn, retry):
                    await act_on_request(turn)
        case Phase.RESEARCHED, "retry" if await setbacks.topics_failed(turn):
            await retry_topics(turn)
        case _, "retry":
            turn.tell("notice.nothing_to_retry", privately=True)
        case _, "stop":
            await setbacks.stop(turn)
