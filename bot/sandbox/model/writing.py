"""The stand-in's writer and reviewer."""

import re
from itertools import zip_longest

from agents.editorial.article import title
from agents.editorial.draft import Point, Review
from agents.editorial.markdown import MARKER
from agents.llm.jobs import Dossier, Manuscript, MarkedUp, Part, Question, Revision, Submission
from bot.sandbox.model.language import phrases, words

ARTICLE_CHARACTERS = 3000
_SHORTER = re.compile(r"short|cut|短く", re.IGNORECASE)
_OPENING = re.compile(r"opening|lead|intro|冒頭", re.IGNORECASE)


def write(given: Dossier) -> Manuscript:
    say = phrases(given.brief.subject)
    chosen: dict[str, list[str]] = {found.topic: [] for found in given.research}
    used: list[str] = []
    for row in zip_longest(*(found.facts for found in given.research)):
        for found, fact in zip(given.research, row, strict=True):
            length = sum(len(MARKER.sub("", each)) for each in used)
            if fact and fact not in used and length < ARTICLE_CHARACTERS:
                used.append(fact)
                chosen[found.topic].append(_quoted(fact, say["quote"]))
    heading = " ".join(given.brief.subject.split())[:100]
    parts = [f"# {heading}", say["label"]]
    parts += [f"## {topic}\n\n{say['joiner'].join(said)}" for topic, said in chosen.items() if said]
    return Manuscript(markdown="\n\n".join(parts))


def revise(given: MarkedUp) -> Revision:
    say = phrases(given.dossier.brief.subject)
    edits: dict[int, str] = {}
    for note in given.notes:
        part = _section_meant(note.text, given.sections)
        text = edits.get(part.section, part.markdown).rstrip()
        markers = list(MARKER.finditer(text))
        if _SHORTER.search(note.text) and len(markers) > 1:
            edits[part.section] = text[: markers[-2].end()]
        else:
            edits[part.section] = f"{text}\n\n{say['revised']}"
    return Revision(edits=tuple(Part(section=n, markdown=text) for n, text in edits.items()))


def review(given: Submission) -> Review:
    say = phrases(given.subject)
    points = (Point(section=part.section, fix=say["point"]) for part in given.sections[1:])
    return Review(works=(say["label"], say["works"]), points=tuple(points))


def answer(given: Question) -> Manuscript:
    say, asked = phrases(given.question), words(given.question)
    facts = [fact for found in given.research for fact in found.facts if asked & words(fact)]
    best = max(facts, key=lambda fact: len(asked & words(fact)), default=None)
    reply = _quoted(best, say["quote"]) if best else say["no_answer"]
    return Manuscript(markdown=f"{reply}\n\n{say['label']}")


def _quoted(fact: str, marks: str) -> str:
    markers = MARKER.search(fact)
    return marks.format(text=fact[: markers.start()]) + markers[0] if markers else fact


def _section_meant(note: str, sections: tuple[Part, ...]) -> Part:
    named = (part for part in sections[1:] if title(part.markdown).lower() in note.lower())
    return next(named, sections[0] if _OPENING.search(note) else sections[-1])
