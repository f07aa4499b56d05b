"""Tells the figures that a sentence claims from numbers that claim nothing."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from agents.editorial.figures.amounts import MULTIPLES, PERIODS, SPANS
from agents.editorial.figures.dates import HOURS
from agents.editorial.figures.meanings import Amount, Date, Figure, Hedge, Years
from agents.editorial.figures.numerals import CARDINALS, ORDINALS, one_of
from agents.editorial.figures.scanning import figures_in, narrowed
from agents.editorial.figures.units import BARE, COUNT
from agents.editorial.model.finding import Sentence

# The most that a piece is taken to count of its own points, as in "7 ways to save".
LONGEST_LIST = 30
LARGEST_ILLUSTRATION = 10

_NO_CLAIM = re.compile(
    r"""
    # Code, addresses and notes
      `[^`]*` | (?:https?://|www\.)[!-~]+ | \[\^?\d{1,3}\]
    # Numbering
    | ^\W{0,4}\d{1,2}(?:(?:\.\d{1,2})*(?:[.):、](?!\d)|\ufe0f?\u20e3)|\ [-–—|]\ (?!\d))
    | ^\W{0,4}Q\d[.:]
    | \(\d{1,2}\) | (?<=[:,;]\ )\d\) | (?<=and\ )\d\) | (?<=:)\d\)
    | (?i:(?:\b(?:step|tip|figure|table|example|option|idea)|^\W{0,4}(?:part|chapter|lesson|day))
        \ \#?(?:\d{1,2}(?:\.\d{1,2})?|one|two|three|four|five))\b(?!,\d|%)
    | (?:ステップ|手順|その|ポイント|ヒント|コツ|(?<![一-鿿])[図表例])
        \ ?\d{1,2}(?=[\s:.、をではのにと]|$)
    | 第[\d一二三四五六七八九十]{1,3}(?:[章節歩]|に|者|印象)
    | [\d一二三四五六七八九]{1,2}(?:つ目|つめ|点目)
    # Idioms and names
    | high-five | \b24/7\b | \b50[/-]50\b
    | (?<![\d一二三四五])(?:[1一](?:つ|人ひとり|人[1一]人|日中)|十分)
    | 十二分に | (?<![1-4])四半期 | 四六時中 | 十人十色 | 二人三脚 | 三日坊主 | 三日月
    | 二度と | 二の次
    | 五分五分 | 七五三 | 百人一首 | 八百万の | 六本木 | 四日市
    """,
    re.VERBOSE,
)
_NO_FIGURE = re.compile(
    r"(?i)(?:[a-z ]*(?:least|than|over|about|nearly|almost|under|within|up to) (?:an? )?|> ?)?"
    rf"(?:{one_of([*MULTIPLES, *SPANS, *PERIODS, *HOURS])}|zero(?:-day)?|first|second|halved"
    r"|一[^割千万億兆]?|一[時週]間"
    r"|one(?![ -](?:per|hund|thou|[mb]ill|trill|third|quarter|half|fifth|tenth|in\b|out of|and a))"
    r"\b.*)"
)
_OWN_POINTS = re.compile(
    r"(?i)(?:[ -][a-z-]+){0,2}?[ -](?:things|ways|tips|steps?|reasons|ideas|examples|questions"
    r"|points|lessons|takeaways|habits|tricks|mistakes|options|parts|rules|facts|changes|signs"
    r"|kinds|types)\b"
    r"|の?[^、。\d]{0,6}?(?:方法|コツ|ヒント|ポイント|理由|ステップ|こと|習慣|工夫|アイデア|例)|選"
)
_REFERS_BACK = re.compile(r"(?i)\b(?:these|those|the other|or) $")
_SPAN_OF_TIME = re.compile(r"[ -](?:minute|hour|day|week|month|year)s?$")
_HALF = re.compile(r"(?i)half|quarter")
_SHARE_FOLLOWS = re.compile(r" (?:of|the|a|as)\b")
_SHARE_DOES_NOT = re.compile(r"(?i)\b(?:first|second|third|fourth|last|latter|other|the) $")
_ALSO_NAMES = ("May", "March", "April", "June", "August", "Jan")
_WHEN = re.compile(r"(?i)\b(?:in|since|until|by|from|to|last|next|early|late|mid)[ -]$")
_NAME = re.compile(
    r"(?<![A-Za-z])(?!(?:The|An?|In|On|At|By|Of|For|From|With|Only|Just|All|And|But|Now|Today|Then"
    r"|Another|After|Before|Since|Every|Between|These|Those|Its|Their|Our|Yet|Still)\b)"
    r"[a-z]?[A-Z][A-Za-z]+ $|\b(?:part|chapter|section|page|version) $"
    r"|(?:バージョン ?|#)$"
)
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

    @property
    def may_illustrate(self) -> bool:
        """Whether it is a small count or span in words, as in an imagined "six months later"."""
        count = _SPAN_OF_TIME.sub("", self.written.lower())
        return bool(CARDINALS.get(count, math.inf) <= LARGEST_ILLUSTRATION)


def claimed_figures(sentence: Sentence) -> Iterator[ClaimedFigure]:
    text = narrowed(sentence.text)
    for pattern in (_LOCATOR, _NO_CLAIM) if sentence.aside else (_NO_CLAIM,):
        text = pattern.sub(lambda found: "\0" * len(found[0]), text)
    for figure in figures_in(text):
        written = text[figure.start : figure.end]
        before = text[max(figure.start - 20, 0) : figure.start]
        after = text[figure.end : figure.end + 60]
        if figure.in_a_name or _NO_FIGURE.fullmatch(written) or _is_a_word(written, before, after):
            continue
        if sentence.aside and _dates_a_source(figure, before, after):
            continue
        own_points = _counts_own_points(figure, written, before, after, sentence.heading)
        if own_points and (sentence.heading or not sentence.cites_itself):
            continue
        firm = not own_points and not _is_incidental(figure, written, before)
        yield ClaimedFigure(sentence.text[figure.start : figure.end], figure, firm)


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


def _is_incidental(figure: Figure, written: str, before: str) -> bool:
    match figure.meanings[0]:
        case Date(year=0, day=0):
            return True
        case Amount(unit=unit) if unit == BARE and figure.scale == 1:
            return written.lower() in ORDINALS or (
                figure.hedge == Hedge.NONE and bool(_NAME.search(before))
            )
        case str(exact):
            return "." in exact or exact.startswith("Q")
    return False
