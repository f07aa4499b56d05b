"""A deck as a source: its slides in order, each under its title."""

from html import escape
from typing import Any

from agents.sources.files.labels import is_placeholder
from agents.sources.files.layout.html import visible_text
from agents.sources.files.readers import Reading, UnreadableError
from agents.sources.files.readers.deck.order import Box
from agents.sources.files.readers.deck.shapes import SlideText
from agents.sources.files.readers.deck.text import as_html, paragraphs
from agents.sources.files.readers.omissions import listed, omissions
from agents.sources.files.readers.ooxml.elements import choose_alternatives, is_on, select
from agents.sources.files.readers.ooxml.package import Package, zipped

NOTES = "Speaker notes:"
"""Opens each paragraph that the audience did not see."""

_UNBOUNDED = 2**40


def read_deck(content: bytes) -> Reading:
    from pptx import Presentation

    package = Package(content)
    deck = Presentation(zipped({name: package.read(name) for name in package.parts}))
    page = Box(0, 0, deck.slide_width or _UNBOUNDED, deck.slide_height or _UNBOUNDED)
    title, unread, length = "", 0, 0
    texts: list[str] = []
    starts: list[int] = []
    hidden: list[int] = []
    pictures: list[int] = []
    for number, slide in enumerate(deck.slides, 1):
        starts.append(length)
        if not is_on(slide.element.get("show", "1")):
            hidden.append(number)
            continue
        read = SlideText(slide, page)
        is_title = read.is_title_slide and not texts and not is_placeholder(read.title)
        title = read.title if is_title else title
        heading = "h1" if is_title else "h2"
        shown = visible_text(f"<{heading}>{escape(read.title)}</{heading}>{read.html}")
        if read.has_picture and not shown:
            pictures.append(number)
        else:
            unread += read.unread
        if text := "\n\n".join(filter(None, [shown, _notes(slide)])):
            texts.append(text)
            length += len(text) + len("\n\n")
    if not texts and pictures:
        raise UnreadableError("scan")
    text = "\n\n".join(texts)
    return Reading(
        text,
        title or package.title(),
        omissions=omissions(
            hidden_slides=listed(hidden), picture_slides=listed(pictures), objects=unread
        ),
        page_starts=tuple(min(start, len(text)) for start in starts),
    )


def _notes(slide: Any) -> str:
    if not slide.has_notes_slide:
        return ""
    notes = slide.notes_slide.element
    choose_alternatives(notes)
    bodies = select(notes, ".//p:sp[not(*/p:nvPr/p:ph) or */p:nvPr/p:ph/@type='body']/p:txBody")
    return visible_text(as_html([f"{NOTES} {line}" for it in bodies for line in paragraphs(it)]))
