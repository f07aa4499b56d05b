"""The stand-in's writer and reviewer."""

import re

from agents.editorial.document.article import title
from agents.editorial.document.parser import MARKER
from agents.editorial.model.draft import Point
from agents.llm.jobs.parts import Manuscript, Part
from agents.llm.jobs.reviewer.edit import EditInput, Edits, Swap
from agents.llm.jobs.reviewer.review import Reviewed, ReviewInput
from agents.llm.jobs.router.locate import LocateInput, Reach, Reaches
from agents.llm.jobs.router.skim import SkimInput, Skimmed
from agents.llm.jobs.writer.aggregate import AggregateInput
from agents.llm.jobs.writer.answer import AnswerInput
from agents.llm.jobs.writer.fix import Corrections, FixInput
from agents.llm.jobs.writer.revise import NoteAnswer, ReviseInput, Revision
from bot.sandbox.model import details
from bot.sandbox.model.drafting import quoted
from bot.sandbox.model.house_style import reworded
from bot.sandbox.model.language import phrases, words

EDITED_SECTIONS = 3
SWAP_CHARACTERS = 40
OPEN_POINTS = 2
COPY_EDIT = re.compile(
    r"copy-?edit|proofread|apply the house style|校正|表記ルールに合わせて", re.IGNORECASE
)
CORRECT = re.compile(r"\bfix (those|them|the errors)|誤りを直", re.IGNORECASE)
UPDATE = re.compile(r"\bupdate\b|更新して", re.IGNORECASE)
_QUOTATION = rf"[“「][^“”「」\n]+[”」](?:{MARKER.pattern})"
_TWO_QUOTATIONS = re.compile(f"(?P<first>{_QUOTATION})(?P<space> ?)(?P<second>{_QUOTATION})")
_CITED_SENTENCE = re.compile(rf" (?P<text>[A-Z][^.“”\n]+\.)(?:{MARKER.pattern})")
_ALL_POINTS = re.compile(r"open points|未対応の指摘")
_NEW_FACTS = re.compile(r"\badd\b|source|https?:|追加|加えて|資料", re.IGNORECASE)
_SHORTER = re.compile(r"short|cut|短く", re.IGNORECASE)
_LENGTH = re.compile(r"(shorter|longer) ending|結びを[短長]く", re.IGNORECASE)
_SETTLES = re.compile(r"^go with|の案で", re.IGNORECASE)
_EXACT = re.compile(r"(?:end with|結びは)[:：] *(.+)", re.IGNORECASE)
_OPENING = re.compile(r"opening|lead|intro|冒頭", re.IGNORECASE)


def request_and_pasted(message: str) -> tuple[str, str]:
    """A message's request, and the text after its first blank line or its "this:"."""
    request, *pasted = re.split(r"\n\n|(?<=this):\s+(?!\s|http)", message, maxsplit=1)
    return request, "".join(pasted)


def revise(given: ReviseInput) -> Revision:
    say = phrases(given.dossier.brief.title)
    edits: dict[int, str] = {}
    whole = "".join(part.markdown for part in given.sections)
    notes, answers = list(given.notes.values()), []
    wanted = {bool(_SHORTER.search(note.text)) for note in notes if _LENGTH.search(note.text)}
    if settling := [note for note in notes if _SETTLES.search(note.text)]:
        overruled = [
            n for n in notes if _LENGTH.search(n.text) and n.author not in settling[-1].text
        ]
    elif len(wanted) > 1 and len({note.author for note in notes}) > 1:
        return Revision(conflict=say["conflict"], needs_research=False, edits=(), notes=())
    else:
        overruled = []
    for number, note in given.notes.items():
        if not details.DETAIL.sub("", note.text).strip():
            continue
        exact = _EXACT.search(note.text)
        why = say["overruled"] if note in overruled else ""
        words_given = exact[1] if exact else ""
        if COPY_EDIT.search(note.text):
            avoid = given.dossier.format.rules.words_to_avoid
            edits |= {it.section: reworded(it.markdown, avoid) for it in given.sections}
            answers.append(
                NoteAnswer(note=number, applied=True, sections=(), why="", exact_words="")
            )
            continue
        part = _section_meant(note.text, given.sections)
        where = () if why or note in settling else (part.section,)
        answers.append(
            NoteAnswer(
                note=number, applied=not why, sections=where, why=why, exact_words=words_given
            )
        )
        if not where:
            continue
        text = edits.get(part.section, part.markdown).rstrip()
        markers = list(MARKER.finditer(text))
        newest = given.dossier.research[-1].facts if given.dossier.research else ()
        unused = [quoted(fact, say["quote"]) for fact in newest if MARKER.sub("", fact) not in text]
        if images := details.placed(given.dossier.images, whole):
            edits[part.section], whole = f"{text}\n\n{images}", whole + images
        elif exact:
            edits[part.section] = f"{text}\n\n{words_given}"
        elif _NEW_FACTS.search(note.text) and unused:
            edits[part.section] = f"{text}\n\n{unused[0]}"
        elif _SHORTER.search(note.text) and len(markers) > 1:
            edits[part.section] = text[: markers[-2].end()]
        else:
            edits[part.section] = f"{text}\n\n{say['revised']}"
    needs_research = any(_NEW_FACTS.search(note.text) for note in notes)
    return Revision(
        conflict="",
        notes=tuple(answers),
        needs_research=needs_research,
        edits=tuple(Part(section=n, markdown=text) for n, text in edits.items()),
    )


