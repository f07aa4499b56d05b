"""Words that are shown beside the running text: alt text, titles, HTML tags, names of sources.

A sentence of these is checked if it has a figure, or a verb such as "is" outside its links. A
reference's date, page, volume, edition, ISBN or DOI is no figure, but a title such as "Shipping in
2020" reads as a claim.
"""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from agents.editorial.document.phrases import Phrase, read_phrases, source_at
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Node
from agents.editorial.figures.claims import claimed_figures
from agents.editorial.model.finding import Sentence

_VERB = re.compile(
    r"\b(?:is|are|was|were|ha[sd]|have|did|does|will|would|can|said|says|told)\b"
    r"|(?:です|ます|ない|[ぁ-ん一-鿿][ただる])。"
)
_TAG_SYNTAX = re.compile(
    r"""
    # Addresses, and settings for the layout
      \b(?:href|src|id|name|markdown|width|height|(?:col|row)span|(?:frame)?border|start)
        = (?:"[^\s"]*+" | '[^\s']*+' | [^\s"'>]++)
    | \b(?:class|charset|type|for|lang)="(?:\ *[a-z_][\w:/-]*+)*+\ *"
    | \bstyle="(?:\ *[a-z-]+:[^;"]*+;?)*+\ *"
    | ^</?[a-z][a-z\d]?[a-z-]*+ | ^<!-- | -->$ | /?>$ | (?<=\s)[a-z-]++= | "
    """,
    re.VERBOSE | re.IGNORECASE,
)


def says_something(aside: Sentence, unlinked: str) -> bool:
    """Whether an aside does more than name a source: it claims a figure, or has a verb.

    `unlinked` is the text outside links, since a link's label is most often a title.
    """
    figures = claimed_figures(aside)
    if any(each.needs_citation or each.written in unlinked for each in figures):
        return True
    return bool(_VERB.search(aside.text) and _VERB.search(unlinked))


def asides(block: Node, spans: Iterable[Span], labels: Iterable[Phrase]) -> Iterator[Sentence]:
    """The block's asides that say something. `labels` are its links that stand as citations."""
    found = [*labels, *_in_spans(spans)]
    if block.kind == "definition":
        text = f"{_if_words(block.label)} {_if_words(block.target)} {block.title}"
        found = [Phrase(text, block.line, source_at(block.target))]
    for text, line, cites in found:
        if words := " ".join(text.split()):
            aside = Sentence(
                line=line, text=words, cites=cites, cites_itself=bool(cites), aside=True
            )
            if says_something(aside, "" if cites else words):
                yield aside


def _in_spans(spans: Iterable[Span]) -> Iterator[Phrase]:
    for span in spans:
        if span.kind == "tag":
            yield Phrase(_TAG_SYNTAX.sub(" ", unescape(span.text)).replace("`", " "), span.line)
        elif span.kind == "link_close":
            cites = source_at(span.target)
            address = "" if cites else _if_words(span.target)
            yield Phrase(f"{address} {span.title}", span.line, cites)
        elif span.kind == "image":
            alt = read_phrases(span.inside, {})
            cites = tuple(cite for phrase in alt for cite in phrase.cites)
            yield Phrase("".join(phrase.text for phrase in alt), span.line, cites)
            yield Phrase(f"{_if_words(span.target)} {span.title}", span.line)
            yield from _in_spans(span.inside)


def _if_words(name: str) -> str:
    """An address or label if it has spaces, and so reads as words."""
    return name if len(name.split()) > 1 else ""
