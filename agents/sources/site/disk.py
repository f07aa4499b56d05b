"""What the drafts of one run have read from the disk, so that none of it is read twice."""

import asyncio
import os
from collections import defaultdict
from functools import cache
from pathlib import Path

from agents.editorial.model.evidence import Page
from agents.sources.files.reading import file_bytes, read
from agents.sources.site.root import files_under
from agents.sources.site.routes import PAGE_KINDS, Route, SitePage, site_page


class Disk:
    def __init__(self) -> None:
        self._readings: dict[str, asyncio.Task[Page]] = {}
        self.files_under = cache(files_under)
        self.pages = cache(self._pages)
        self.by_slug = cache(self._by_slug)

    async def read(self, file: Path, address: str) -> Page:
        """The file's page, under the address by which this draft knows it."""

        async def first_reading() -> Page:
            return await read(address, await asyncio.to_thread(file_bytes, file))

        path = await asyncio.to_thread(os.path.realpath, file)
        if path not in self._readings:
            self._readings[path] = asyncio.create_task(first_reading())
        page = await self._readings[path]
        source = page.source.model_copy(update={"address": address})
        return page.model_copy(update={"source": source})

    def _pages(self, root: Path) -> list[SitePage]:
        files = (file for file in self.files_under(root) if file.suffix.lower() in PAGE_KINDS)
        return [site_page(file, root) for file in files]

    def _by_slug(self, root: Path) -> dict[Route, list[SitePage]]:
        pages = defaultdict(list)
        for page in self.pages(root):
            for slug in {(page.post,), *(route[-1:] for route in page.routes | page.aliases)}:
                pages[slug].append(page)
        return pages
