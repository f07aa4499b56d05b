"""The flow as an ADK workflow: one invocation is one turn, stored in one event."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

from google.adk import Context, Event, Workflow
from google.adk.events import EventActions
from google.adk.workflow import FunctionNode
from google.genai import types

from agents import flow
from agents.concurrency import cancel, heed_cancellation
from agents.contract import Controls, Outcome, Person, Request, Standing
from agents.errors import Setback, SetupError
from agents.runtime import nodes
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.services import Services
from agents.stages import setbacks
from agents.stages.router import learn_language
from agents.stages.turn import Turn
from agents.state import STORED_FORMAT, ThreadState

log = logging.getLogger(__name__)

controls: ContextVar[Controls] = ContextVar("controls")
"""Set by the front end around an invocation, since ADK carries only what can be stored."""


def build_workflow(services: Callable[[], Services]) -> Workflow:
    async def desk(ctx: Context) -> Event:
        try:
            return await _take_turn(ctx, services())
        finally:
            # Once the caller has left, ADK would wait for ever to hand over one more event.
            heed_cancellation()

    return Workflow(
        name="copydesk", edges=[("START", FunctionNode(func=desk, rerun_on_resume=True))]
    )


async def _take_turn(ctx: Context, services: Services) -> Event:
    artifacts = ctx.get_invocation_context().artifact_service
    assert artifacts, "Copydesk needs a runner with an artifact service"
    shelf = ThreadArtifacts(artifacts, ctx.session.app_name, ctx.session.user_id, ctx.session.id)
    before = read_desk(ctx.session.state)
    request = _read_request(ctx, before)
    if request.id == before.last_request:
        place = before.last_outcome
        return _event(await shelf.get(Outcome, place) if place else Outcome(), {})

    line = controls.get(None) or Controls()
    turn = Turn(request.id, request, before, services, shelf, line)
    nodes.parent.set(ctx)
    await _run_to_rest(turn)
    outcome = _outcome(turn)
    place = await shelf.put(outcome) if outcome != Outcome() else None
    turn.update(last_request=request.id, last_outcome=place)
    return _event(outcome, {**turn.state, "desk": turn.desk.model_dump(mode="json")})


def read_desk(state: Mapping[str, Any]) -> ThreadState:
    stored = state.get("desk", {})
    if stored.get("stored_format", STORED_FORMAT) > STORED_FORMAT:
        raise SetupError("This thread was stored by a newer Copydesk. Upgrade this one to go on.")
    return ThreadState.model_validate(stored)


def _read_request(ctx: Context, desk: ThreadState) -> Request:
    parts = (ctx.user_content and ctx.user_content.parts) or []
    if parts and parts[0].part_metadata and "request" in parts[0].part_metadata:
        return Request.model_validate(parts[0].part_metadata["request"])
    # Plain text comes from ADK's own tools, where one person has seen all that was said.
    return Request(
        id=ctx.invocation_id,
        author=Person(id=ctx.session.user_id, name=ctx.session.user_id),
        text="".join(part.text or "" for part in parts),
        gate=desk.gate,
        addressed=True,
    )


async def _run_to_rest(turn: Turn) -> None:
    halt, started = turn.controls.halt, time.monotonic()
    learn_language(turn)
    work = asyncio.create_task(flow.take_turn(turn))
    try:
        if not halt.done():
            either: list[asyncio.Future[Any]] = [work, halt]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await cancel(work)
        await turn.steps.close()
    try:
        if work.cancelled():
            await setbacks.set_aside(turn, halt.result())
        else:
            work.result()
    except Setback as failure:
        failure.log(log)
        await setbacks.set_aside(turn, failure)
    turn.finish()
    if turn.progress:
        turn.update(seconds=turn.desk.seconds + time.monotonic() - started)


def _outcome(turn: Turn) -> Outcome:
    desk = turn.desk
    if turn.intent == "chatter" and not turn.sections:
        return Outcome()
    title = desk.title or (desk.brief.subject[:200] if desk.brief else "")
    standing = Standing(
        title=title, phase=desk.phase.value, version=desk.version, language=desk.language
    )
    return Outcome(
        decisions=tuple(turn.decisions), sections=tuple(turn.sections), standing=standing
    )


def _event(outcome: Outcome, changes: dict[str, Any]) -> Event:
    text = "\n\n".join(section.as_text() for section in outcome.sections)
    return Event(
        content=types.ModelContent(text) if text else None,
        custom_metadata={"outcome": outcome.model_dump(mode="json")},
        actions=EventActions(state_delta=changes),
    )
