"""Reads a draft that a person links to."""

from pathlib import PurePosixPath

from agents.sources.files.drafts import is_draft, read_draft, usable
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import page_markdown
from agents.sources.web.fetching import Fetcher


async def read_linked_draft(fetcher: Fetcher, url: str) -> tuple[str, str]:
    """A file name whose ending gives the dialect, and the Markdown. Raises `UnreadableError`."""
    address, kind, content = await fetcher.download(url)
    path = PurePosixPath(address.path)
    stem = path.stem or "draft"
    if kind == ".html":
        return f"{stem}.md", usable(await page_markdown(content, str(address)))
    # Servers call MDX Markdown too.
    name = path.name if kind == ".md" and path.suffix.lower() == ".mdx" else stem + kind
    if not is_draft(name):
        raise UnreadableError("unsupported")
    return name, await read_draft(name, content)
