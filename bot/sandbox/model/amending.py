"""The stand-in's work on the team's own drafts: a few spellings, and sentences from sources."""

import re
from collections.abc import Iterator

from agents.editorial.document.sentences import sentences
from agents.editorial.document.tree import parse
from agents.editorial.model.research import Topic
from agents.llm.jobs.parts import Part
from agents.llm.jobs.router.handover import Handover, HandoverInput
from agents.llm.jobs.writer.amend import AmendInput, Amendment, Why
from agents.llm.jobs.writer.revise import NoteAnswer
from bot.sandbox.model.drafting import quoted
from bot.sandbox.model.language import phrases, words
from bot.sandbox.model.writing import COPY_EDIT, CORRECT, UPDATE, request_and_pasted, revise

_SPELLINGS = {"alot": "a lot", "the the": "the", "teh": "the", "recieve": "receive", "i": "I"}
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LAST_BRACKETS = re.compile(r" \((?:[^()]|\([^()]*\))*\)$")
_Edit = tuple[int, str, str, str]
"""A section, the old and the new words in it, and the id of the passage behind them."""


def handover(given: HandoverInput) -> Handover:
    request, pasted = request_and_pasted(given.message)
    usable = {n: it for n, it in given.texts.items() if not it.cited_by_another}
    here = [n for n, it in usable.items() if not it.given_earlier]
    is_about_piece = given.piece_in_hand and (not here or "against" in request)
    named = [
        n for n, it in usable.items() if re.search(rf"(?<!from ){re.escape(it.name)}", request)
    ]
    changes = any(it.search(request) for it in (COPY_EDIT, CORRECT, UPDATE))
    return Handover(
        drafts=() if pasted or is_about_piece else tuple([*named, *here, *usable][:1]),
        pasted_from=pasted.strip()[:30],
        pasted_to=pasted.strip()[-30:],
        check=bool(CORRECT.search(request)),
        companion="translate" in request,
        change=changes,
        opinion="feedback" in request,
    )


def amend(given: AmendInput) -> Amendment:
    asked, title = " ".join(it.text for it in given.notes.values()), given.dossier.brief.title
    work = [(COPY_EDIT, _spellings), (CORRECT, _corrections), (UPDATE, _updates)]
    if not (tasks := [task for wording, task in work if wording.search(asked)]):
        return Amendment(**dict(revise(given)))
    texts, reasons = {part.section: part.markdown for part in given.sections}, []
    changed = dict[int, str]()
    for section, old, new, passage in (edit for task in tasks for edit in task(given)):
        pattern = rf"(?<![\w`/]){re.escape(old)}(?![\w`/])"
        changed[section] = texts[section] = new.join(re.split(pattern, texts[section]))
        reasons += [Why(section=section, why=f"{old} → {new}", passage=passage)] if passage else []
    lacks_news = bool(UPDATE.search(asked)) and not changed and not given.dossier.research
    done = {"applied": True, "sections": tuple(changed), "why": "", "exact_words": ""}
    return Amendment(
        conflict="",
        needs_research=lacks_news,
        look_for=(Topic(title=title, query=title, angle=title),) if lacks_news else (),
        edits=tuple(Part(section=n, markdown=text) for n, text in changed.items()),
        notes=tuple(NoteAnswer.model_validate({"note": n, **done}) for n in given.notes),
        reasons=tuple(reasons),
    )


def _spellings(given: AmendInput) -> Iterator[_Edit]:
    yield from _swapped(given, _SPELLINGS)
    yield from _preferred_words(given)


def _preferred_words(given: AmendInput) -> Iterator[_Edit]:
    avoided = given.dossier.format.rules.words_to_avoid
    return _swapped(given, {it.word: it.say for it in avoided if it.say})


def _swapped(given: AmendInput, better: dict[str, str]) -> Iterator[_Edit]:
    for part in (it for it in given.sections if not parse(it.markdown).front_matter):
        for old, new in better.items():
            if re.search(rf"\b{re.escape(old)}\b", part.markdown):
                yield part.section, old, new, ""


def _corrections(given: AmendInput) -> Iterator[_Edit]:
    """Gives each flagged sentence the figures of the source's sentence that is most like it."""
    for point in given.review_points:
        claim = _LAST_BRACKETS.sub("", point.fix)
        if source := _closest(given, claim):
            figures = zip(_NUMBER.findall(claim), _NUMBER.findall(source[1]), strict=False)
            yield from ((point.section, old, new, source[0]) for old, new in figures if old != new)
    yield from _preferred_words(given)


def _updates(given: AmendInput) -> Iterator[_Edit]:
    """Quotes a source's sentence in place of one that differs from it in its figures."""
    marks = phrases(given.dossier.brief.title)["quote"]
    for part in given.sections:
        for claim in map(str.strip, sentences(part.markdown)):
            source = _closest(given, claim) if _NUMBER.search(claim) else None
            if source and _NUMBER.findall(claim) != _NUMBER.findall(source[1]):
                yield part.section, claim, quoted(f"{source[1]}[^{source[0]}]", marks), source[0]


def _closest(given: AmendInput, claim: str) -> tuple[str, str] | None:
    """The id of a passage, and its sentence that has most of the claim's words."""
    wanted, figures = words(_NUMBER.sub("", claim)), set(_NUMBER.findall(claim))
    passages = (each for run in given.dossier.sources for each in run.passages.items())
    said = [(id_, it.strip()) for id_, text in passages for it in sentences(text)]

    def likeness(sentence: str) -> tuple[int, int]:
        return len(wanted & words(sentence)), len(figures.intersection(_NUMBER.findall(sentence)))

    best = max(said, key=lambda it: likeness(it[1]), default=None)
    return best if best and len(wanted & words(best[1])) > 0.6 * len(wanted) else None
