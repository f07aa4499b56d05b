"""The router alone: it answers a message with its intent. Session state describes the thread."""

from collections.abc import Mapping
from typing import Any

from google.adk import Context, Event, Workflow
from google.genai import types

from agents.contract import Remark
from agents.llm.jobs.router.route import ROUTE, RouteInput
from agents.llm.models import Models
from agents.settings import FlowSettings

_UNLESS_STATED = {
    "subject": "",
    "newest_version": 0,
    "retry_offered": False,
    "asked_which_note": False,
    "formats": {},
    "earlier": (),
    "addressed": False,
    "attachments": (),
}


def message_in(state: Mapping[str, Any], content: types.Content | None) -> RouteInput:
    text = "".join(part.text or "" for part in (content and content.parts) or ())
    said = Remark(author="Editor", text=text)
    return RouteInput.model_validate({**_UNLESS_STATED, **state["thread"], "message": said})


async def route(ctx: Context) -> Event:
    models = Models(FlowSettings.load(), roles=[ROUTE.role])
    try:
        routing = await models.run(ROUTE, message_in(ctx.session.state, ctx.user_content))
    finally:
        await models.close()
    return Event(content=types.ModelContent(routing.intent))


root_agent = Workflow(name="router", edges=[("START", route)])
