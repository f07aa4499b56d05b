"""Tells our citations from an editor's own footnotes, and turns ours back into passage ids."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from agents.editorial.document.citations import UNKNOWN, named
from agents.editorial.document.escaping import CODE_SPAN
from agents.editorial.document.parser import MARKER, marker_ids
from agents.editorial.document.tree import parse
from agents.editorial.export.paragraphs import Paragraph, paragraphs
from agents.editorial.export.prepared import PreparedEdition

_OURS = "source-"
_CITATION = re.compile(rf"\\.|{CODE_SPAN}|(?P<found>{MARKER.pattern}|\[\?\])")
_LABEL = re.compile(rf"\\.|{CODE_SPAN}|\[\^(?P<found>[\w-]+)\]")
_TYPED = re.compile(rf"{CODE_SPAN}|(?P<found>\\?\[\d{{1,4}}\\?\])(?!\()")
_ADDRESS = re.compile(r"\]\((https?://[^)\s]+)")


def without_source_list(markdown: str, prepared: PreparedEdition, *, word: bool) -> list[Paragraph]:
    """The paragraphs outside our list of sources, with each of our citations as `[^source-1]`."""
    entries = {str(n): _gist(named(source)) for n, source in prepared.sources.items()}
    numbers = {entry: number for number, entry in entries.items()}
    labels = {} if word else {number: _OURS + number for number in entries}
    taken = parse(prepared.edition.text).footnotes

    def is_ours(entry: Paragraph) -> bool:
        label, gist = entry.footnote, _gist(entry.source.partition("]:")[2])
        number = label.removeprefix(_OURS) if word else label
        if word and number == label:
            if label.isdigit() and label in taken:
                labels[label] = f"{label}-v{prepared.edition.number}"
            return False
        # A corrected title is still our entry. Another address or a new remark is theirs.
        ours = entries.get(number)
        if not (ours and (ours == gist or (ours[1] and ours[1] == gist[1]))):
            number = numbers.get(gist, "")
        labels[label] = _OURS + number if number else label.replace(_OURS, "added-")
        return bool(number)

    kept, gap = [], ""
    for each in paragraphs(markdown):
        # A footnote of theirs that follows ours must not run into the paragraph above.
        gap = max(each.gap, gap, key=len)
        if not (each.footnote and is_ours(each)):
            kept.append(replace(each, gap=gap))
            gap = ""
    return [
        each
        if each.kind == "code"
        else replace(each, source=_sub(_LABEL, lambda it: f"[^{labels.get(it, it)}]", each.source))
        for each in kept
    ]


def with_typed_citations(text: str, old: str, prepared: PreparedEdition) -> str:
    """The text with a citation for each `[2]` that someone typed in Word for a listed source."""

    def cite(typed: str) -> str:
        number = typed.strip("\\[]")
        listed = int(number) in prepared.sources and f"[{number}]" not in old.replace("\\", "")
        return f"[^{_OURS}{number}]" if listed else typed

    return _sub(_TYPED, cite, text)


class MarkerRestorer:
    def __init__(self, prepared: PreparedEdition) -> None:
        self._labels = {
            id_: _OURS + label if label.isdigit() else label
            for id_, label in prepared.labels.items()
        }
        self._ids: dict[str, list[str]] = {}
        for id_, label in self._labels.items():
            self._ids.setdefault(label, []).append(id_)

    def restored(self, text: str, old: str) -> str:
        """The text, with each citation's ids taken from the likeliest claim in the `old` one."""
        claims = [(pairs(claim), marker) for claim, marker in _claims(old) if marker != UNKNOWN]
        markers = []
        for turn, (claim, marker) in enumerate(_claims(text)):
            words = pairs(claim)
            # Of equally likely ones, the one in the same position wins.
            near = sorted(range(len(claims)), key=lambda n: abs(n - turn))[:20]
            near.sort(key=lambda n: -likeness(words, claims[n][0]))
            markers.append(self._marker(marker, [claims[n][1] for n in near]))
        return _sub(_CITATION, lambda _: markers.pop(0), text)

    def _marker(self, cited: str, old: list[str]) -> str:
        labels = marker_ids(cited) or [UNKNOWN]
        known = [
            (marker, {id_: self._labels.get(id_, UNKNOWN) for id_ in marker_ids(marker)})
            for marker in old
        ]
        for marker, ids in known:
            if labels == list(dict.fromkeys(ids.values())):
                return marker
            if set(labels) & set(ids.values()):
                break
        if not any(label in self._ids or label == UNKNOWN for label in labels):
            return cited
        written: list[str] = []
        for label in labels:
            stood_for = ([id_ for id_ in ids if ids[id_] == label] for _, ids in known)
            written += next(filter(None, stood_for), self._ids.get(label, [label]))
        return "".join(id_ if id_ == UNKNOWN else f"[^{id_}]" for id_ in written)


def pairs(text: str) -> frozenset[str]:
    """The pairs of neighbouring letters, which compare texts with spaces or without."""
    return frozenset(map(str.__add__, text, text[1:]))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return shared and shared / (len(one) + len(other) - shared)


def _claims(text: str) -> Iterator[tuple[str, str]]:
    """Each run of markers in the text, after the words that lead up to it."""
    done = 0
    for found in _CITATION.finditer(text):
        if found["found"]:
            yield text[done : found.start()], found[0]
            done = found.end()


def _gist(entry: str) -> tuple[str, tuple[str, ...]]:
    """An entry's letters and addresses, which outlast any program's way of writing them."""
    return re.sub(r"[\W_]", "", entry), tuple(_ADDRESS.findall(entry))


def _sub(pattern: re.Pattern[str], change: Callable[[str], str], text: str) -> str:
    return pattern.sub(lambda it: change(it["found"]) if it["found"] else it[0], text)
