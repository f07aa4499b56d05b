"""A real WordPress to publish to."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import yaml

from tests.wordpress import plugin as wordpress


@asynccontextmanager
async def blog(posts: int) -> AsyncIterator[dict[str, object]]:
    """The settings that name a WordPress on loopback, or none if it is not installed."""
    if not wordpress.is_installed():
        yield {}
        return
    async with AsyncExitStack() as stack:
        site = await asyncio.to_thread(stack.enter_context, wordpress.running())
        file = Path(stack.enter_context(tempfile.TemporaryDirectory()), "destinations.yml")
        await asyncio.to_thread(file.write_text, yaml.safe_dump({"blog": site.entry()}))
        yield {"COPYDESK_DESTINATIONS": file, **site.environment}
        if len(site.posts()) != posts:
            raise RuntimeError(f"WordPress does not have {posts} posts.")
