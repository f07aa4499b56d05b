"""The way into the flow for a front end."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from google.adk import Runner
from google.adk.agents import RunConfig
from google.adk.apps import App
from google.adk.artifacts import BaseArtifactService
from google.adk.plugins import BasePlugin
from google.adk.sessions import BaseSessionService
from google.adk.sessions.base_session_service import GetSessionConfig
from google.genai import types

from agents.contract import Action, Controls, Outcome, Request
from agents.errors import Setback
from agents.llm.slots import Caller
from agents.runtime import workflow
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.budget import Meter
from agents.runtime.services import Services
from agents.settings import FlowSettings
from agents.stages.router import route
from agents.stages.turn import Turn
from agents.stages.write import write_ahead

APP = "copydesk"
USER = "team"
"""A thread belongs to everyone in it, so all sessions share one ADK user."""

_STATE_ONLY = GetSessionConfig(num_recent_events=0)


class FlowRunner:
    def __init__(
        self, services: Services, sessions: BaseSessionService, artifacts: BaseArtifactService
    ) -> None:
        self._services = services
        self._sessions = sessions
        self._artifacts = artifacts
        root = workflow.build_workflow(lambda: services)
        self._runner = Runner(
            app=App(name=APP, root_agent=root, plugins=list(services.plugins)),
            session_service=sessions,
            artifact_service=artifacts,
            auto_create_session=True,
        )

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        settings: FlowSettings,
        sessions: BaseSessionService,
        artifacts: BaseArtifactService,
        sources: Sequence[Path] = (),
        meter: Meter | None = None,
        plugins: Sequence[BasePlugin] = (),
    ) -> AsyncIterator["FlowRunner"]:
        services = Services(settings, sources, meter, plugins)
        try:
            yield cls(services, sessions, artifacts)
        finally:
            await services.close()

    async def take_turn(self, thread: str, request: Request, controls: Controls) -> Outcome:
        """Asked again for the thread's latest request, it repeats the outcome and does no work."""
        part = types.Part(
            text=request.text or request.action or "",
            part_metadata={"request": request.model_dump(mode="json")},
        )
        outcome = Outcome()
        token = workflow.controls.set(controls)
        try:
            async for event in self._runner.run_async(
                user_id=USER,
                session_id=thread,
                new_message=types.Content(role="user", parts=[part]),
                run_config=RunConfig(get_session_config=_STATE_ONLY),
            ):
                if event.custom_metadata and "outcome" in event.custom_metadata:
                    outcome = Outcome.model_validate(event.custom_metadata["outcome"])
        finally:
            workflow.controls.reset(token)
        return outcome

    async def overhear(self, thread: str, request: Request) -> Action | None:
        """Whether a message that waits behind a running turn says stop, or is a note."""
        turn = await self._aside(thread, request)
        try:
            routing = await route(turn)
        except Setback:
            return None
        finally:
            await turn.steps.close()
        return {"stop": Action.STOP, "revise": Action.REVISE}.get(routing.intent)

    def write_ahead(self, thread: str, request: Request, outcome: Outcome) -> None:
        """If the outcome opens the research gate, starts on the draft, and posts nothing."""
        services, caller = self._services, Caller(patient=True)
        at_gate = any(
            each.gate and Action.APPROVE in each.gate.actions for each in outcome.sections
        )
        researched = outcome.standing and outcome.standing.phase == "researched"

        async def work() -> None:
            turn = await self._aside(thread, request)
            turn.steps.caller = caller
            try:
                await write_ahead(turn)
            finally:
                await turn.steps.close()

        wanted = services.settings.copydesk_write_ahead and at_gate and researched
        if wanted and not self.writing_ahead(thread):
            services.ahead.start(thread, work(), hurry=lambda: services.models.slots.hurry(caller))

    def writing_ahead(self, thread: str) -> asyncio.Task[None] | None:
        """While this runs, the thread's turns should be taken in this process."""
        return self._services.ahead.running(thread)

    async def stop_writing_ahead(self, thread: str) -> None:
        await self._services.ahead.drop(thread)

    async def _aside(self, thread: str, request: Request) -> Turn:
        """A turn that is never stored or shown. Only its finished steps are kept."""
        session = await self._sessions.get_session(
            app_name=APP, user_id=USER, session_id=thread, config=_STATE_ONLY
        )
        desk = workflow.read_desk(session.state if session else {})
        shelf = ThreadArtifacts(self._artifacts, APP, USER, thread)
        return Turn(request.id, request, desk, self._services, shelf, Controls())
