"""Which of a text's citations the reader of an export sees, and where."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate

from agents.editorial.characters import printable
from agents.editorial.document.display.escaping import VERBATIM, link
from agents.editorial.document.parser import MARKER, marker_ids
from agents.editorial.export.paragraphs import Paragraph, shown_letters, with_prose
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Source

_LONGEST_NAME = 60
"""The longest title that labels a link. It is in bytes, so Japanese gets fewer letters."""
_MARKERS = re.compile(
    rf"{VERBATIM}|(?P<stop>(?<![.\s])(?<!\.\w)(?<!etc|Inc|Ltd)[.。])?"
    rf"(?P<space>(?<!\s)\s++)?(?P<found>{MARKER.pattern})"
)
_IN_A_LINK = re.compile(r"[^\[\]]*+\][(\[](?!\^)")


class ShownCitations:
    """One edition's citations, in its style. `is_shown` says whether a source may be named."""

    def __init__(self, edition: Edition, is_shown: Callable[[Source], bool]) -> None:
        self._edition = edition
        self._sources = {id_: it.source for id_, it in edition.passages.items()}
        self._linked = edition.citations == "links"
        self.shown = {
            id_
            for id_, source in self._sources.items()
            if edition.citations != "none" and is_shown(source) and (source.url or not self._linked)
        }
        self.left_out: dict[str, list[str]] = defaultdict(list)
        """For a sentence's letters, the ids that it cites and the reader does not see."""
        self.text = with_prose(edition.text, self._for_readers)
        """The text with only the markers that are shown, each where its mark or link goes."""

    def _for_readers(self, paragraph: Paragraph) -> str:
        text = paragraph.source
        markers = [it for it in _MARKERS.finditer(text) if it["found"]]
        parts = paragraph.sentences() if markers else []
        ends = list(accumulate(map(len, parts)))
        places = [bisect_left(ends, it.start() + len(it["stop"] or "")) for it in markers]
        written, done = [], 0
        for n, (marker, place) in enumerate(zip(markers, places, strict=True)):
            ids = marker_ids(marker["found"])
            runs_on = (
                paragraph.kind != "row"
                and places[n + 1 : n + 2] in ([place], [place + 1])
                and self._named(ids) == self._named(marker_ids(markers[n + 1]["found"]))
            )
            unfit = self._linked and (
                paragraph.kind == "heading" or _IN_A_LINK.match(text, marker.end())
            )
            left_out = [
                id_
                for id_ in ids
                if id_ in self._sources
                and (runs_on or unfit or id_ not in self.shown or self._links_to(parts[place], id_))
            ]
            if left_out:
                self.left_out[shown_letters(parts[place])] += left_out
            kept = [id_ for id_ in ids if id_ not in left_out]
            written += [text[done : marker.start()], self._placed(marker, kept)]
            done = marker.end()
        return "".join(written) + text[done:]

    def _named(self, ids: list[str]) -> set[str]:
        return {self._sources[id_].identity for id_ in ids if id_ in self._sources}

    def _links_to(self, sentence: str, id_: str) -> bool:
        return self._linked and f"]({self._sources[id_].url})" in sentence

    def _placed(self, marker: re.Match[str], ids: list[str]) -> str:
        stop, space = marker["stop"] or "", marker["space"] or ""
        marks = "".join(f"[^{id_}]" for id_ in ids)
        if self._linked and self.shown.issuperset(ids) and ids:
            return marks + stop
        if ids:
            return marker[0] if ids == marker_ids(marker["found"]) else stop + space + marks
        return stop + space * marker.string[marker.end() : marker.end() + 1].isalnum()


def linked_names(sources: Iterable[Source], *, wide: bool) -> str:
    """A citation as published copy has it: each source's name as a link, in brackets."""
    links = dict.fromkeys(link(_short_name(it), it.url or "") for it in sources)
    named = f"（{'、'.join(links)}）" if wide else f" ({'; '.join(links)})"
    return named if links else ""


def _short_name(source: Source) -> str:
    """The page's title without its site's name, or the site if that is long or no title at all."""
    title = re.split(r" [-–—·] |[|｜]", printable(source.title))[0].strip()
    is_name = title and not re.search(r"://|\.[a-z]{2,4}$", title)
    fits = is_name and len(title.encode(errors="replace")) <= _LONGEST_NAME
    return title if fits else source.site or title
