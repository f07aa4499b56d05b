"""The entry for ADK's own tools: `adk run agents` and `adk web`."""

from functools import cache

from agents.services import Services
from agents.settings import FlowSettings
from agents.workflow import build_workflow

root_agent = build_workflow(cache(lambda: Services(FlowSettings.load())))
