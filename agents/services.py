"""The clients that every turn shares."""

from collections.abc import Sequence
from pathlib import Path

from agents.formats import load_format
from agents.llm.models import Models
from agents.settings import FlowSettings
from agents.sources.library import Library
from agents.sources.tavily import Tavily


class Services:
    def __init__(self, settings: FlowSettings, sources: Sequence[Path] = ()) -> None:
        self.settings = settings
        self.models = Models(settings)
        self.format = load_format(settings.copydesk_format)
        paths = [*sources, *filter(None, [settings.copydesk_library])]
        self.library = Library(paths) if paths else None
        self.web = None
        if settings.copydesk_search == "tavily" and settings.tavily_api_key:
            address = str(settings.tavily_api_url).rstrip("/") if settings.tavily_api_url else None
            self.web = Tavily(settings.tavily_api_key.get_secret_value(), address)

    async def close(self) -> None:
        await self.models.close()
        if self.web:
            await self.web.close()
