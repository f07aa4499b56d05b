"""The clients that every turn shares."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path

from google.adk.plugins import BasePlugin

from agents.editorial.model.edition import CitationStyle
from agents.editorial.model.value import Value
from agents.formats import CompanionKinds, Formats
from agents.llm.models import Models
from agents.llm.slots import Caller
from agents.runtime.meter import MemoryMeter, Meter
from agents.runtime.style_store import MemoryStyleStore, StyleStore
from agents.settings import FlowSettings
from agents.sources.search.library import Library
from agents.sources.search.provider import Preferences
from agents.sources.search.searxng import Searxng
from agents.sources.search.tavily import Tavily
from agents.sources.web.fetching import Fetcher


class Services:
    def __init__(
        self,
        settings: FlowSettings,
        sources: Sequence[Path] = (),
        meter: Meter | None = None,
        plugins: Sequence[BasePlugin] = (),
        style: StyleStore | None = None,
        destinations: Mapping[str, CitationStyle] | None = None,
        data_dir: Path | None = None,
    ) -> None:
        self.destinations = destinations or {}
        """The names of the places that the front end can publish to, and how each cites."""
        self.style = style or MemoryStyleStore()
        self.meter = meter or MemoryMeter()
        self.settings = settings
        self.running_steps: dict[tuple[str, str], tuple[asyncio.Task[Value], Caller]] = {}
        """The steps under way in this process, by thread and name."""
        self.models = Models(settings, plugins=plugins)
        self.formats = Formats(
            settings.copydesk_formats,
            default=settings.copydesk_format,
            channels=settings.copydesk_channel_formats,
        )
        self.companions = CompanionKinds(settings.copydesk_formats)
        paths = [*sources, *filter(None, [settings.copydesk_library])]
        # Nothing of what `--source` named is left on disk.
        self.library = Library(paths, None if sources else data_dir) if paths else None
        apart = sources and settings.copydesk_library
        self.given_folders = Library(sources) if apart else self.library if sources else None
        """What `--source` named, without the team's library."""
        self.fetcher = Fetcher(settings.copydesk_private_networks)
        self.web = web_search(settings, self.fetcher)
        if self.library:
            self.library.start()

    async def close(self) -> None:
        for library in filter(None, {self.library, self.given_folders}):
            library.close()
        await self.models.close()
        await self.fetcher.close()
        if self.web:
            await self.web.close()


def web_search(settings: FlowSettings, fetcher: Fetcher) -> Tavily | Searxng | None:
    preferences = Preferences(
        settings.copydesk_banned_sites, settings.copydesk_preferred_sites, settings.copydesk_recent
    )
    if settings.copydesk_search == "tavily" and settings.tavily_api_key:
        address = str(settings.tavily_api_url).rstrip("/") if settings.tavily_api_url else None
        return Tavily(settings.tavily_api_key.get_secret_value(), address, preferences)
    if settings.copydesk_search == "searxng" and settings.searxng_url:
        return Searxng(str(settings.searxng_url), fetcher, preferences)
    return None
