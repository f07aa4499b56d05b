"""The addresses at which a generator would publish a page."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agents.editorial.document.front_matter.bounds import front_matter_of

PAGE_KINDS = (".md", ".markdown", ".mdx", ".rst", ".html", ".htm")
INDEXES = ("index", "_index", "README", "readme")
CONTENT = ("content", "content/en", "docs", "src/content", "src/content/docs", "src/pages", "src")
"""The folders that a site's addresses may start from, besides its root."""

Route = tuple[str, ...]
"""The parts of an address, in lower case and with no extension."""

# Every page of a site is read, which would be slow with a YAML parser.
_FIELD = re.compile(
    r"""^[ ]{0,4}"?(slug|permalink|url|path|date)"?[ ]*[:=][ ]*["']?([^"'\s,]+)""", re.MULTILINE
)
_ALIASES = re.compile(r"^(?:aliases|redirect_from) *[:=](.*+(?:\n[ \t-].*+)*+)", re.MULTILINE)
_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[-_T]|$)")
# Docusaurus orders its pages by a number, and Jekyll marks a collection by an underscore.
_NOT_IN_ADDRESS = re.compile(r"^(?:\d{4}-\d\d-\d\d[-_]|\d{1,3}[-_](?=\D)|_)")
_POSTS = {"posts", "post", "drafts", "blog"}
HEAD = 10_000


class SitePage(NamedTuple):
    file: Path
    routes: set[Route]
    day: Route = ()
    """The year, month and day of a post, where they are known."""
    post: str = ""
    """The slug of a post. The site's settings may put anything before it."""
    aliases: frozenset[Route] = frozenset()
    """Earlier addresses, which the site sends on to it."""

    def is_post_at(self, route: Route) -> bool:
        dated = tuple(part.zfill(2) for part in route[:-1] if part.isdigit())
        return route[-1:] == (self.post,) and (not self.day or dated == self.day[: len(dated)])


def route_of(path: str) -> Route:
    parts = [part.replace(" ", "-") for part in path.lower().split("/") if part not in ("", ".")]
    if parts and parts[-1].endswith(PAGE_KINDS):
        parts[-1] = parts[-1].rpartition(".")[0]
    return tuple(parts[:-1] if parts and parts[-1] in INDEXES else parts)


def site_page(file: Path, root: Path) -> SitePage:
    front_matter = _front_matter(file)
    # A field of YAML that is indented belongs to another, such as a picture's.
    own = (it for it in _FIELD.finditer(front_matter) if it[0][0] != " " or '"' in it[0][:5])
    fields = {it[1]: it[2] for it in own}
    listed = " ".join(_ALIASES.findall(front_matter))
    aliases = frozenset(map(route_of, re.findall(r"""/[^\s,"'\]]+""", listed)))
    stated = next((fields[it] for it in ("permalink", "url", "path") if it in fields), "")
    slug = fields.get("slug", "")
    if (address := stated or (slug if slug.startswith("/") else "")) and ":" not in address:
        return SitePage(file, {route_of(address)}, aliases=aliases)
    inside = file.relative_to(root).as_posix()
    named = route_of(inside)
    starts = ["", *(f"{it}/" for it in CONTENT if inside.startswith(f"{it}/"))]
    routes = {route_of(inside.removeprefix(start)) for start in starts}
    routes |= {tuple(_NOT_IN_ADDRESS.sub("", part) for part in route) for route in routes}
    if slug:
        routes = {(*route[:-1], *route_of(slug)) for route in routes}
    dated_name = _DAY.match("".join(named[-1:]))
    day = _DAY.match(fields.get("date", "")) or dated_name
    is_post = named and (dated_name or _POSTS & {part.lstrip("_") for part in named[:-1]})
    post = (slug.lower() or _NOT_IN_ADDRESS.sub("", named[-1])) if is_post else ""
    return SitePage(file, routes, day.groups() if day else (), post, aliases)


def _front_matter(file: Path) -> str:
    with suppress(OSError):
        if file.is_file():
            with file.open(encoding="utf-8-sig", errors="replace") as opened:
                return front_matter_of(opened.read(HEAD), or_json=True)
    return ""
