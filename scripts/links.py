"""Finds relative links in the manual that lead nowhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt


def broken_links(project: Path) -> list[str]:
    pages = sorted([*project.glob("*.md"), *project.glob("docs/**/*.md")])
    return [
        f"{page.relative_to(project)} links to {unquote(target)}, which does not exist."
        for page in pages
        for element in _rendered(page).select("[href], [src]")
        if not _exists(page, target := str(element.get("href") or element.get("src")))
    ]


def _exists(page: Path, target: str) -> bool:
    link = urlsplit(target)
    if link.scheme or link.netloc:
        return True
    file = page.parent / unquote(link.path) if link.path else page
    if not (link.fragment and file.suffix == ".md" and file.exists()):
        return file.exists()
    headings = _rendered(file).select("h1, h2, h3, h4, h5, h6")
    return unquote(link.fragment) in {_anchor(heading.get_text()) for heading in headings}


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _rendered(page: Path) -> BeautifulSoup:
    return BeautifulSoup(MarkdownIt().enable("table").render(page.read_text()), "lxml")
