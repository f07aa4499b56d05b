"""What a round's notes do to a text, and what can truly be said of each note afterwards."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from agents.editorial.checks.keeping import OwnText
from agents.editorial.document.article import Grain, edited, sections
from agents.editorial.document.images import images_in, with_images_kept
from agents.editorial.document.tree import parse
from agents.editorial.model.details import image_name
from agents.editorial.model.draft import Draft
from agents.editorial.model.notes import Note, Ruling
from agents.editorial.notes import (
    asks_for_more,
    replaced,
    replacements_made,
    replaces_nothing,
    sentences_added,
)
from agents.llm.jobs.parts import by_section
from agents.llm.jobs.router.locate import Reach, Reaches
from agents.llm.jobs.writer.revise import NoteAnswer, Revision
from agents.messages import say


@dataclass(frozen=True)
class _Attempt:
    """What the writer did about one note."""

    answer: NoteAnswer | None
    edits: Sequence[tuple[str, str]]
    """Each section that was changed for it, before and after."""
    refused: str
    """If some of the writer's changes for this note were thrown away, the key of the reason."""


@dataclass(frozen=True)
class Round:
    notes: Sequence[Note]
    language: str
    before: str
    after_replacements: str
    text: str
    """The text as the notes have changed it so far."""
    own_words: tuple[str, ...]
    replacements: Mapping[Note, str]
    """The words that code put in, for each note that gave both the old and the new."""
    for_the_writer: Sequence[Note]
    grain: Grain
    attached: Sequence[str] = ()
    """The names of the images that people have attached."""
    attempts: Mapping[Note, _Attempt] = field(default_factory=dict)
    accepted: Container[int] = ()
    """The sections in which the writer's edits were kept."""

    @classmethod
    def begin(cls, draft: Draft, notes: Sequence[Note], language: str) -> Self:
        text, own, replacements, left = draft.text, draft.own_words, {}, []
        for note in notes:
            if (result := replaced(text, note.text)) and result[0].strip():
                text, replacements[note] = result
                own = (*((replaced(words, note.text) or (words,))[0] for words in own), result[1])
            elif not replaces_nothing(draft.text, note.text):
                left.append(note)
        return cls(notes, language, draft.text, text, text, own, replacements, left, draft.grain)

    def edited(self, revision: Revision, reaches: Reaches) -> Self:
        """The round with those of the writer's edits that lie in sections which a note concerns."""
        parts = sections(self.text, self.grain)
        old = dict(enumerate(part.lstrip("\r\n").rstrip() for part in parts))
        edits = by_section(revision.edits)
        may_go = {image_name(name) for reach in reaches.notes for name in reach.removes_images}
        to_keep = set(self.attached) - may_go
        edits = with_images_kept(old, edits, to_keep)
        edits = {n: new for n, new in edits.items() if self._differs(old.get(n, ""), new)}
        answers = {answer.note: answer for answer in revision.notes}
        reach_of = {reach.note: reach for reach in reaches.notes}
        attempts, accepted, dictated = {}, dict[int, str](), []
        for number, note in enumerate(self.for_the_writer):
            answer = answers.get(number)
            objections = {n: self._objection(reach_of[number], n, old, edits[n]) for n in edits}
            allowed = {n for n in edits if not objections[n]}
            if (answer and not answer.applied) or reach_of[number].sets_only_details:
                allowed = set()
            claimed = set(answer.sections) & set(edits) if answer and answer.sections else allowed
            refused = next(filter(None, map(objections.get, sorted(claimed))), "")
            if claimed - allowed:
                # It may be half of a move, and the text would be lost without the other half.
                allowed = {n for n in allowed if not self._is_emptied(edits[n])}
            own = [(old.get(n, ""), edits[n]) for n in sorted(claimed & allowed or allowed)]
            attempts[note] = _Attempt(answer, own, refused)
            accepted |= {n: edits[n] for n in allowed}
            dictated.append(_dictated(note, answer))
        # An image may have been on its way to a section whose edit was refused.
        accepted = with_images_kept(old, accepted, to_keep)
        text = edited(self.text, accepted, self.grain)
        own_words = (*self.own_words, *(words for words in dictated if words and words in text))
        return replace(self, text=text, own_words=own_words, attempts=attempts, accepted=accepted)

    def _differs(self, old: str, new: str) -> bool:
        """Whether an edit changes anything. In the team's own prose, other line breaks do not."""
        if self.grain == "block" and all(it.kind == "paragraph" for it in parse(old + "\n").nodes):
            return old.split() != new.split() or len(parse(new).blocks) > 1
        return old.strip() != new.strip()

    def _objection(self, reach: Reach, section: int, old: Mapping[int, str], new: str) -> str:
        """Why a note does not allow an edit, if it does not. One past the last section adds."""
        removes = section in old and self._is_emptied(new)
        within = min(section, len(old) - 1) in reach.sections and not removes
        if not (within or section in reach.may_remove):
            return "elsewhere"
        was = old.get(section, "")
        if reach.only_wording and not self._own.keeps_content(was, new):
            return "more_than_wording"
        if self._invents_image(new):
            return "markup"
        return "markup" if self.grain == "block" and self._own.gains_markup(was, new) else ""

    def _invents_image(self, new: str) -> bool:
        """Whether an edit has an image that people have neither attached nor named."""
        addresses = {image.target for image in images_in(new)}
        if addresses:
            addresses -= {image.target for image in images_in(self.text)}
        return not all(map(self._own.is_asked_for, addresses))

    @cached_property
    def _own(self) -> OwnText:
        return OwnText(self.text, "\n".join([*(note.text for note in self.notes), *self.attached]))

    def _is_emptied(self, section: str) -> bool:
        """Whether nothing is left of it, or of a whole section only its heading."""
        lines = section.strip().splitlines()
        return all(self.grain == "section" and line.startswith("#") for line in lines)

    @property
    def overwritten(self) -> list[Note]:
        """Notes whose exact replacement the writer has undone for another note."""
        return [note for note in self.replacements if not self._stands(note, self.text)]

    def rulings(self, final: str) -> list[Ruling]:
        """What became of each note, given the text as the checks have left it."""
        return [self._ruling(note, final) for note in self.notes]

    def _stands(self, note: Note, text: str) -> bool:
        """Whether a text still has a replacement, whose new words may stand elsewhere too."""
        was_visible = all(replacements_made(self.before, self.after_replacements, note.text))
        undone = was_visible and not all(replacements_made(self.before, text, note.text))
        return self.replacements[note] in text and not undone

    def _undone(self, attempt: _Attempt, final: str) -> list[bool]:
        """For each edit, whether the checks took it back. A section that only moved is no sign."""
        written, now = (
            {it.strip() for it in sections(text, self.grain)} for text in (self.text, final)
        )
        back, added = now - written, sentences_added(self.before, final)
        return [
            old.strip() in back if old else not sentences_added("", new) & added
            for old, new in attempt.edits
        ]

    def _ruling(self, note: Note, final: str) -> Ruling:
        def short(why: str, *, partly: bool = False) -> Ruling:
            why = say(self.language, f"ruling.{why}")
            return Ruling(note=note, applied=False, partly=partly, why=why)

        if note in self.replacements:
            stands = final != self.before and self._stands(note, final)
            return Ruling(note=note, applied=True) if stands else short("overruled")
        if not (attempt := self.attempts.get(note)):
            return short("absent")
        answer = attempt.answer
        undone = self._undone(attempt, final)
        if answer and not answer.applied:
            return Ruling(note=note, applied=False, why=answer.why)
        if not attempt.edits:
            return short(attempt.refused or "no_change")
        if final == self.before or all(undone):
            return short("failed_checks")
        if answer is None:
            return short("no_answer")
        if not all(made := replacements_made(self.before, final, note.text)):
            return short("not_exact", partly=any(made) or asks_for_more(note.text))
        if _dictated(note, answer) not in final:
            return short("not_exact")
        if answer.partly:
            return Ruling(note=note, applied=False, partly=True, why=answer.why)
        if attempt.refused:
            return short(attempt.refused, partly=True)
        kept = sentences_added("", final)
        if any(undone) or any(sentences_added(old, new) - kept for old, new in attempt.edits):
            return short("cut_by_checks", partly=True)
        return Ruling(note=note, applied=True)


def _dictated(note: Note, answer: NoteAnswer | None) -> str:
    words = answer.exact_words.strip() if answer else ""
    return words if words in note.text else ""
