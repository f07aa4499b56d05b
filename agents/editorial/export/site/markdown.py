"""Markdown for a static site."""

import re
from collections.abc import Callable

from agents.editorial.characters import printable, without_tags
from agents.editorial.document.display.citations import named
from agents.editorial.document.display.escaping import VERBATIM
from agents.editorial.document.emphasis import JOINER
from agents.editorial.document.tree import parse
from agents.editorial.export.images import own_images
from agents.editorial.export.own import OwnMarkdown
from agents.editorial.export.paragraphs import with_prose
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.site.front_matter import front_matter
from agents.editorial.export.site.templates import Generator, inert
from agents.editorial.model.details import image_name

_IMAGE = re.compile(rf"{VERBATIM}|(?P<alt>!\[(?:\\.|[^\]\\])*+\]\()(?P<address>[^\s()]++)")


def as_markdown(prepared: PreparedEdition) -> str:
    head = re.sub(r"\{(?=[{%])", "{" + JOINER, _front_matter(prepared))
    return f"{head}\n{inert(_with_sources(prepared))}\n"


def site_body(
    prepared: PreparedEdition, generator: Generator, image_address: Callable[[str], str]
) -> str:
    """What follows a post's front matter, without the title, which the site's theme prints.

    `image_address` gives the address, ready for Markdown, of the attached image with a name.
    """
    origin = prepared.edition.origin
    document = parse(OwnMarkdown(prepared).file() if origin else _with_sources(prepared))
    start = 0
    if first := document.opening():
        start = first.lines.stop if first.tag == "h1" else first.lines.start
    text = document.source(range(start, len(document.lines))).strip("\r\n")
    text = with_addresses(text, prepared, image_address)
    # The templates in Markdown that the team wrote for their site are meant to run.
    return (text if origin and not origin.converted else inert(text, generator)) + "\n"


def _with_sources(prepared: PreparedEdition) -> str:
    notes = "\n".join(f"[^{n}]: {named(source)}" for n, source in prepared.sources.items())
    text = "\n\n".join(filter(None, [prepared.body, prepared.notice, printable(notes)]))
    for spelt, image in own_images(prepared.edition).items():
        text = text.replace(spelt, image)
    return text


def with_addresses(text: str, prepared: PreparedEdition, address_of: Callable[[str], str]) -> str:
    """The text with each attached image at its address on the site."""

    def moved(found: re.Match[str]) -> str:
        name = found["alt"] and image_name(found["address"])
        return f"{found['alt']}{address_of(name)}" if name in prepared.images else found[0]

    return with_prose(text, lambda it: _IMAGE.sub(moved, it.source))


def _front_matter(prepared: PreparedEdition) -> str:
    edition = prepared.edition
    fields = {
        # Many themes print these fields as they are.
        "title": without_tags(prepared.title),
        **edition.details.model_dump(mode="json", exclude_defaults=True),
        "date": edition.approved_at and edition.approved_at.date(),
        "piece": edition.companion or None,
        "version": edition.number,
        "hash": f"sha256:{edition.digest}",
        "approved_by": edition.approved_by and without_tags(edition.approved_by),
        "approved_at": edition.approved_at and edition.approved_at.isoformat(timespec="seconds"),
        "draft": not edition.approved_by,
    }
    known = {name: value for name, value in fields.items() if value is not None}
    return front_matter(known, "yaml")
