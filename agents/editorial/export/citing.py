"""Which of a text's citations a reader sees, and how those that an export left out come back."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from agents.editorial.document.display.escaping import CODE_SPAN, destination, link
from agents.editorial.document.parser import MARKER, marker_ids
from agents.editorial.document.sentences import sentences
from agents.editorial.document.tree import printable
from agents.editorial.export.paragraphs import Paragraph, paragraphs, with_prose
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Source

REWORDED = 65
"""Out of 100. Unrelated sentences of one language score about 40."""
SHORTEST_CLAUSE = 6

_LONGEST_NAME = 60
"""In bytes, so that a Japanese name has fewer letters."""
_MARKERS = re.compile(
    rf"\\.|{CODE_SPAN}|(?P<stop>(?<![.\s])(?<!\.\w)(?<!etc|Inc|Ltd)[.。])?"
    rf"(?P<space>(?<!\s)\s++)?(?P<found>{MARKER.pattern})"
)
_IN_A_LINK = re.compile(r"[^\[\]]*+\][(\[](?!\^)")
_NO_BREAK = re.compile(rf"\\.|{CODE_SPAN}")
_LINK = r"\[(?:\\.|[^\[\]\\])++\]\(([^\s()]++)\)"
_LINKED_NAMES = re.compile(
    rf"{CODE_SPAN}| ?[(（](?P<links>{_LINK}(?:(?:; |、){_LINK})*+)[)）](?P<stop>[.。])?"
)


class Citing:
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
        self._left_out: dict[str, list[str]] = defaultdict(list)
        """For a sentence's letters, the ids that it cites and the reader does not see."""
        self.text = with_prose(edition.text, self._for_readers)
        """The text with only the markers that are shown, each where its mark or link goes."""

    def _for_readers(self, paragraph: Paragraph) -> str:
        text = paragraph.source
        markers = [it for it in _MARKERS.finditer(text) if it["found"]]
        parts = _sentences(paragraph) if markers else []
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
                self._left_out[letters(parts[place])] += left_out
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

    def restored(self, edited: str) -> str:
        """An edited export's text, in which each sentence cites again what had been left out."""
        if not self._left_out:
            return edited
        stored = [it for it in paragraphs(self._edition.text) if it.kind != "code"]
        old = {letters(it): it.strip() for each in stored for it in _sentences(each)}
        prose = (it for it in paragraphs(edited) if it.kind != "code")
        new = [letters(it) for each in prose for it in _sentences(each)]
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
            words, bare = letters(sentence), sentence.rstrip("\\| \n")
            has = marker_ids("".join(MARKER.findall(sentence)))
            lost = (id_ for it in earlier(words) for id_ in self._left_out.get(it, ()))
            missing = [id_ for id_ in dict.fromkeys(lost) if id_ not in has] if words else []
            was = old.get(words, "")
            same = "".join(MARKER.sub("", was).split()) == "".join(MARKER.sub("", bare).split())
            if missing and same and {*has, *missing} == {*marker_ids("".join(MARKER.findall(was)))}:
                return sentence.replace(bare.strip(), was, 1)
            return bare + "".join(f"[^{id_}]" for id_ in missing) + sentence[len(bare) :]

        return with_prose(
            edited,
            lambda it: it.source if it.source in untouched else "".join(map(cited, _sentences(it))),
        )


def linked_names(sources: Iterable[Source], *, wide: bool) -> str:
    """A citation as published copy has it: each source's name as a link, in brackets."""
    links = dict.fromkeys(link(_short_name(it), it.url or "") for it in sources)
    named = f"（{'、'.join(links)}）" if wide else f" ({'; '.join(links)})"
    return named if links else ""


def links_as_marks(text: str, labels: Mapping[str, str], stored: str) -> str:
    """The text with marks in place of `linked_names`. `labels` are by the source's address."""
    known = {destination(url): label for url, label in labels.items()}

    def marks(found: re.Match[str]) -> str:
        urls = [destination(it) for it in re.findall(_LINK, found["links"] or "")]
        if not urls or found["links"] in stored or not known.keys() >= set(urls):
            return found[0]
        return (found["stop"] or "") + "".join(f"[^{known[url]}]" for url in urls)

    return with_prose(text, lambda it: _LINKED_NAMES.sub(marks, it.source))


def letters(sentence: str) -> str:
    return re.sub(r"\]\([^()]*\)|[\W_]", "", MARKER.sub("", sentence)).casefold()


def _short_name(source: Source) -> str:
    """The page's title without its site's name, or the site if that is long or no title at all."""
    title = re.split(r" [-–—·] |[|｜]", printable(source.title))[0].strip()
    is_name = title and not re.search(r"://|\.[a-z]{2,4}$", title)
    fits = is_name and len(title.encode(errors="replace")) <= _LONGEST_NAME
    return title if fits else source.site or title


def _sentences(paragraph: Paragraph) -> list[str]:
    """Its sentences, and a row's cells. Joined, they are its source again."""
    text = paragraph.source
    cuts = set(accumulate(map(len, sentences(text))))
    if paragraph.kind == "row":
        cuts |= {it.start() for it in re.finditer(r"\|", text)}
    for found in _NO_BREAK.finditer(text):
        cuts -= set(range(found.start() + 1, found.end()))
    return [text[start:end] for start, end in pairwise(sorted({0, *cuts, len(text)}))]


def _in_the_place_of(old: list[str], new: list[str]) -> dict[str, str]:
    """For each sentence that was rewritten between neighbours that stayed, what it had been."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return {
        new[start + n]: old[first + n]
        for step, first, last, start, end in steps
        if step == "replace" and len(steps) > 1 and last - first == end - start
        for n in range(end - start)
    }
