"""A real WordPress and a real Gitea to publish to, on loopback.

Each gives the settings that name it, or none if it is not installed.
"""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager

import yaml

from tests import gitea
from tests.wordpress import plugin as wordpress


@asynccontextmanager
async def blog(posts: int) -> AsyncIterator[dict[str, object]]:
    if not wordpress.is_installed():
        yield {}
        return
    with ExitStack() as stack:
        site = await asyncio.to_thread(stack.enter_context, wordpress.running())
        yield stack.enter_context(naming(site.entry())) | site.environment
        if len(site.posts()) != posts:
            raise RuntimeError(f"WordPress does not have {posts} posts.")


@asynccontextmanager
async def repository(pulls: int) -> AsyncIterator[dict[str, object]]:
    if not gitea.installed("gitea"):
        yield {}
        return
    with ExitStack() as stack:
        url, token = await asyncio.to_thread(stack.enter_context, gitea.running())
        site = stack.enter_context(gitea.new_repository(url, token))
        yield stack.enter_context(naming(site.entry)) | {"SITE_SECRET": token}
        if len(site.pulls()) != pulls:
            raise RuntimeError(f"Gitea does not have {pulls} pull requests.")


@contextmanager
def naming(destination: dict[str, object]) -> Iterator[dict[str, object]]:
    """The setting that makes this the one destination, called "blog"."""
    with tempfile.NamedTemporaryFile("w", suffix=".yml") as file:
        yaml.safe_dump({"blog": destination}, file)
        file.flush()
        yield {"COPYDESK_DESTINATIONS": file.name}
