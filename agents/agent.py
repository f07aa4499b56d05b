"""The entry for ADK's own tools: `adk run agents` and `adk web agents`."""

import mimetypes

from google.adk import Event
from google.adk.agents import InvocationContext
from google.adk.apps import App
from google.adk.plugins import BasePlugin
from google.genai import types

from agents.errors import SetupError
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.services import Services
from agents.runtime.style_store import keep_style
from agents.runtime.workflow import STATE_KEY, build_workflow, last_outcome, read_state
from agents.settings import FlowSettings


class FrontEnd(BasePlugin):
    """Does for ADK's tools what the bot does for Slack: opens the clients and hands over files."""

    _services: Services | None = None

    def services(self) -> Services:
        if self._services is None:
            self._services = Services(FlowSettings.load())
        return self._services

    async def before_run_callback(
        self, *, invocation_context: InvocationContext
    ) -> types.Content | None:
        try:
            self.services()
        except SetupError as error:
            return types.ModelContent(str(error))
        return None

    async def on_event_callback(
        self, *, invocation_context: InvocationContext, event: Event
    ) -> None:
        session, artifacts = invocation_context.session, invocation_context.artifact_service
        if not artifacts or STATE_KEY not in event.actions.state_delta:
            return
        stored = ThreadArtifacts(artifacts, session.app_name, session.user_id, session.id)
        outcome = await last_outcome(await read_state(event.actions.state_delta, stored), stored)
        await keep_style(self.services().style, outcome)
        for file in (it for reply in outcome.replies for it in (reply.file, *reply.beside) if it):
            kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
            event.actions.artifact_delta[file.name] = await artifacts.save_artifact(
                app_name=session.app_name,
                user_id=session.user_id,
                session_id=session.id,
                filename=file.name,
                artifact=types.Part.from_bytes(data=file.content, mime_type=kind),
            )

    async def close(self) -> None:
        if services := self._services:
            self._services = None
            await services.close()


_front_end = FrontEnd("copydesk")
root_agent = build_workflow(_front_end.services)
app = App(name="agents", root_agent=root_agent, plugins=[_front_end])
