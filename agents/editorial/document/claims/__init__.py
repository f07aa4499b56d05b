"""The sentences view: all that a draft says outside code, with its line and what it cites."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

from agents.editorial.characters import WIDE
from agents.editorial.document.claims.asides import asides, says_something
from agents.editorial.document.claims.authored import Authored, AuthoredCitations
from agents.editorial.document.parser import MARKER, marker_ids
from agents.editorial.document.phrases import (
    SOURCE,
    Cites,
    Phrase,
    linked_sources,
    read_phrases,
    source_list,
)
from agents.editorial.document.sentences import QUOTATION, sentences
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Document, Node, parse
from agents.editorial.model.finding import Sentence

# Matched against a block's outline, in which \0 is a bare citation and \1 a link's label.
_LINKS = r"[\0\1][\0\1,;、\s]*+"
_NOT_READ = re.compile(
    rf"""
      [(（\[] (?:{SOURCE}[:：]?\s*+)? {_LINKS} [)）\]]
    | (?:^|(?<=[.!?。"”」|\0])) \s*+ (?:[—–-]\s*+)? {SOURCE}[:：]\s*+ {_LINKS} (?:[.。]|$)
    | (?<=[.!?。]) \s*+ {_LINKS} $
    | \0 (?:[,;、\s]*+\0)*+
    | (?<={WIDE}) \n (?={WIDE})(?!・)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KEPT_WHOLE = re.compile(rf"`[^`]*+`|{QUOTATION.pattern}")
_CREDIT = re.compile(r"(?i)\b(?:according to|says|said|found|reports|reported|shows)\b|によ[るれ]")
_AMOUNT = re.compile(r"[%％$€£¥]")


def read_sentences(markdown: str, authored: Authored | None = None) -> list[Sentence]:
    """Every sentence that could make a claim, in order. `authored` is for a person's draft."""
    return list(_sentences_in(_parsed(markdown, authored), authored))


def with_code(
    markdown: str, prose: Sequence[Sentence], authored: Authored | None
) -> list[Sentence]:
    """The text's sentences with its blocks of code among them.

    A block cites what the sentence that leads up to it cites.
    """
    lines, code = [sentence.line for sentence in prose], []
    for block in _parsed(markdown, authored).of_kind("code"):
        before = bisect_left(lines, block.line)
        if text := block.text.strip():
            cites = prose[before - 1].cites if before else ()
            code.append(Sentence(line=block.line, text=text, cites=cites, code=True))
    return sorted([*prose, *code], key=lambda sentence: sentence.line)


def _parsed(markdown: str, authored: Authored | None) -> Document:
    return parse(markdown, authored.dialect) if authored else parse(markdown)


@lru_cache(maxsize=4)
def _sentences_in(document: Document, authored: Authored | None) -> list[Sentence]:
    listed = dict.fromkeys(source_list(document))
    citing = authored and AuthoredCitations(document, authored, listed)
    if citing:
        notes, names = citing.notes, citing.names
        listed |= dict.fromkeys(block for block in names if not block.within("footnote"))
    else:
        notes = {label: linked_sources(note.walk()) for label, note in document.footnotes.items()}
        notes, names = _numbered(listed) | notes, {}
    blocks = document.of_kind("paragraph", "heading", "row", "definition")
    # Each group holds its sentences, and what a sentence with no citation near it falls back on.
    groups: list[tuple[list[Sentence], list[Cites]]] = []
    # A footnote with no link of its own takes the citations of the paragraph that refers to it.
    around: dict[str, Cites] = {}
    # A list or table takes those of a lead-in that credits it.
    following = {it: after for it, after in pairwise(document.blocks) if after.children}
    led_in: dict[Node, Cites] = {}
    for first, members in groupby(blocks, _group):
        found, cited = [], []
        for block in members:
            spans = citing.spans(block) if citing else block.spans
            phrases = read_phrases(spans, notes)
            cited.append(_distinct(phrase.cites for phrase in phrases) or names.get(block, ()))
            is_note = block in listed or bool(block.within("footnote"))
            own = _read(block, spans, phrases, is_note=is_note)
            found += _citing(own, cited[-1])
            markers = "".join(span.text for span in block.spans if span.kind == "citation")
            around |= dict.fromkeys(marker_ids(markers), cited[-1])
        if first.kind == "footnote" and not any(cited):
            cited.append(around.get(first.label, ()))
        if not any(cited):
            cited.append(led_in.get((*first.inside, first)[0], ()))
        elif following.get(first) and found and _credits_what_follows(first, found[-1]):
            led_in[following[first]] = found[-1].cites
        apart = first.kind in ("footnote", "definition") or block in listed
        if apart or not groups or any(not sentence.aside for sentence in found):
            groups.append((found, cited))
        else:
            # "Source: …" on a line of its own speaks for what stands above it.
            groups[-1][0].extend(found)
            groups[-1][1].extend(cited)
    every = (each for found, cited in groups for each in _citing(found, _distinct(cited)))
    return sorted(every, key=lambda sentence: sentence.line)


def _credits_what_follows(block: Node, last: Sentence) -> bool:
    """Whether the block ends on a colon, with a citation after it or words of credit before."""
    is_marked = any(span.kind == "citation" for span in block.spans[-1:])
    return last.text.endswith((":", "：")) and (is_marked or bool(_CREDIT.search(last.text)))


def _group(block: Node) -> Node:
    """The block whose citations this one shares: its footnote, quote or table, or else itself."""
    return [*block.within("footnote"), *block.within("blockquote", "table"), block][0]


def _citing(some: list[Sentence], cites: Cites) -> list[Sentence]:
    """The sentences, with `cites` given to those that have none."""
    return [each if each.cites else each.model_copy(update={"cites": cites}) for each in some]


def _distinct(cites: Iterable[Cites]) -> Cites:
    return tuple(dict.fromkeys(cite for some in cites for cite in some))


def _numbered(entries: Iterable[Node]) -> dict[str, Cites]:
    """What a plain [1] in the text cites: the links of the entry with that number."""
    cites: dict[str, Cites] = {}
    for entry in entries:
        label = "".join(f"[{it.label}]" for it in entry.within("list_item")[-1:] if it.label)
        for phrase in read_phrases(entry.spans, {}):
            if re.fullmatch(r"\[\d+\]", phrase.text):
                label = phrase.text
            if label:
                cites[label] = cites.get(label, ()) + phrase.cites
    return cites


def _read(
    block: Node, spans: Sequence[Span], phrases: Sequence[Phrase], *, is_note: bool
) -> list[Sentence]:
    """The block's sentences, and those of its asides that say something."""
    written = "".join(phrase.text or "\0" for phrase in phrases)
    phrase_at = [phrase for phrase in phrases for _ in phrase.text or "\0"]
    read = _positions_read(phrases, written)
    # What cites a passage is a claim, wherever it stands.
    is_note &= not any(MARKER.fullmatch(f"[^{cite}]") for it in phrases for cite in it.cites)
    found = list(_sentences(block, written, phrase_at, read, is_note))
    unlinked = "".join(phrase.text for phrase in phrases if not phrase.cites)
    whole = Sentence(line=block.line, text=" ".join(each.text for each in found), aside=True)
    if block.kind == "definition" or (is_note and not says_something(whole, unlinked)):
        found = []
    kept = {id(phrase_at[position]) for position in read}
    labels = [phrase for phrase in phrases if phrase.cites and id(phrase) not in kept]
    found = [it for it in found if not is_note or says_something(it, unlinked)]
    return found + list(asides(block, spans, labels))


def _sentences(
    block: Node, written: str, phrase_at: Sequence[Phrase], read: Sequence[int], aside: bool
) -> Iterator[Sentence]:
    text = "".join(written[position] for position in read)
    start = 0
    for first, last in pairwise(_cuts(text)):
        if not re.search(r"[^\W_]", text[first:last]):
            continue
        # It reaches to the next sentence's first letter, so it takes the citations in between.
        end = read[last] if last < len(read) else len(written)
        cites = _distinct(phrase.cites for phrase, _ in groupby(phrase_at[start:end]))
        start = end
        yield Sentence(
            line=phrase_at[read[last - len(text[first:last].lstrip())]].line,
            text=" ".join(text[first:last].split()).strip(" |"),
            cites=cites,
            cites_itself=bool(cites),
            heading=block.kind == "heading",
            quoted=bool(block.within("blockquote")),
            aside=aside,
        )


def _positions_read(phrases: Sequence[Phrase], written: str) -> list[int]:
    """The positions of the characters that are left once citations are taken out."""
    read: list[int] = []
    done = 0
    for hidden in _NOT_READ.finditer("".join(map(_outline, phrases))):
        read += range(done, hidden.start())
        done = hidden.end()
        while read and written[read[-1]].isspace() and not written[done : done + 1].isalnum():
            read.pop()
    return [*read, *range(done, len(written))]


def _outline(phrase: Phrase) -> str:
    if phrase.cites and not _AMOUNT.search(phrase.text):
        return "\1" * len(phrase.text) or "\0"
    return phrase.text.replace("\1", "?") or "\0"


def _cuts(text: str) -> Iterator[int]:
    whole = [found.span() for found in _KEPT_WHOLE.finditer(text)]
    for cut in accumulate(map(len, sentences(text)), initial=0):
        before = bisect_left(whole, (cut, 0))
        if not before or whole[before - 1][1] <= cut:
            yield cut
