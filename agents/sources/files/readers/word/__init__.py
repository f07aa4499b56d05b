"""A Word file as a source, or as a draft. `html` makes the one pass over its XML for both."""

import re

from agents.sources.files.labels import headline
from agents.sources.files.layout.html import visible_text
from agents.sources.files.readers import Reading, UnreadableError
from agents.sources.files.readers.html_draft import html_as_markdown
from agents.sources.files.readers.omissions import omissions
from agents.sources.files.readers.ooxml.package import Package
from agents.sources.files.readers.ooxml.symbols import with_tabs_apart
from agents.sources.files.readers.transcript import as_transcript
from agents.sources.files.readers.word.html import word_html

# mammoth escapes all text, so these match only its own tags.
_TITLE = re.compile(r'(?:<h1 class="title">.*?</h1>)+', re.DOTALL)
_TOP_HEADING = re.compile(r"<h1>.*?</h1>", re.DOTALL)
_HEADING_TAG = re.compile(r"(</?h)([1-5])\b")
_NOTE_MARK = re.compile(r'id="(foot|end)note-ref-([^"]*)">(\[\d+\])')
_NOTE = re.compile(r'<li id="(foot|end)note-([^"]*)">(?:<p>)?')
_WAY_BACK = re.compile(r'<a href="#(?:foot|end)note-ref-[^"]*">↑</a>(</p>)</li>')
_LINK = re.compile(r"</?a\b[^>]*>")


def read_word(content: bytes) -> Reading:
    package = Package(content)
    html, unread = word_html(package, as_draft=False)
    html = with_tabs_apart(_LINK.sub("", _with_plain_notes(html)))
    title, html = _titled(html, package.title())
    text = as_transcript(visible_text(html))
    if not text and unread.pictures:
        raise UnreadableError("scan")
    return Reading(text, title, omissions=omissions(objects=unread.objects))


def _with_plain_notes(html: str) -> str:
    """The HTML with each note as a paragraph that opens with its mark, and not as a list."""
    marks = {found.group(1, 2): found[3] for found in _NOTE_MARK.finditer(html)}
    html = _NOTE.sub(lambda found: f"<div><p>{marks.get(found.group(1, 2), '')} ", html)
    return _WAY_BACK.sub(r"\1</div>", html)


def _titled(html: str, stated: str) -> tuple[str, str]:
    """The title, and the HTML with no other heading at the top level."""
    if title := _TITLE.search(html):
        heading = re.sub(r"</h1><h1[^>]*>", " ", title[0])
        before, after = _moved_down(html[: title.start()]), _moved_down(html[title.end() :])
        return visible_text(heading).removeprefix("# "), before + heading + after
    headings = _TOP_HEADING.findall(html)
    if len(headings) > 1:
        return stated, _moved_down(html)
    return stated or headline(visible_text("".join(headings))), html


def _moved_down(html: str) -> str:
    return _HEADING_TAG.sub(lambda found: f"{found[1]}{int(found[2]) + 1}", html)


def as_markdown(content: bytes) -> str:
    """A Word file as Markdown, with its links, and its footnotes and endnotes as footnotes."""
    html, _ = word_html(Package(content), as_draft=True)
    return html_as_markdown(html)
