"""The marks by which people cite: `[1]`, `[1, 2]`, `[1-3]`, `¹`, and those that lead nowhere."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby

from agents.editorial.characters import SUBSCRIPTS, SUPERSCRIPTS
from agents.editorial.document.sentences import QUOTATION
from agents.editorial.document.spans import Span

LONGEST_RANGE = 50

_SHIFTED = {"<sup": SUPERSCRIPTS, "<sub": SUBSCRIPTS}
_BRACKETED = r"[\[［【][1-9１-９]\d{0,2}(?: ?[-–,;、，] ?[1-9１-９]\d{0,2})*+[\]］】]"
_RAISED = r"⁽?[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}+(?:(?:, ?|[˒⁻])[¹²³⁴-⁹][⁰¹²³⁴-⁹]{0,2}+)*+⁾?"
_MARK = re.compile(
    rf"(?P<bracketed>(?:{_BRACKETED})++)|(?P<raised>{_RAISED})|(?P<note>\[\^[^\[\]\s]++\])"
    r"|(?<![A-Za-z\d_\])])\[(?P<words>[^\[\]]++)\]\[(?P<label>[^\[\]^]*+)\](?!\[)"
)
_LEADING = re.compile(rf"(?:{_BRACKETED}|{_RAISED})(?![.,。、])(?=.)")
_IS_INDEXED = re.compile(r"[A-Za-z_]\w*+$(?<![^\0-\x7f])|\]$")
_TAKES_A_LIST = re.compile(r"(?i)(?:=|\b(?:range|interval|list|array|shape|is|of|to|in|as)) $")
_TAKES_A_POWER = re.compile(
    r"(?:(?<![A-Za-z])(?:[A-Za-z]|[kcmµμnd]m|ft|in|mi|yd|sin|cos)|(?<![\d,.])(?:10|\d)|[⁰⁻⁺ ]|^)$"
)
_WORDS = ("text", "number", "citation", "softbreak", "hardbreak")
_NAME_IN_CODE = re.compile(r"\w++(?:\.\w++)++")


def with_raised_text(spans: Iterable[Span]) -> Iterator[Span]:
    """The spans, with the numbers in `<sup>` and `<sub>` written as ¹ and ₁."""
    shift = None
    for span in spans:
        if span.kind == "tag" and span.text.lower().startswith(("<su", "</su")):
            shift = _SHIFTED.get(span.text[:4].lower())
        elif shift and span.kind == "text" and re.fullmatch(r"[\d\s,()–-]+", span.text):
            span = span._replace(text=span.text.translate(shift))
        yield span


def leading_mark(text: str) -> str:
    """The label, as in `[1]`, of the entry that this text opens. Nothing if it opens none."""
    found = _LEADING.match(text)
    labels = _labels(found[0]) if found else []
    return labels[0] if len(labels) == 1 else ""


def without_leading_mark(text: str) -> str:
    found = _LEADING.match(text)
    return text[found.end() :].lstrip(": ") if found else text


def has_marks(markdown: str) -> bool:
    return bool(re.search(r"[\[［【]\d{1,3}[-–,\\\]］】](?!\()|[¹²³⁴-⁹]|<sup", markdown))


def is_dangling(cite: str) -> bool:
    """Whether the citation is a mark that has no entry, and not an address."""
    return cite.startswith("[") or bool(_MARK.fullmatch(cite))


class Marks:
    """Reads the marks of one draft, given the labels of its entries."""

    def __init__(self, labels: Container[str], text: str, *, shared_links: bool) -> None:
        """`shared_links` says that links may be defined in another file."""
        self._labels, self._shared_links = labels, shared_links
        self._has_list = "[1]" in labels
        touching = re.findall(r"[a-z]{2}(\[\d{1,3}\])[.,;]", text)
        self._touches_words = any(label in labels for label in touching)

    def read(self, spans: Sequence[Span]) -> Iterator[Span]:
        """The spans, with a `number` for each mark that has an entry, or else an `address`."""
        groups = [list(members) for _, members in groupby(with_raised_text(spans), _is_plain)]
        texts = ["".join(it.text for it in group if it.kind in _WORDS) for group in groups]
        to_go = _quoted_to_go("".join(texts))
        before, end = "", 0
        for group, text in zip(groups, texts, strict=True):
            start, end = end, end + len(text)
            if _is_plain(group[0]):
                yield from self._split(Span("text", text, group[0].line), before, to_go[start:end])
                before = text[-20:]
                continue
            for span in group:
                yield from (
                    self._notes(span, to_go[start] > 0) if span.kind == "citation" else [span]
                )
                if span.kind != "tag":
                    before = "\n" if span.text == "\n" else before[-20:] + "”"

    def _notes(self, span: Span, is_quoted: bool) -> Iterator[Span]:
        for label in re.findall(r"[^\[\]^,\s]+", span.text):
            mark = span._replace(text=f"[^{label}]")
            if label in self._labels:
                yield mark
            elif not is_quoted:
                yield _dangling(mark.text, span)

    def _split(self, span: Span, earlier: str, to_go: Sequence[int]) -> Iterator[Span]:
        text, done = span.text, 0
        for found in _MARK.finditer(text):
            before = (earlier + text[max(found.start() - 20, 0) : found.start()])[-20:]
            if labels := self._cited(found, before):
                words = found["words"] if not re.fullmatch(r"\d+", found["words"] or "0") else ""
                yield span._replace(text=text[done : found.start()] + words)
                # A mark in a quotation is the source's own, unless it ends it and has an entry.
                left = 0 if found["words"] else to_go[found.end() - 1]
                for label in labels:
                    if label in self._labels and left <= len(".”"):
                        yield span._replace(kind="number", text=label)
                    elif not left:
                        yield _dangling(_as_written(label, found), span)
                done = found.end()
        yield span._replace(text=text[done:])

    def _cited(self, found: re.Match[str], before: str) -> list[str]:
        """The labels that a mark cites. None if it is an index, a power or a list of numbers."""
        if found["note"]:
            return [found[0]]
        if found["words"]:
            # MkDocs finds the names of documented code by itself.
            label = found["label"] or found["words"]
            return [] if self._shared_links or _NAME_IN_CODE.fullmatch(label) else [f"[{label}]"]
        labels = _labels(found[0])
        known = any(label in self._labels for label in labels)
        if found["raised"]:
            after_a_stop = bool(re.search(r"[.,;:!?。、”」]$", before))
            is_mark = known or after_a_stop or (self._has_list and found[0] not in "²³")
            return labels if is_mark and not _TAKES_A_POWER.search(before) else []
        if _IS_INDEXED.search(before):
            is_word = re.search(r"[A-Za-z]{2}$", before)
            return labels if is_word and (known or self._touches_words) else []
        is_list = len(labels) > 1 and _TAKES_A_LIST.search(before)
        return labels if known or not is_list else []


def _is_plain(span: Span) -> bool:
    return span.kind in ("text", "number", "emphasis") and not span.target


def _quoted_to_go(text: str) -> list[int]:
    """For each position, how many characters of its quotation follow it. Outside one, 0."""
    to_go = [0] * (len(text) + 1)
    for found in QUOTATION.finditer(text):
        to_go[found.start() + 1 : found.end()] = reversed(range(len(found[0]) - 1))
    return to_go


def _as_written(label: str, mark: re.Match[str]) -> str:
    """The mark, or the one of its numbers that has this label."""
    if _labels(mark[0]) == [label] and not mark["words"]:
        return mark[0]
    return label[1:-1].translate(SUPERSCRIPTS) if mark["raised"] else label


def _dangling(mark: str, span: Span) -> Span:
    return span._replace(kind="address", text=mark, target=mark)


def _labels(mark: str) -> list[str]:
    numbers: list[int] = []
    for first, last in re.findall(r"(\d+)(?: ?[-–−] ?(\d+))?", unicodedata.normalize("NFKC", mark)):
        if not 0 <= int(last or first) - int(first) < LONGEST_RANGE:
            return []
        numbers += range(int(first), int(last or first) + 1)
    return [f"[{number}]" for number in numbers]
