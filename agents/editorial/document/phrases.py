"""Tells a block's own words from the links, footnotes and markers that cite for them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from agents.editorial.document.parser import marker_ids
from agents.editorial.document.site.tags import BY_NAME
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Document, Node

Cites = tuple[str, ...]

SOURCE = r"(?:sources?|references?|via|出典|出所|引用元?|参考|参照)"
SOURCE_LIST_TITLE = re.compile(
    rf"\W*(?:{SOURCE}|bibliography|citations|works cited|further reading|footnotes"
    r"|参考(?:文献|資料|リンク)|情報源|脚注)\W*",
    re.IGNORECASE,
)
_NOT_A_SOURCE = re.compile(rf"$|#|(?!https?:|file:|{BY_NAME})[a-z][a-z\d+-]+:", re.IGNORECASE)
_ONLY_CITES = re.compile(
    r"[\[(（【^*※]+\d{1,3}[\])）】]*|[¹²³⁴⁵⁶⁷⁸⁹⁰†‡↗]+|(?:https?://|www\.)[!-~]+", re.IGNORECASE
)
_MAY_ONLY_CITE = re.compile(r"\d{1,3}|\[?(?:source|ref|link|出典|参考) ?\d{0,3}\]?", re.IGNORECASE)
_SENTENCE_GOES_ON = re.compile(r" ?[a-z%％]|[ァ-ヿ一-鿿]|[,.]\d")
_FIGURE_IS_DUE = re.compile(r"(?:[$€£¥]|\b(?:is|are|was|were|of|to|by|at|about|than|reached))$")
_HTML_BREAK = re.compile(r"</?(?:br|p|div|li|t[dh]|h\d)\b", re.IGNORECASE)


class Phrase(NamedTuple):
    """Words that cite the same sources."""

    text: str
    """Empty for a citation that has no words of its own."""
    line: int
    cites: Cites = ()


def read_phrases(spans: Iterable[Span], notes: Mapping[str, Cites]) -> list[Phrase]:
    """The spans as phrases. `notes` gives what each footnote's label and plain `[1]` cites."""
    found: list[Phrase] = []
    for phrase in _phrases(spans, notes):
        last = found[-1] if found else None
        if last and last.text and phrase.text and phrase.cites and last[1:] == phrase[1:]:
            found[-1] = phrase._replace(text=last.text + phrase.text)
        else:
            found.append(phrase)
    return [
        phrase._replace(text="") if phrase.cites and _only_cites(found, index) else phrase
        for index, phrase in enumerate(found)
    ]


def block_text(node: Node) -> str:
    """A block as a reader would say it, with no Markdown and no citations."""
    return "".join(each.text for each in read_phrases(node.spans, {})).replace("`", "").strip()


def source_at(address: str) -> Cites:
    """The address as a citation, or none for an in-page link or a mail address."""
    return () if _NOT_A_SOURCE.match(address) else (address,)


def linked_sources(nodes: Iterable[Node]) -> Cites:
    return sources_in(span for node in nodes for span in node.spans)


def sources_in(spans: Iterable[Span]) -> Cites:
    links = (span.target for span in spans if span.kind != "image")
    return tuple(dict.fromkeys(cite for link in links for cite in source_at(link)))


def source_list(document: Document) -> list[Node]:
    """The title and entries of the list of sources that closes the text, if one does."""
    worded = document.of_kind("paragraph", "heading", "row")
    blocks = [block for block in worded if not block.within("footnote")]
    start = len(blocks)
    for index, block in reversed(list(enumerate(blocks))):
        text = block_text(block)
        cites = linked_sources([block]) or any(span.kind == "citation" for span in block.spans)
        if not cites and SOURCE_LIST_TITLE.fullmatch(text):
            start = index
        elif block.kind == "heading" or not (cites or block.within("list_item") or text[:1] in "["):
            break
    return blocks[start:]


def _phrases(spans: Iterable[Span], notes: Mapping[str, Cites]) -> Iterator[Phrase]:
    for span in spans:
        link = source_at(span.target)
        match span.kind:
            case "address":
                yield Phrase("", span.line, link)
            case "number" if span.target or span.text in notes:
                yield Phrase("", span.line, link or notes.get(span.text, ()))
            case "citation":
                for id_ in marker_ids(span.text):
                    yield Phrase("", span.line, notes.get(id_, (id_,)))
            case "code":
                yield Phrase("`" + span.text.replace("`", "'") + "`", span.line, link)
            case "text" | "number" | "softbreak" | "hardbreak":
                # To the checks, only code stands between backticks.
                yield Phrase(span.text.replace("`", "ˋ"), span.line, link)
            case "tag" if _HTML_BREAK.match(span.text):
                yield Phrase(" ", span.line)


def _only_cites(found: list[Phrase], index: int) -> bool:
    label, _, (target, *_) = found[index]
    if _MAY_ONLY_CITE.fullmatch(label):
        # In "it rose [42](…) per cent" the label is a figure.
        before = "".join(each.text for each in found[max(index - 2, 0) : index]).rstrip()
        after = "".join(each.text for each in found[index + 1 : index + 3])
        due = _FIGURE_IS_DUE.search(before[-9:]) and label.isdigit()
        return not due and (before.endswith(tuple(".。")) or not _SENTENCE_GOES_ON.match(after))
    address = label.rstrip("/") == target.split("://")[-1].rstrip("/")
    return address or bool(_ONLY_CITES.fullmatch(label))