def skim(given: SkimInput) -> Skimmed:
    parts = tuple(Part(section=n, markdown=it) for n, it in given.outline.items())
    notes = [note.text for note in given.notes.values()]
    return Skimmed(
        whole=any(_is_on_the_whole(it) or _ALL_POINTS.search(it) for it in notes),
        sections=tuple(_section_meant(it, parts).section for it in notes),
    )


def locate(given: LocateInput) -> Reaches:
    """The one section that `revise` would change for each note, or all for work on the whole."""
    meant = {n: _section_meant(note.text, given.sections) for n, note in given.notes.items()}
    whole = [n for n, it in given.notes.items() if _is_on_the_whole(it.text)]
    every = tuple(part.section for part in given.sections)
    reaches = (
        Reach(
            note=n,
            sections=every if n in whole else (it.section,),
            only_wording=bool(COPY_EDIT.search(given.notes[n].text)),
            may_remove=(),
            details=details.asked(given.notes[n].text, given.details),
            only_details=not details.DETAIL.sub("", given.notes[n].text).strip(),
            asks_for_points=bool(_ALL_POINTS.search(given.notes[n].text)),
        )
        for n, it in meant.items()
    )
    return Reaches(notes=tuple(reaches))


def fix(given: FixInput) -> Corrections:
    """Puts preferred words into a faulted sentence, or else cuts it."""
    texts = {part.section: part.markdown for part in given.sections}
    for problem in given.problems:
        text = texts[problem.section]
        better = reworded(problem.sentence, given.dossier.format.rules.words_to_avoid)
        if better != problem.sentence:
            text = text.replace(problem.sentence, better)
        elif problem.sentence and not text.startswith(f"# {problem.sentence}"):
            text = re.sub(
                f"(?<!# ){re.escape(problem.sentence)} ?(?:{MARKER.pattern})? ?", "", text
            )
        texts[problem.section] = text
    concerned = dict.fromkeys(problem.section for problem in given.problems)
    return Corrections(edits=tuple(Part(section=n, markdown=texts[n]) for n in concerned))


def review(given: ReviewInput) -> Reviewed:
    say = phrases(given.subject)
    numbers = [number for number in given.under_review if number or len(given.sections) == 1]
    fix = say["code_point" if any("```" in it.markdown for it in given.sections) else "point"]
    points = (Point(section=number, fix=fix) for number in numbers[-OPEN_POINTS:])
    works = say["label"], say["works"]
    return Reviewed(works=works, points=tuple(points), for_the_site=details.proposed(given))


def edit(given: EditInput) -> Edits:
    """Cuts each cited sentence that code has faulted. In the first sections, swaps the first two
    quotations and marks the code."""
    faulted = [problem.sentence for problem in given.problems]
    swaps = [
        Swap(section=part.section, old=cited[0], new="")
        for part in given.sections
        for cited in _CITED_SENTENCE.finditer(part.markdown)
        if cited["text"] in faulted
    ]
    for part in given.sections[1 : 1 + EDITED_SECTIONS]:
        if pair := _TWO_QUOTATIONS.search(part.markdown):
            new = pair["second"] + pair["space"] + pair["first"]
            first, last = pair[0][:SWAP_CHARACTERS], pair[0][-SWAP_CHARACTERS:]
            swaps.append(Swap(section=part.section, old=first, through=last, new=new))
        if (code := "```python\n") in part.markdown:
            swaps.append(Swap(section=part.section, old=code, new=f"{code}# Refactored.\n"))
    fault = phrases(given.dossier.brief.title)["fault"]
    return Edits(faults=(fault,) * len(swaps), swaps=tuple(swaps))


def aggregate(given: AggregateInput) -> Manuscript:
    say = phrases(given.request)
    rows = [say["columns"], "--- | ---"]
    for found in given.results:
        cell = quoted(found.facts[0], say["quote"]) if found.facts else say["no_answer"]
        rows.append(f"{found.topic.replace('|', '/')} | {cell}")
    return Manuscript(markdown=f"{say['label']}\n\n" + "\n".join(f"| {row} |" for row in rows))


def answer(given: AnswerInput) -> Manuscript:
    say, asked = phrases(given.question), words(given.question)
    facts = [fact for found in given.research for fact in found.facts if asked & words(fact)]
    best = max(facts, key=lambda fact: len(asked & words(fact)), default=None)
    reply = quoted(best, say["quote"]) if best else say["no_answer"]
    return Manuscript(markdown=f"{reply}\n\n{say['label']}")


def _is_on_the_whole(note: str) -> bool:
    return any(wording.search(note) for wording in (COPY_EDIT, CORRECT, UPDATE))


def _section_meant(note: str, sections: tuple[Part, ...]) -> Part:
    named = (part for part in sections[1:] if title(part.markdown).lower() in note.lower())
    return next(named, sections[0] if _OPENING.search(note) else sections[-1])
