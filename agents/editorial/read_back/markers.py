"""Turns an upload's numbered citations back into the passage ids that their sentences had."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from agents.editorial.characters import letters
from agents.editorial.document.display.citations import UNKNOWN
from agents.editorial.document.display.escaping import VERBATIM
from agents.editorial.document.parser import MARKER, marker_ids
from agents.editorial.document.sentences import sentences
from agents.editorial.export.paragraphs import Paragraph
from agents.editorial.export.prepared import OURS, PreparedEdition
from agents.editorial.read_back.citations import REWORDED, SHORTEST_CLAUSE

_CITATION = re.compile(rf"{VERBATIM}|(?P<found>{MARKER.pattern}|\[\?\])")


class Claim(NamedTuple):
    words: str
    """The letters of the sentence, or the part of one, that leads up to a run of markers."""
    marker: str


class MarkerRestorer:
    def __init__(
        self, prepared: PreparedEdition, stored: list[Paragraph], uploaded: list[Paragraph]
    ) -> None:
        self._labels = {
            id_: OURS + label if label.isdigit() else label
            for id_, label in prepared.labels.items()
        }
        self._ids: dict[str, list[str]] = {}
        for id_, label in self._labels.items():
            self._ids.setdefault(label, []).append(id_)
        self._kept = {claim.words for claim in claims_in(uploaded)}
        self._markers: dict[str, list[str]] = defaultdict(list)
        for claim in claims_in(stored):
            self._markers[claim.words].append(claim.marker)
        self._gone = [words for words in self._markers if words and words not in self._kept]

    def restored(self, text: str, old: str) -> str:
        """The text with passage ids. `old` is the stored paragraph that it most resembles."""
        near = list(_claims(old))
        markers = [
            self._marker(claim.marker, self._earlier(claim, turn, near))
            for turn, claim in enumerate(_claims(text))
        ]
        return substituted(_CITATION, lambda _: markers.pop(0), text)

    def _earlier(self, claim: Claim, turn: int, near: list[Claim]) -> list[str]:
        """The markers that the claim may have had, wherever it stood, with the likeliest first."""
        # Of equally likely ones, the one in the same position wins.
        near = [near[n] for n in sorted(range(len(near)), key=lambda n: abs(n - turn))[:20]]
        if same := [it.marker for it in near if it.words == claim.words]:
            return same
        if claim.words and claim.words in self._markers:
            return self._markers[claim.words]
        joined = [it for it in self._gone if len(it) >= SHORTEST_CLAUSE and it in claim.words]
        if len(joined) > 1:
            return ["".join(self._markers[words][0] for words in joined)]
        split = [it for it in self._gone if claim.words in it] if claim.words else []
        alike = process.extract(claim.words, self._gone, scorer=ratio, score_cutoff=REWORDED)
        anywhere = (*joined, *split[:5], *(words for words, *_ in alike))
        likely = [
            *(it for it in near if it.words not in self._kept),
            *(Claim(words, self._markers[words][0]) for words in anywhere),
        ]
        likely.sort(
            key=lambda it: (it.words not in (*joined, *split), -ratio(it.words, claim.words))
        )
        return [it.marker for it in likely]

    def _marker(self, cited: str, old: list[str]) -> str:
        labels = marker_ids(cited) or [UNKNOWN]
        known = [
            (marker, {id_: self._labels.get(id_, UNKNOWN) for id_ in marker_ids(marker)})
            for marker in old
            if marker != UNKNOWN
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


def claims_in(some: Iterable[Paragraph]) -> Iterator[Claim]:
    for each in some:
        if each.kind != "code":
            yield from _claims(each.body.partition("]:")[2] if each.footnote else each.body)


def _claims(text: str) -> Iterator[Claim]:
    done = 0
    for found in _CITATION.finditer(text):
        if found["found"]:
            lead = re.sub(r"\]\([^()]*\)", "", text[done : found.start()])
            words = filter(None, map(letters, reversed(sentences(lead))))
            yield Claim(next(words, ""), found[0])
            done = found.end()


def substituted(pattern: re.Pattern[str], change: Callable[[str], str], text: str) -> str:
    """The text with each match of the group `found` changed. Other matches are passed over."""
    return pattern.sub(lambda it: change(it["found"]) if it["found"] else it[0], text)
