"""Tells our list of sources from an editor's own footnotes and the lines around it."""

import re
from collections.abc import Collection, Container, Mapping
from dataclasses import replace
from itertools import product
from textwrap import dedent
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from agents.editorial.characters import letters
from agents.editorial.document.display.citations import named
from agents.editorial.document.display.escaping import CODE_SPAN, VERBATIM
from agents.editorial.document.parser import marker_ids
from agents.editorial.document.tree import parse
from agents.editorial.export.paragraphs import Paragraph, paragraphs
from agents.editorial.export.prepared import OURS, PreparedEdition
from agents.editorial.read_back.markers import claims_in, substituted

_SAME_TITLE = 85
_LONGEST_ENTRY = 8
"""The most lines that an entry takes, once an editor's program has wrapped it."""
_LABEL = re.compile(rf"{VERBATIM}|\[\^(?P<found>[\w-]+)\]")
_TYPED = re.compile(rf"{CODE_SPAN}|(?P<found>\\?\[\d{{1,4}}\\?\])(?!\()")
_ADDRESS = re.compile(r"\]\((https?://[^)\s]+)")


class _Gist(NamedTuple):
    """An entry's letters and addresses, which stay the same however a program rewrites it."""

    letters: str
    addresses: tuple[str, ...]


def without_source_list(markdown: str, prepared: PreparedEdition, *, word: bool) -> list[Paragraph]:
    """The paragraphs outside our list of sources, with each of our citations as `[^source-1]`."""
    listed = {str(n): _gist(named(source)) for n, source in prepared.sources.items()}
    labels = {} if word else {number: OURS + number for number in listed}
    every, taken = paragraphs(markdown), parse(prepared.edition.text).footnotes
    entries: dict[str, _Gist] = {}
    places: dict[str, tuple[int, str]] = {}
    for place, each in ((n, it) for n, it in enumerate(every) if it.footnote):
        label = each.footnote
        if not word or label.startswith(OURS):
            # Of two with one label, ours is the later.
            entries[label], rest = _entry(each.source.partition("]:")[2], listed.values())
            places[label] = place, rest
            labels[label] = label.replace(OURS, "added-")
        elif label.isdigit() and label in taken:
            labels[label] = f"{label}-v{prepared.edition.number}"
    ours = _numbers(entries, listed, _labels_in_place(every, prepared))
    labels |= {label: OURS + number for label, number in ours.items()}

    below = dict(places[label] for label in ours)
    kept, gap, under_ours = [], "", False
    for place, each in enumerate(every):
        # A footnote of theirs that follows ours must not run into the paragraph above.
        gap = max(each.gap, gap, key=len)
        under_ours = place in below or (under_ours and each.inside[:1] == ("footnote",))
        if not under_ours:
            kept.append(replace(each, gap=gap))
            gap = ""
        else:
            typed = paragraphs(dedent(below.get(place, each.source)))
            kept += (replace(it, gap=it.gap or "\n\n") for it in typed)
    return [
        each
        if each.kind == "code"
        else replace(
            each, source=substituted(_LABEL, lambda it: f"[^{labels.get(it, it)}]", each.source)
        )
        for each in kept
    ]


def _entry(footnote: str, listed: Collection[_Gist]) -> tuple[_Gist, str]:
    """A footnote's gist, and the lines that were typed right under it, which Markdown runs on."""
    lines = footnote.split("\n")
    gists = [_gist(" ".join(lines[: n + 1])) for n in range(min(len(lines), _LONGEST_ENTRY))]
    best = max(gists, key=lambda it: max((ratio(it.letters, o.letters) for o in listed), default=0))
    return best, "\n".join(lines[gists.index(best) + 1 :])


def _numbers(
    entries: Mapping[str, _Gist], listed: Mapping[str, _Gist], in_place: Container[tuple[str, str]]
) -> dict[str, str]:
    """The source's number for each label whose entry is ours, however it was retitled or moved."""

    def is_retitled(label: str, number: str) -> bool:
        entry, ours = entries[label], listed[number]
        if number in found.values() or not set(entry.addresses) <= set(ours.addresses):
            return False
        alike = ratio(entry.letters, ours.letters) >= _SAME_TITLE
        return alike or (label, number) in in_place or label == OURS + number

    def has_address(label: str, number: str) -> bool:
        return (
            bool(listed[number].addresses) and listed[number].addresses == entries[label].addresses
        )

    found: dict[str, str] = {}
    for fits in (lambda label, n: entries[label] == listed[n], has_address, is_retitled):
        for label in entries:
            own = label.removeprefix(OURS)
            numbers = sorted(listed, key=lambda number: number != own) if label not in found else []
            if number := next((it for it in numbers if fits(label, it)), None):
                found[label] = number
    return found


def _labels_in_place(some: list[Paragraph], prepared: PreparedEdition) -> set[tuple[str, str]]:
    """Each label of the file, with the number of a source that we cited after the same sentence."""
    ours = {claim.words: claim.marker for claim in claims_in(paragraphs(prepared.body))}
    return {
        pair
        for claim in claims_in(some)
        for pair in product(marker_ids(claim.marker), marker_ids(ours.get(claim.words, "")))
    }


def with_typed_citations(text: str, old: str, prepared: PreparedEdition) -> str:
    """The text with a citation for each `[2]` that someone typed in Word for a listed source."""

    def cite(typed: str) -> str:
        number = typed.strip("\\[]")
        listed = int(number) in prepared.sources and f"[{number}]" not in old.replace("\\", "")
        return f"[^{OURS}{number}]" if listed else typed

    return substituted(_TYPED, cite, text)


def _gist(entry: str) -> _Gist:
    return _Gist(letters(entry), tuple(_ADDRESS.findall(entry)))
