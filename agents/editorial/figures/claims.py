"""Tells the figures that a sentence claims from numbers that claim nothing."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from agents.editorial.figures.amounts import MULTIPLES, PERIODS, SPANS
from agents.editorial.figures.dates import HOURS
from agents.editorial.figures.hedges import LEADING_HEDGE
from agents.editorial.figures.idioms import IDIOM, LOOSE_PHRASE
from agents.editorial.figures.lines import narrowed
from agents.editorial.figures.marks import without_marks
from agents.editorial.figures.meanings import Amount, Date, Figure, Hedge, Years
from agents.editorial.figures.names import REFERENCE, continues, name_of, with_spelling
from agents.editorial.figures.numerals import CARDINALS, ORDINALS, one_of
from agents.editorial.figures.references import references
from agents.editorial.figures.scanning import figures_in
from agents.editorial.figures.units import BARE, COUNT
from agents.editorial.model.finding import Sentence

# The most that a piece is taken to count of its own points, as in "7 ways to save".
LONGEST_LIST = 30
LARGEST_ILLUSTRATION = 10

_NO_CLAIM = re.compile(
    r"""
    # Code, addresses, indexes and emoji
      `[^`]*` | (?:https?://|www\.)[!-~]+ | \[\d{1,3}\] | (?<!\w):[a-z][\w+-]{1,60}+:(?!\w)
    # Numbering
    | ^\W{0,4}\d{1,2}(?:(?:\.\d{1,2})*(?:[.):、](?!\d)|\ufe0f?\u20e3)|\ [-–—|]\ (?!\d))
    | ^\W{0,4}Q\d[.:]
    | \(\d{1,2}\) | (?<=[:,;]\ )\d\) | (?<=and\ )\d\) | (?<=or\ )\d\)
    | (?<=:)\d\) | (?<=[やと、]\ )\d\)
    | (?i:(?:\b(?:step|tip|figure|table|example|option|idea)|^\W{0,4}(?:part|chapter|lesson|day))
        \ \#?(?:\d{1,2}(?:\.\d{1,2})?|one|two|three|four|five))\b(?!,\d|%)
    | (?:ステップ|手順|その|ポイント|ヒント|コツ|(?<![一-鿿])[図表例])
        \ ?\d{1,2}(?=[\s:.、をではのにと]|$)
    | 第[\d一二三四五六七八九十]{1,3}(?:[章節歩]|に|者|印象)
    | [\d一二三四五六七八九]{1,2}(?:つ目|つめ|点目)
    """,
    re.VERBOSE,
)
_NO_FIGURE = re.compile(
    rf"(?i)(?:{LEADING_HEDGE})?"
    rf"(?:{one_of([*MULTIPLES, *SPANS, *PERIODS, *HOURS])}|zero(?:-day)?|first|second|halved"
    r"|一[^割千万億兆]?|一[時週]間"
    r"|one(?![ -](?:per\b|perc|hund|thou|[mb]ill|trill|third|quarter|half|fifth|tenth|in\b|out of"
    r"|and a))\b.*)(?: or (?:so|more|less))?"
)
_OWN_POINTS = re.compile(
    r"(?i)(?:[ -][a-z-]+){0,2}?[ -](?:things|ways|tips|steps?|reasons|ideas|examples|questions"
    r"|points|lessons|takeaways|habits|tricks|mistakes|options|parts|rules|facts|changes|signs"
    r"|kinds|types|paths|approaches|groups|categories|halves|sections|principles|strategies)\b"
    r"|の?[^、。\d]{0,6}?(?:方法|コツ|ヒント|ポイント|理由|ステップ|こと|習慣|工夫|アイデア|例)|選"
)
_REFERS_BACK = re.compile(r"(?i)\b(?:these|those|the other|or) $")
_SPAN_OF_TIME = re.compile(r"[ -](?:minute|hour|day|week|month|year)s?$")
_HALF = re.compile(r"(?i)half|quarter")
_SHARE_FOLLOWS = re.compile(r" (?:of|the|a|as)\b")
_SHARE_DOES_NOT = re.compile(r"(?i)\b(?:first|second|third|fourth|last|latter|other|the) $")
_ALSO_NAMES = ("May", "March", "April", "June", "August", "Jan")
_WHEN = re.compile(r"(?i)\b(?:in|since|until|by|from|to|last|next|early|late|mid)[ -]$")
# The numbers that say where in a source to look.
_LOCATOR = re.compile(
    r"""
      (?i:\b(?:(?:pp?|no|nr|ch|sec|para|art|ed)\.|vol\.?|chapter
        |rfc|pep|iso|is[bs]n|doi|arxiv|pmid)|§):?\ ?\d[\w./:–-]*+
    # Words that can also be what is counted, as in "cargo volume 900 tonnes"
    | (?i:(?:^|(?<=[,;.(])\ ?|\b(?:see|at|on|in)\ )(?:pages?|volume|issue|section))\ \d[\d.–-]*+
      (?!,\d|\ (?!(?:of|in|and)\ )[a-z])
    | \b\d{1,2}(?:st|nd|rd|th)\ ed | \b\d{1,4}\ ?\(\d{1,4}\)(?:[,:]\ ?\d++(?:[-–]\d++)?)?
    | (?:[,:]\ |\b\d{1,4}[,:]\ ?|^)\d++[-–]\d++(?=\.?$|\.\ |\ \()
    | \d{1,4}(?:[-–〜~]\d{1,4})?(?:頁|ページ|[巻号版章])
    """,
    re.VERBOSE,
)
_EVENT_BEFORE = re.compile(
    r"(?i)(?:\b(?:in|on|since|until|by|from|to|of|before|after|during|was|were|is|are"
    r"|\w+ed)|:) $"
)
_CONSULTED = re.compile(r"(?i)\b(?:accessed|retrieved|published|updated|revised):? (?:[io]n )?$")
_EVENT_AFTER = re.compile(
    r" (?!(?:[a-z]+ ){0,3}(?:report|survey|study|edition|census|review|results|statistics|paper))"
    r"[a-z]|に(?!閲覧|アクセス)|から|まで|は"
)


class ClaimedFigure(NamedTuple):
    written: str
    figure: Figure
    needs_citation: bool
    """False for a figure, as in Windows 11, that is checked only if a source is cited."""
    name: str = ""

    @property
    def may_illustrate(self) -> bool:
        """Whether it is a small count or span in words, as in an imagined "six months later"."""
        count = _SPAN_OF_TIME.sub("", self.written.lower())
        return bool(CARDINALS.get(count, math.inf) <= LARGEST_ILLUSTRATION)


def claimed_figures(sentence: Sentence) -> Iterator[ClaimedFigure]:
    shown = without_marks(sentence.text, powers=True)
    text = narrowed(shown)
    is_strict = sentence.cites_itself and not sentence.heading
    no_claims = (_NO_CLAIM, IDIOM) if is_strict else (_NO_CLAIM, IDIOM, LOOSE_PHRASE)
    for pattern in (_LOCATOR, *no_claims) if sentence.aside else no_claims:
        text = pattern.sub(lambda found: "\0" * len(found[0]), text)
    for figure, name in _with_names(text):
        written = text[figure.start : figure.end]
        before = text[max(figure.start - 20, 0) : figure.start]
        after = text[figure.end : figure.end + 60]
        # "A decade" may be a manner of speaking, but a cited "roughly a decade" is an estimate.
        is_an_estimate = is_strict and figure.hedge is Hedge.ABOUT
        if _NO_FIGURE.fullmatch(written) and not is_an_estimate:
            continue
        if _is_a_word(written, before, after):
            continue
        if sentence.aside and _dates_a_source(figure, before, after):
            continue
        loose = _counts_own_points(figure, written, before, after, sentence.heading)
        if loose and not is_strict:
            continue
        if name and name != REFERENCE and not sentence.cites_itself:
            figure = figure._replace(subject=name)
        firm = not loose and name is None and not _is_incidental(figure, written)
        yield ClaimedFigure(shown[figure.start : figure.end], figure, firm, name or "")


def _with_names(text: str) -> Iterator[tuple[Figure, str | None]]:
    """Each figure with the name that it is part of, if any. One such as MP3 is left out."""
    referring = {at for span in references(text) for at in range(*span)}
    last: tuple[Figure, str | None] | None = None
    for figure in figures_in(text):
        if figure.in_a_name and not isinstance(figure.meanings[0], str):
            continue
        name = REFERENCE if figure.start in referring else name_of(text, figure)
        if name is None and last and continues(text, last[0], figure):
            name = last[1]
        last = figure, name
        yield with_spelling(text, figure, named=name is not None), name


def _dates_a_source(figure: Figure, before: str, after: str) -> bool:
    """Whether it is a date as in "Smith, Ports (2020)", and not as in "it closed in 2020"."""
    is_date = any(isinstance(meaning, Date | Years) for meaning in figure.meanings)
    follows_event = _EVENT_BEFORE.search(before) and not _CONSULTED.search(before)
    is_told = follows_event or _EVENT_AFTER.match(after) or figure.hedge is not Hedge.NONE
    return is_date and not is_told


def _is_a_word(written: str, before: str, after: str) -> bool:
    """Whether it counts nothing, as in "the other two", "third-party" and "Theresa May"."""
    if written in CARDINALS:
        return bool(_REFERS_BACK.search(before))
    if _HALF.fullmatch(written):
        return bool(_SHARE_DOES_NOT.search(before)) or not _SHARE_FOLLOWS.match(after)
    if written.lower() in ORDINALS:
        return not before.strip() or after[1:].startswith(("part", "person", "world"))
    return written in _ALSO_NAMES and not _WHEN.search(before)


def _counts_own_points(
    figure: Figure, written: str, before: str, after: str, heading: bool
) -> bool:
    amount = figure.meanings[0]
    if not isinstance(amount, Amount) or amount.unit not in (BARE, COUNT):
        return False
    if amount.value > LONGEST_LIST or figure.hedge != Hedge.NONE:
        return False
    return bool(
        _OWN_POINTS.match(after)
        or written.endswith(("つ", "ポイント", "points"))
        or (written.isalpha() and before.lower().endswith("the "))
        or (heading and before.lower().endswith("top "))
    )


def _is_incidental(figure: Figure, written: str) -> bool:
    """Whether it is a month, a quarter or a rank, as in "the third" and "the second year"."""
    match figure.meanings[0]:
        case Date(year=0, day=0):
            return True
        case Amount(fraction=False):
            return _SPAN_OF_TIME.sub("", written.lower()) in ORDINALS
        case str(exact):
            return exact.startswith("Q")
    return False
