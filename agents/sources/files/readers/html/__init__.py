"""The article on a web page, with its headline and its date."""

from typing import TYPE_CHECKING

from agents.sources.files.layout.html import visible_text
from agents.sources.files.readers import Reading

if TYPE_CHECKING:
    from agents.sources.files.readers.html.tree import Node


def read_fragment(content: bytes) -> str:
    return visible_text(content.decode(errors="replace"))


def read_html(content: bytes) -> Reading:
    return read_article(content)[0]


def read_article(content: bytes) -> "tuple[Reading, Node, Node | None]":
    """The reading, the page cut down to its article, and the heading that shows its title."""
    from agents.sources.files.readers.html import (
        article,
        charsets,
        dates,
        furniture,
        hiding,
        metadata,
        refusals,
        titles,
        tree,
    )

    page = tree.parsed(charsets.page_text(content))
    stated = metadata.stated_by(page)
    signs = refusals.signs_in(page)
    hiding.drop_unseen(page)
    body = tree.plain_body(page)
    title, headline = titles.title_of(body, stated)
    furniture.drop_furniture(body, headline)
    article.keep_article(body, headline)
    text = visible_text(tree.markup(body))
    date = stated.date or dates.date_of(body, headline)
    refusals.refuse_if_no_source(text, [title, *stated.titles], signs, is_dated=bool(date))
    return Reading(text, title, date), body, headline
