"""Takes out of an article all that would show, without reading it, which side wrote it."""

import re

from agents.editorial.document.display.escaping import CODE_SPAN
from agents.editorial.document.emphasis import JOINER
from agents.editorial.document.layout import Layout
from agents.editorial.document.phrases import SOURCE, source_list
from agents.editorial.document.tree import parse
from agents.editorial.export.paragraphs import Paragraph, paragraphs
from agents.messages import languages, say

_TARGET = r"\((?:[^()\n]|\([^()\n]*\))*\)"
_MARK = r"\\?\[(?:\^[^\]\n]+?|\d{1,3}(?:, ?\d{1,3})*|\?)\\?\]"
_CITATION = rf"(?:\[{_MARK}\]|{_MARK})(?:{_TARGET})?"
_INLINE = re.compile(
    rf"{CODE_SPAN}"
    rf"|(?P<citation> ?{_CITATION}(?:,? ?{_CITATION})*)"
    rf"|!?\[(?P<label>[^\[\]\n]*)\](?:{_TARGET}|\[[^\[\]^\n]*\])"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
)
_SOURCES_LINE = re.compile(rf"[\W_]*{SOURCE}[*_]*[:：]", re.IGNORECASE)
_TITLE = re.compile(r"""^title *[:=] *(["']?)(.+)\1 *$""", re.MULTILINE)
_DESK_LINES = ("export.approved", "export.draft", "research.unsourced", "research.partly_unsourced")


def blinded(markdown: str) -> str:
    """The article without front matter, citations, links, footnotes, sources or approval."""
    document = parse(markdown.replace(JOINER, ""))
    end = next((node.lines.start for node in source_list(document)), len(document.lines))
    apart = document.of_kind("front_matter", "footnote", "definition")
    dropped = {number for node in apart for number in node.lines}
    body = "".join(line for n, line in enumerate(document.lines[:end]) if n not in dropped)
    kept = [each for each in paragraphs(body) if not _is_from_the_desk(each)]
    while kept and (kept[-1].kind == "rule" or _SOURCES_LINE.match(kept[-1].source)):
        kept.pop()
    text = "".join(
        re.sub(r"\n{3,}", "\n\n", each.gap)
        + (each.source if each.kind == "code" else _INLINE.sub(_plain, each.source))
        for each in kept
    ).strip("\n")
    # A piece for a static site may have its title only in its front matter.
    if not Layout(text).title and (title := _TITLE.search(document.front_matter)):
        return f"# {title[2]}\n\n{text}"
    return text


def length(markdown: str) -> str:
    """The length as Copydesk counts it, with its unit."""
    count, in_characters = Layout(markdown).length()
    return f"{count:,} {'characters' if in_characters else 'words'}"


def _plain(found: re.Match[str]) -> str:
    if found["citation"]:
        return ""
    if found["label"] is not None:
        return _INLINE.sub(_plain, found["label"])
    return found["escaped"] or found[0]


def _is_from_the_desk(paragraph: Paragraph) -> bool:
    anything = dict.fromkeys(("version", "name", "date"), "ANYTHING")
    lines = (say(language, key, **anything) for language in languages() for key in _DESK_LINES)
    patterns = (re.escape(line.strip("*_")).replace("ANYTHING", ".+") for line in lines)
    return any(re.fullmatch(pattern, paragraph.source.strip("*_")) for pattern in patterns)
