"""The stand-in's fact-checker."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import permutations

from agents.editorial.model.finding import Working
from agents.llm.jobs.reviewer.judge import JudgeInput, NumberedClaim, Verdict, Verdicts
from bot.sandbox.model.language import phrases, words

MOST_OPERANDS = 30

_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?%?")
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Oo]ur|[Mm]y)\b|私|弊社|当社")
_ASKS = re.compile(
    r"(?i)\W*(?:add|write|include|find|give|explain)\b(?!.*\b(?:that|we)\b)|.*[?？]$"
)
_IMAGINED = re.compile(r"Imagine\b|仮に")
_SUM = re.compile(r"(?i)in all|in total|together|合計|合わせて")
_DIFFERENCE = re.compile(r"(?i)\b(?:more|fewer|less)\b|多い|少ない")
_FLAG = re.compile(r"([\w-]+=)(\S+)")


def judge(given: JudgeInput) -> Verdicts:
    """By how many of a claim's words the best passage or statement has."""
    texts = given.texts
    known = {id_: words(text) for id_, text in texts.items()}

    def verdict(claim: NumberedClaim) -> Verdict:
        answer, gap = partial(Verdict, claim=claim.number), phrases(claim.text)["gap"]
        within = [*claim.passages, *_within_reach(claim, given)]
        best = max(within, key=lambda id_: _share(claim, known.get(id_, set())), default="")
        share = _share(claim, known.get(best, set()))
        if claim.kind == "code":
            if other := next((it for it in within if _differs(claim, texts.get(it, ""))), None):
                return answer(passage=other, verdict="contradicted", gap=gap)
            return answer(verdict="no_claim")
        if claim.kind == "heading" and not (claim.cited or claim.has_figure):
            return answer(verdict="no_claim")
        if not claim.cited and (statement := _restated(claim, given)):
            return answer(passage=statement, verdict="own")
        if not claim.cited and claim.has_figure and _IMAGINED.match(claim.text):
            return answer(verdict="example")
        workings = tuple(_workings(claim, texts.get(best, "")))[:1]
        if best and (share >= 0.8 or workings):
            return answer(passage=best, verdict="supported", workings=workings)
        if not claim.cited and given.by_author and _FIRST_PERSON.search(claim.text):
            return answer(verdict="own")
        if not (claim.cited or claim.has_figure):
            return answer(verdict="no_claim")
        return answer(passage=best, verdict="partly" if share >= 0.5 else "not", gap=gap)

    return Verdicts(verdicts=tuple(map(verdict, given.claims)))


def _within_reach(claim: NumberedClaim, given: JudgeInput) -> list[str]:
    """The passages of the sources that a claim points to or, if it is uncited, of all."""
    titles = {run.title for run in given.sources if run.passages.keys() & set(claim.passages)}
    runs = [run for run in given.sources if run.title in titles or not claim.cited]
    return [id_ for run in runs for id_ in run.passages]


def _share(claim: NumberedClaim, known: set[str]) -> float:
    own = words(claim.text)
    return len(own & known) / len(own) if own else 1


def _restated(claim: NumberedClaim, given: JudgeInput) -> str | None:
    """The id of a statement that has the claim's words, and neither asks nor instructs."""
    stating = (it for it in given.said if not _ASKS.match(it.text) and words(claim.text))
    shares = {it.id: _share(claim, words(it.text)) for it in stating}
    best = max(shares, key=shares.__getitem__, default=None)
    personal = claim.has_figure or _FIRST_PERSON.search(claim.text)
    return best if best and shares[best] >= 0.6 and personal else None


def _workings(claim: NumberedClaim, passage: str) -> Iterator[Working]:
    """For a new number beside words such as "in all" or "more": the pair that comes closest."""
    stated = list(dict.fromkeys(_NUMBER.findall(passage)))[:MOST_OPERANDS]
    adds = bool(_SUM.search(claim.text))
    if len(stated) < 2 or not (adds or _DIFFERENCE.search(claim.text)):
        return
    for figure in (it for it in _NUMBER.findall(claim.text) if it not in stated):
        misses = {
            (one, other): abs(_value(one) + _value(other) * (1 if adds else -1) - _value(figure))
            for one, other in permutations(stated, 2)
        }
        pair = min(misses, key=misses.__getitem__)
        yield Working(figure=figure, operation="sum" if adds else "difference", operands=pair)


def _value(number: str) -> float:
    return float(number.replace(",", "").removesuffix("%"))


def _differs(code: NumberedClaim, passage: str) -> bool:
    """Whether the passage sets one of the code's flags, and never to the same value."""
    given = _FLAG.findall(passage)
    return any(it not in given and it[0] in dict(given) for it in _FLAG.findall(code.text))
