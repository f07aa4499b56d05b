"""An edition as files in a static site's repository."""

import re
import unicodedata
from datetime import datetime
from pathlib import PurePosixPath
from string import Formatter
from typing import Literal, NamedTuple
from urllib.parse import quote

from pydantic import JsonValue, field_validator

from agents.editorial.characters import without_tags
from agents.editorial.document.emphasis import JOINER
from agents.editorial.export.own import OwnMarkdown
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.site.front_matter import Syntax, front_matter
from agents.editorial.export.site.markdown import site_body, with_addresses
from agents.editorial.export.site.templates import Generator
from agents.editorial.model.details import slug_for_title
from agents.editorial.model.edition import Edition
from agents.editorial.model.value import Value, fingerprint

FieldName = Literal["title", "date", "updated", "slug", "description", "tags", "author"]
_PLACEHOLDERS = ("slug", "date", "year", "month", "day", "language")


class _Custom(NamedTuple):
    """What a generator expects, unless the site says otherwise."""

    images: str
    fields: dict[FieldName, str]
    syntax: Syntax = "yaml"


_CUSTOMS = {
    "hugo": _Custom("static/images/{slug}", {"updated": "lastmod"}),
    "jekyll": _Custom("images/{slug}", {"updated": "last_modified_at"}),
    "zola": _Custom(
        "static/images/{slug}", {"tags": "extra.tags", "author": "extra.author"}, "toml"
    ),
    "mkdocs": _Custom("docs/images/{slug}", {}),
}
_OTHERWISE = _Custom("public/images/{slug}", {})


class SiteLayout(Value):
    """Where a site keeps its posts and images, and the front matter that it wants."""

    generator: Generator = "hugo"
    path: str = "content/posts/{slug}.md"
    images: str = ""
    """The folder for a piece's images."""
    images_url: str = "/images/{slug}"
    """That folder's address, as a page refers to it."""
    front_matter: Syntax | None = None
    fields: dict[FieldName, str | None] = {}
    """The site's own name for a field. None leaves it out."""
    extra: dict[str, JsonValue] = {}
    """Fields that are the same in every post."""

    @field_validator("path", "images", "images_url")
    @classmethod
    def _has_known_placeholders(cls, pattern: str) -> str:
        for _, name, spec, conversion in Formatter().parse(pattern):
            if name not in (None, *_PLACEHOLDERS) or spec or conversion:
                raise ValueError(f"may hold only these in braces: {', '.join(_PLACEHOLDERS)}")
        return pattern

    @field_validator("path", "images")
    @classmethod
    def _is_in_the_repository(cls, pattern: str) -> str:
        if {"", ".", "..", ".git"} & set(pattern.rstrip("/").split("/")):
            raise ValueError(
                "must start at the repository's top, with no leading /, and no . or .. part"
            )
        return pattern.rstrip("/")

    @field_validator("path")
    @classmethod
    def _names_a_file(cls, pattern: str) -> str:
        if not PurePosixPath(pattern).suffix:
            raise ValueError("must name the post's file, as in content/posts/{slug}.md")
        return pattern

    def files(self, edition: Edition, date: datetime) -> dict[str, bytes]:
        """The post and then its images, by path."""
        prepared, custom = PreparedEdition(edition), _CUSTOMS.get(self.generator, _OTHERWISE)
        slug = _word(edition.details.slug) or slug_for_title(prepared.title)
        places = {
            "slug": slug,
            "date": f"{date:%Y-%m-%d}",
            "year": f"{date:%Y}",
            "month": f"{date:%m}",
            "day": f"{date:%d}",
            "language": _word(prepared.language),
        }

        def address(image: str) -> str:
            url = f"{self.images_url.format(**places).rstrip('/')}/{_file_name(image)}"
            return quote(url, safe="/:%")

        if edition.origin and not edition.origin.converted:
            text = with_addresses(OwnMarkdown(prepared).file(), prepared, address)
        else:
            head = front_matter(
                self._fields(prepared, slug, date, custom), self.front_matter or custom.syntax
            )
            if self.generator == "mkdocs":
                # Its macros plugin runs the title as a template too.
                head = re.sub(r"\{(?=[{%#])", "{" + JOINER, head)
            text = f"{head}\n{site_body(prepared, self.generator, address)}"
        folder = (self.images or custom.images).format(**places)
        images = {f"{folder}/{_file_name(it.name)}": it.content for it in edition.images}
        return {self.path.format(**places): text.encode(), **images}

    def _fields(
        self, prepared: PreparedEdition, slug: str, date: datetime, custom: _Custom
    ) -> dict[str, object]:
        details, signed = prepared.edition.details, prepared.edition.approved_at
        values: dict[FieldName, object] = {
            "title": without_tags(prepared.title),
            "date": date.replace(microsecond=0),
            "updated": signed and signed.date() > date.date() and signed.replace(microsecond=0),
            "slug": slug,
            "description": without_tags(details.description),
            "tags": [without_tags(tag) for tag in details.tags],
            "author": without_tags(details.author),
        }
        names = {**custom.fields, **self.fields}
        named = {names.get(field, field): value for field, value in values.items() if value}
        return {**self.extra, **{name: value for name, value in named.items() if name}}


def _word(text: str) -> str:
    """The text as one part of a path, with no dot or slash, and short enough for any disk."""
    kept = (it if unicodedata.category(it)[0] in "LMN" or it == "_" else "-" for it in text)
    word = re.sub("-+", "-", "".join(kept)).encode()[:200].decode(errors="ignore")
    return word.strip("-_")


def _file_name(image: str) -> str:
    stem, _, ending = image.rpartition(".")
    if stem and ending and image == f"{_word(stem)}.{_word(ending)}":
        return image
    return f"{_word(stem) or 'image'}-{fingerprint(image, length=6)}.{_word(ending)[:8]}"
