"""Finds the file behind a link from a draft to another page of its site."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from os.path import normpath
from pathlib import Path

from agents.editorial.document.site.tags import BY_NAME
from agents.sources.files.readers import UnreadableError
from agents.sources.site.disk import Disk
from agents.sources.site.root import settings_text, site_root
from agents.sources.site.routes import (
    CONTENT,
    INDEXES,
    PAGE_KINDS,
    Route,
    SitePage,
    route_of,
)

_STATIC = ("static", "public")


class Site:
    def __init__(self, folder: Path, draft_name: str, disk: Disk | None = None) -> None:
        self.disk = disk or Disk()
        self.folder = folder.resolve()
        self.draft = self.folder / draft_name

    def locate(self, path: str) -> Path:
        """The one file that a link leads to. Raises `UnreadableError` for none, or for several."""
        if "\0" in path:
            raise UnreadableError("no_file")
        for candidates in self._attempts(path):
            if found := _only(candidates):
                return found
        raise UnreadableError("not_web" if path[:1] == "/" and not self._known_root else "no_file")

    def named(self, name: str) -> Path:
        """The file with this name beside the draft, or else the only one in a folder below."""
        if Path(name).is_absolute():
            raise UnreadableError("not_beside")
        below = (
            file for file in self._below[Path(name).name] if file.as_posix().endswith(f"/{name}")
        )
        if found := _only(_existing([self.folder / name])) or _only(below):
            return found
        raise UnreadableError("not_beside")

    def has(self, name: str) -> bool:
        """Whether `named` would find one file, or several."""
        try:
            return bool(self.named(name))
        except UnreadableError as error:
            return error.cause == "ambiguous"
        except OSError:
            return False

    @property
    def shares_links(self) -> bool:
        """Whether the site appends a file, such as one of link definitions, to each page."""
        return bool(self._known_root) and "auto_append" in self._settings

    def address_of(self, file: Path) -> str:
        """The way to it from the draft's folder."""
        return os.path.relpath(file, self.folder)

    def _attempts(self, path: str) -> Iterator[Iterable[Path]]:
        """The files that a link may mean, by each way of reading it, the most exact first."""
        if path.startswith(BY_NAME):
            name = path.removeprefix(BY_NAME)
            if not name.startswith("/"):
                yield self._inside(_pages_at(self.folder / name))
            yield from self._from_root(name)
            yield self._inside(self._ending_with(route_of(name)))
        elif path.startswith(("/", "@/")):
            yield from self._from_root(path.removeprefix("@"))
        else:
            yield _existing([self.folder / path])
            # A page is often published as a folder, so `../other` is a file beside it.
            published = (
                self.draft.with_suffix("") if self.draft.stem not in INDEXES else self.folder
            )
            places = [Path(normpath(start / path)) for start in (self.folder, published)]
            yield (file for place in places for file in _pages_at(place))
            inside = [it.relative_to(self._root) for it in places if it.is_relative_to(self._root)]
            yield self._inside(
                it for place in inside for it in self._published_at(route_of(str(place)))
            )

    def _from_root(self, path: str) -> Iterator[Iterable[Path]]:
        relative = normpath("/" + path.lstrip("/")).lstrip("/")
        places = [self._root / start / relative for start in ("", *CONTENT, *_STATIC)]
        if not relative.endswith(".html"):  # That may be what the generator made of a page.
            yield self._inside(_existing(places))
        route = route_of(relative)
        yield self._inside(self._published_at(route))
        yield self._inside(file for place in places for file in _pages_at(place))
        for length in range(1, min(len(route), 4)):
            if self._is_base(route[:length]):
                rest = "/".join(relative.split("/")[length:])
                yield from self._from_root(rest) if rest else ()
                break
        yield self._inside(it.file for it in self._by_slug[route[-1:]] if it.is_post_at(route))
        yield self._inside(it.file for it in self._by_slug[route[-1:]] if route in it.aliases)

    def _is_base(self, route: Route) -> bool:
        """Whether the whole site, or its manual, is published under these parts of an address."""
        ends = ('"', "'", "\n", '/"', "/'", "/\n")
        is_stated = any(f"/{'/'.join(route)}{end}" in self._settings for end in ends)
        return is_stated or (
            route == ("docs",) and (self._root.name == "docs" or (self._root / "docs").is_dir())
        )

    def _published_at(self, route: Route) -> Iterator[Path]:
        return (page.file for page in self._by_slug[route[-1:]] if route in page.routes)

    def _ending_with(self, route: Route) -> Iterator[Path]:
        names = (
            (page.file, route_of(page.file.as_posix())) for page in self.disk.pages(self._root)
        )
        return (file for file, name in names if route and name[-len(route) :] == route)

    def _inside(self, files: Iterable[Path]) -> Iterator[Path]:
        return (file for file in files if Path(os.path.realpath(file)).is_relative_to(self._root))

    @cached_property
    def _known_root(self) -> Path | None:
        return site_root(self.folder)

    @cached_property
    def _root(self) -> Path:
        if not self._known_root and self.folder == self.folder.parent:
            raise UnreadableError("not_web")
        return self._known_root or self.folder

    @cached_property
    def _settings(self) -> str:
        return settings_text(self._root)

    @property
    def _by_slug(self) -> dict[Route, list[SitePage]]:
        return self.disk.by_slug(self._root)

    @cached_property
    def _below(self) -> dict[str, list[Path]]:
        files = defaultdict(list)
        for file in self.disk.files_under(self.folder):
            files[file.name].append(file)
        return files


def _pages_at(place: Path) -> list[Path]:
    """The pages that would be published at this path, or else the file that is there."""
    stem = str(place.with_suffix("") if place.suffix in PAGE_KINDS else place)
    stem = stem.removesuffix("/index")
    names = [stem, *(f"{stem}/{index}" for index in INDEXES[:2])]
    pages = _existing(Path(name + kind) for name in names for kind in PAGE_KINDS)
    readmes = (Path(stem, index + kind) for index in INDEXES[2:] for kind in PAGE_KINDS)
    written = [page for page in pages if page.suffix not in (".html", ".htm")]
    return written or pages or _existing(readmes) or _existing([place])


def _existing(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if os.path.lexists(file) and not file.is_dir()]


def _only(files: Iterable[Path]) -> Path | None:
    distinct = {os.path.realpath(file): file for file in files}
    if len(distinct) > 1:
        raise UnreadableError("ambiguous")
    return next(iter(distinct.values()), None)
