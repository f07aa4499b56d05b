"""Brings back the citations that an export showed as links, or left out."""

import re
from difflib import SequenceMatcher

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from agents.editorial.document.display.escaping import CODE_SPAN, destination
from agents.editorial.document.parser import MARKER, marker_ids
from agents.editorial.export.paragraphs import paragraphs, shown_letters, with_prose
from agents.editorial.export.prepared import PreparedEdition

REWORDED = 65
"""The likeness, out of 100, from which a sentence rewords another. Unrelated ones score 40."""
SHORTEST_CLAUSE = 6
_LINK = r"\[(?:\\.|[^\[\]\\])++\]\(([^\s()]++)\)"
_LINKED_NAMES = re.compile(
    rf"{CODE_SPAN}| ?[(（](?P<links>{_LINK}(?:(?:; |、){_LINK})*+)[)）](?P<stop>[.。])?"
)


def links_as_marks(text: str, prepared: PreparedEdition, prefix: str) -> str:
    """An export's text with a footnote's mark, such as `[^PREFIX1]`, for each inline citation."""
    edition = prepared.edition
    if edition.citations != "links":
        return text
    known = {
        destination(edition.passages[id_].source.url or ""): prefix + label
        for id_, label in prepared.labels.items()
        if label.isdigit()
    }

    def marks(found: re.Match[str]) -> str:
        urls = [destination(it) for it in re.findall(_LINK, found["links"] or "")]
        if not urls or found["links"] in edition.text or not known.keys() >= set(urls):
            return found[0]
        return (found["stop"] or "") + "".join(f"[^{known[url]}]" for url in urls)

    return with_prose(text, lambda it: _LINKED_NAMES.sub(marks, it.source))


def with_left_out_citations(edited: str, prepared: PreparedEdition) -> str:
    """An edited export's text, in which each sentence cites again what had been left out."""
    if not (left_out := prepared.citations.left_out):
        return edited
    stored = [it for it in paragraphs(prepared.edition.text) if it.kind != "code"]
    old = {shown_letters(it): it.strip() for each in stored for it in each.sentences()}
    prose = (it for it in paragraphs(edited) if it.kind != "code")
    new = [shown_letters(it) for each in prose for it in each.sentences()]
    gone = sorted(old.keys() - {"", *new})
    replaced = _in_the_place_of(list(old), new)
    untouched = {it.source for it in stored}

    def earlier(words: str) -> list[str]:
        if words in old:
            return [words]
        joined = [it for it in gone if len(it) >= SHORTEST_CLAUSE and it in words]
        split = [it for it in gone if len(words) >= SHORTEST_CLAUSE and words in it]
        alike = process.extract(words, gone, scorer=ratio, score_cutoff=REWORDED, limit=1)
        in_place = [replaced[words]] if replaced.get(words) in gone else []
        return joined or [it for it, *_ in alike] or split[:1] or in_place

    def cited(sentence: str) -> str:
        words, bare = shown_letters(sentence), sentence.rstrip("\\| \n")
        has = marker_ids("".join(MARKER.findall(sentence)))
        lost = (id_ for it in earlier(words) for id_ in left_out.get(it, ()))
        missing = [id_ for id_ in dict.fromkeys(lost) if id_ not in has] if words else []
        was = old.get(words, "")
        same = "".join(MARKER.sub("", was).split()) == "".join(MARKER.sub("", bare).split())
        if missing and same and {*has, *missing} == {*marker_ids("".join(MARKER.findall(was)))}:
            return sentence.replace(bare.strip(), was, 1)
        return bare + "".join(f"[^{id_}]" for id_ in missing) + sentence[len(bare) :]

    return with_prose(
        edited,
        lambda it: it.source if it.source in untouched else "".join(map(cited, it.sentences())),
    )


def _in_the_place_of(old: list[str], new: list[str]) -> dict[str, str]:
    """For each sentence that was rewritten between neighbours that stayed, what it had been."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return {
        new[start + n]: old[first + n]
        for step, first, last, start, end in steps
        if step == "replace" and len(steps) > 1 and last - first == end - start
        for n in range(end - start)
    }
