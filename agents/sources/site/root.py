"""Finds the top folder of a draft's site, and lists its files."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

MOST_FILES_LISTED = 50_000

_SETTINGS = (
    "hugo.*",
    "_config.y*ml",
    "mkdocs.y*ml",
    "docusaurus.config.*",
    "astro.config.*",
    "next.config.*",
    "*eleventy*js",
    "book.toml",
    "zola.toml",
)
_HOLDS_PAGES = ("content", "_posts", "_drafts")
_GENERATED = {"node_modules", "_site", "public", "site", "build", "dist", "themes", "vendor"}


def site_root(folder: Path) -> Path | None:
    """The nearest folder with a generator's settings, or else one that is laid out as a site."""
    above: list[Path] = []
    for each in (folder, *folder.parents)[:-1]:
        if each == Path.home():
            break
        above.append(each)
        if (each / ".git").exists():
            break
    roots = (
        *(it for it in above if settings_of(it)),
        *(it.parent for it in above[:-1] if it.name in _HOLDS_PAGES),
        *(it for it in above if it.name == "docs" or (it / ".git").exists()),
        *(it.parent for it in above[:-1] if it.name in ("blog", "posts")),
    )
    return next(iter(roots), None)


def settings_of(folder: Path) -> list[Path]:
    """The files in which a site generator keeps its settings."""
    patterns = (*_SETTINGS, *(["config.*", "config/_default/*"] * (folder / "content").is_dir()))
    found = (file for pattern in patterns for file in folder.glob(pattern))
    return [file for file in found if file.suffix not in (".md", ".mdx") and file.is_file()]


def settings_text(root: Path) -> str:
    """All of a site's settings, in lower case."""
    files = (file for file in settings_of(root) if os.access(file, os.R_OK))
    return "".join(file.read_text("utf-8", errors="replace").lower() + "\n" for file in files)


def files_under(folder: Path) -> list[Path]:
    """The folder's files at any depth, apart from hidden and generated ones."""

    def every() -> Iterator[Path]:
        for place, folders, names in os.walk(folder):
            skipped = _GENERATED if place == str(folder) else {"node_modules"}
            folders[:] = [it for it in folders if it[0] != "." and it not in skipped]
            yield from (Path(place, name) for name in names if name[0] != ".")

    return list(islice(every(), MOST_FILES_LISTED))
