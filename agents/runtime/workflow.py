"""The flow as an ADK workflow: one invocation is one turn, and its last event stores it."""

import time
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from google.adk import Context, Event, Workflow
from google.adk.events import EventActions
from google.adk.workflow import FunctionNode
from google.genai import types
from pydantic import TypeAdapter

from agents.concurrency import heed_cancellation
from agents.contract import Controls, Outcome, Person, Request
from agents.editorial.model.research import Research
from agents.runtime import nodes, turn_loop
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.migrations import state_from_format_1
from agents.runtime.services import Services
from agents.stages.outcome import outcome_of
from agents.stages.turn import Turn
from agents.state import MAIN, ThreadState

STATE_KEY = "desk"
_STATE = TypeAdapter(ThreadState)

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


async def read_state(session_state: Mapping[str, Any], artifacts: ThreadArtifacts) -> ThreadState:
    stored = session_state.get(STATE_KEY, {})
    if stored.get("stored_format") == 1:
        stored = await state_from_format_1(stored, artifacts)
    return _STATE.validate_python(stored)


async def last_outcome(state: ThreadState, artifacts: ThreadArtifacts) -> Outcome:
    return await artifacts.get(Outcome, state.last_outcome) if state.last_outcome else Outcome()


async def _take_turn(ctx: Context, services: Services) -> Event:
    service, session = ctx.get_invocation_context().artifact_service, ctx.session
    assert service, "Copydesk needs a runner with an artifact service"
    artifacts = ThreadArtifacts(service, session.app_name, session.user_id, session.id)
    before, started = await read_state(session.state, artifacts), time.monotonic()
    request = _read_request(ctx, before)
    if request.id == before.last_request:
        return _event(before, "", {})

    nodes.parent.set(ctx)
    async with Turn.open(request, before, services, artifacts, controls.get(Controls())) as turn:
        turn = await turn_loop.take_turn(turn)
    turn.progress.finish()
    outcome = outcome_of(turn, before)
    state = replace(
        turn.state,
        seconds=before.seconds + (time.monotonic() - started if turn.progress.latest else 0),
        last_request=request.id,
        last_outcome=await artifacts.put(outcome) if outcome.effects else None,
    )
    changed = state.fan_outs != before.fan_outs
    fan_outs = await _fan_out_keys(state, session.state, artifacts) if changed else {}
    return _event(state, "\n\n".join(reply.as_text() for reply in outcome.replies), fan_outs)


def _read_request(ctx: Context, state: ThreadState) -> Request:
    parts = (ctx.user_content and ctx.user_content.parts) or []
    if parts and parts[0].part_metadata and "request" in parts[0].part_metadata:
        return Request.model_validate(parts[0].part_metadata["request"])
    # Plain text comes from ADK's own tools, where one person has seen all that was said.
    return Request(
        id=ctx.invocation_id,
        author=Person(id=ctx.session.user_id, name=ctx.session.user_id),
        text="".join(part.text or "" for part in parts),
        seen_gate=state.gate_order[-1] if state.gate_order else state.pieces[MAIN].gate,
        addressed=True,
    )


async def _fan_out_keys(
    state: ThreadState, session_state: Mapping[str, Any], artifacts: ThreadArtifacts
) -> dict[str, Any]:
    """Each kept fan-out's tasks and results, as session keys for ADK's tools to show."""
    keys = dict.fromkeys(key for key in session_state if key.startswith(("task:", "result:")))
    for run, results in state.fan_outs.items():
        for number, found in enumerate((await artifacts.get(Research, results)).findings, 1):
            keys[f"task:{run}:worker_{number}"] = found.topic.model_dump(mode="json")
            keys[f"result:{run}:worker_{number}"] = found.model_dump(
                mode="json", include={"facts", "missing", "failure"}
            )
    return {key: value for key, value in keys.items() if value != session_state.get(key)}


def _event(state: ThreadState, said: str, other_keys: dict[str, Any]) -> Event:
    changes = {**other_keys, STATE_KEY: _STATE.dump_python(state, mode="json")}
    return Event(
        content=types.ModelContent(said) if said else None,
        actions=EventActions(state_delta=changes),
    )
