"""The way into the flow for a front end."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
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
from agents.editorial.model.edition import CitationStyle
from agents.errors import Setback
from agents.intents import Intent
from agents.runtime import workflow
from agents.runtime.ahead import WritingAhead, can_write_ahead
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.meter import Meter
from agents.runtime.services import Services
from agents.runtime.step_cache import SCRATCH
from agents.runtime.style_store import StyleStore, keep_style
from agents.settings import FlowSettings
from agents.stages.drafting.write import write_ahead
from agents.stages.routing import router
from agents.stages.turn import Turn
from agents.state import ThreadState

APP = "copydesk"
USER = "team"
"""A thread belongs to everyone in it, so all sessions share one ADK user."""

_STATE_ONLY = GetSessionConfig(num_recent_events=0)


class FlowRunner:
    def __init__(self, services: Services, runner: Runner) -> None:
        self.ahead = WritingAhead()
        """The drafts being written early. A thread that has one should stay in this process."""
        self._services = services
        self._runner = runner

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
        style: StyleStore | None = None,
        destinations: Mapping[str, CitationStyle] | None = None,
        data_dir: Path | None = None,
    ) -> AsyncIterator["FlowRunner"]:
        services = Services(settings, sources, meter, plugins, style, destinations, data_dir)
        app = App(
            name=APP, root_agent=workflow.build_workflow(lambda: services), plugins=[*plugins]
        )
        runner = Runner(
            app=app, session_service=sessions, artifact_service=artifacts, auto_create_session=True
        )
        opened = cls(services, runner)
        try:
            yield opened
        finally:
            await opened.ahead.close()
            await services.close()

    async def take_turn(self, thread: str, request: Request, controls: Controls) -> Outcome:
        """Runs a turn and returns its effects. A repeat of the latest request does no new work."""
        said = request.text or (request.intent.kind if request.intent else "")
        part = types.Part(text=said, part_metadata={"request": request.model_dump(mode="json")})
        changes: dict[str, object] = {}
        token = workflow.controls.set(controls)
        try:
            async for event in self._runner.run_async(
                user_id=USER,
                session_id=thread,
                new_message=types.Content(role="user", parts=[part]),
                run_config=RunConfig(get_session_config=_STATE_ONLY),
            ):
                changes |= event.actions.state_delta
        finally:
            workflow.controls.reset(token)
        state = await workflow.read_state(changes, self._artifacts(thread))
        await self.ahead.end_if_outdated(thread, state)
        outcome = await workflow.last_outcome(state, self._artifacts(thread))
        await keep_style(self._services.style, outcome)
        if not (state.parked or _offers(outcome, Action.RETRY)):
            await self._artifacts(thread).delete_folder(SCRATCH)
        return outcome

    async def read_early(
        self, thread: str, request: Request, behind: Sequence[Request] = ()
    ) -> Intent | None:
        """What a waiting message means, or None if the router failed. Its turn finds this reading.

        `behind` are the requests that it waits behind.
        """
        async with self._turn_aside(thread, request, await self._state(thread)) as turn:
            with suppress(Setback):
                return (await router.read(turn, behind)).intent
        return None

    async def write_ahead(self, thread: str, request: Request, outcome: Outcome) -> None:
        """If the outcome opens the research gate, starts on the draft, and posts nothing."""

        async def work() -> None:
            async with self._turn_aside(thread, request, state) as turn:
                turn.steps.caller.patient = True
                await write_ahead(turn)

        if self._services.settings.copydesk_write_ahead and _offers(outcome, Action.APPROVE):
            state = await self._state(thread)
            if can_write_ahead(state) and not self.ahead.running(thread):
                self.ahead.start(thread, state, work())

    def _turn_aside(
        self, thread: str, request: Request, state: ThreadState
    ) -> AbstractAsyncContextManager[Turn]:
        """A turn that is never stored or shown. Only its finished steps are kept."""
        return Turn.open(request, state, self._services, self._artifacts(thread), Controls())

    async def _state(self, thread: str) -> ThreadState:
        session = await self._runner.session_service.get_session(
            app_name=APP, user_id=USER, session_id=thread, config=_STATE_ONLY
        )
        return await workflow.read_state(session.state if session else {}, self._artifacts(thread))

    def _artifacts(self, thread: str) -> ThreadArtifacts:
        assert self._runner.artifact_service
        return ThreadArtifacts(self._runner.artifact_service, APP, USER, thread)


def _offers(outcome: Outcome, action: Action) -> bool:
    return any(reply.gate and action in reply.gate.actions for reply in outcome.replies)
