"""What a page states about itself in its `title`, its `meta` elements and its JSON-LD."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any, NamedTuple

from agents.sources.files.labels import LONGEST_TITLE, day_in_path, day_of
from agents.sources.files.readers.html.tree import Node

_TITLES = ("og:title", "twitter:title", "citation_title", "dc.title")
_SITES = ("og:site_name", "application-name")
_DATES = re.compile(
    r"(?:\w+[:.-])*(?:published[_-]?(?:time|at|date)|(?:date[._-]?)(?:published|issued)|issued"
    r"|pub(?:lish|lication)?[_-]?date|citation_(?:publication_|online_)?date)"
)
_VAGUER_DATES = re.compile(r"(?:(?:dc|dcterms|sailthru)\.)?(?:date|created|date\.created)")
_ARTICLE = re.compile(r"Article|Posting|Report")


class Stated(NamedTuple):
    titles: list[str]
    """The likeliest to be the bare headline comes first."""
    sites: list[str]
    date: str


def stated_by(page: Node) -> Stated:
    meta: dict[str, str] = {}
    for node in page.iter("meta"):
        in_head = node.getparent().tag == "head"  # Elsewhere, microdata may be a comment's.
        name = node.get("property") or node.get("name") or (in_head and node.get("itemprop"))
        meta.setdefault((name or "").lower(), node.get("content", ""))
    things = list(_described(page))
    articles = [it for it in things if _ARTICLE.search(str(it.get("@type")))]
    if len({str(it.get("headline")) for it in articles if "headline" in it}) > 2:
        articles = []  # A list of other articles.
    pages = [it for it in things if "Page" in str(it.get("@type"))]

    titles = [meta.get(name) for name in _TITLES] + [it.get("headline") for it in articles[:1]]
    titles += [it.text for it in page.xpath("//title[not(ancestor::svg)]")[:1]]
    sites = [meta.get(name) for name in _SITES]
    sites += [it.get("name") for it in things if it.get("@type") == "WebSite"]
    dates: list[Any] = [value for name, value in meta.items() if _DATES.fullmatch(name[:60])]
    dates += [it.get("datePublished") for it in articles + pages]
    dates += [value for name, value in meta.items() if _VAGUER_DATES.fullmatch(name)]
    addresses = [*page.xpath("//link[@rel='canonical']/@href"), meta.get("og:url", "")]
    days = [*map(day_of, _lines(dates)), *map(day_in_path, addresses)]
    return Stated(_lines(titles), _lines(sites), next(filter(None, days), ""))


def _lines(values: list[Any]) -> list[str]:
    texts = (unescape(it[: 5 * LONGEST_TITLE]) for it in values[:20] if isinstance(it, str))
    return [" ".join(text.split()) for text in texts if text.strip()]


def _described(page: Node) -> Iterator[dict[str, Any]]:
    """The things that the JSON-LD is about, without those that they only mention."""
    for script in page.xpath("//script[@type='application/ld+json']"):
        try:
            things = _listed(json.loads(script.text or "", strict=False))
        except (ValueError, RecursionError):
            continue
        for inner in ("@graph", "mainEntity"):
            things += [it for thing in things for it in _listed(thing.get(inner))]
        yield from things


def _listed(value: object) -> list[dict[str, Any]]:
    return [it for it in (value if isinstance(value, list) else [value]) if isinstance(it, dict)]
