"""A version's slug, description, tags and author: the desk proposes them, and people set them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from agents.editorial.checks.details import stray_figures
from agents.editorial.document.front_matter.details import details_in
from agents.editorial.document.parser import MARKER
from agents.editorial.export.prepared import plain_title
from agents.editorial.model.details import (
    DETAIL_NAMES,
    LONGEST_SLUG,
    DetailName,
    Details,
    DetailValues,
    slug_for_title,
)
from agents.editorial.model.draft import Draft
from agents.editorial.model.notes import Note, Ruling
from agents.llm.jobs.reviewer.review import ProposedDetails
from agents.llm.jobs.router.locate import Reach
from agents.stages.turn import Turn


def with_proposed(
    turn: Turn, draft: Draft, before: Draft | None, proposed: ProposedDetails | None
) -> Draft:
    """The draft with the details of the version before, as far as its new text leaves them."""
    details, chosen = (before.details, before.chosen) if before else (Details(), ())
    if draft.origin:
        new = dict(details_in(draft.text).changed_since(details_in(before.text if before else "")))
        asked_for = tuple(new)
    elif proposed:
        new = dict(Details().with_values(proposed.details.stated).stated)
        new = {name: it for name, it in new.items() if name not in chosen}
        if before and stray_figures(proposed.details.description, draft.text):
            new.pop("description", None)
        asked_for = () if before else tuple(it for it in proposed.asked_for if it in new)
        said = [turn.brief.subject, *turn.brief.authors, *draft.wishes]
        if before or not _is_named(proposed.details.author, said):
            new.pop("author", None)
    else:
        new, asked_for = {}, ()
    # An address that may be public by now is changed only by people.
    if details.slug and turn.piece.signed and "slug" not in asked_for:
        new["slug"] = details.slug
    elif before and not draft.origin and "slug" not in chosen:
        if plain_title(draft.text) == plain_title(before.text):
            new["slug"] = details.slug
    elif "slug" not in (*chosen, *new):
        new["slug"] = ""
    details, chosen = details.with_values(new), _either(chosen, asked_for)
    description = MARKER.sub("", details.description)
    if "description" not in chosen and stray_figures(description, draft.text):
        description = ""
    slug = details.slug or slug_for_title(plain_title(draft.text))
    details = details.with_values({"slug": slug, "description": description})
    return draft.model_copy(update={"details": details, "chosen": chosen})


def as_translation(turn: Turn, draft: Draft, original: Draft) -> Draft:
    """The draft with its original's author, and a slug that differs from the original's."""
    values: dict[DetailName, str] = {}
    if "author" not in draft.chosen:
        values["author"] = original.details.author
    if draft.details.slug == original.details.slug:
        suffix = f"-{turn.piece.language}"
        values["slug"] = draft.details.slug[: LONGEST_SLUG - len(suffix)] + suffix
    return draft.model_copy(update={"details": draft.details.with_values(values)})


def with_chosen(draft: Draft, values: DetailValues) -> Draft:
    """The draft with details that people have set. It cannot be left without a slug."""
    details = draft.details.with_values(values)
    details = details.with_values({"slug": details.slug or draft.details.slug})
    chosen = _either(draft.chosen, tuple(values))
    return draft.model_copy(update={"details": details, "chosen": chosen})


@dataclass(frozen=True)
class _Wish:
    values: DetailValues
    refused: str
    """If a value that was read from the note cannot be used, the key of the reason."""
    nothing_else: bool


@dataclass(frozen=True)
class DetailWishes:
    """What a round's notes ask of the details."""

    by_note: Mapping[Note, _Wish]

    @classmethod
    def read(
        cls, turn: Turn, draft: Draft, notes: Sequence[Note], reaches: Sequence[Reach]
    ) -> Self:
        wishes, reach_of = {}, {it.note: it for it in reaches}
        for number, note in enumerate(notes):
            if not (asked := reach_of[number].details.values()):
                continue
            clean = Details().with_values(asked)
            said = [note.text, note.author, *(it.text for it in turn.state.recent)]
            is_theirs = MARKER.sub("", str(asked.get("description", ""))) in note.text
            faults = {
                "slug": not clean.slug,
                "author": not _is_named(str(asked.get("author", "")), said),
                "description": not is_theirs and bool(stray_figures(clean.description, draft.text)),
            }
            values = {name: getattr(clean, name) for name in asked if not faults.get(name)}
            refused = next((f"bad_{name}" for name in asked if faults.get(name)), "")
            wishes[note] = _Wish(values, refused, reach_of[number].only_details)
        return cls(wishes)

    @property
    def values(self) -> DetailValues:
        return {name: it for wish in self.by_note.values() for name, it in wish.values.items()}

    def ruled(self, turn: Turn, on_text: Ruling, final: Details) -> Ruling:
        """The ruling on all of a note, given that on what it asked of the text."""
        if not (wish := self.by_note.get(on_text.note)):
            return on_text
        stand = [getattr(final, name) == value for name, value in wish.values.items()]
        cause = f"details.{wish.refused}" if wish.refused else "ruling.overruled"
        whys = [] if all(stand) and not wish.refused else [turn.text(cause)]
        if not (wish.nothing_else or on_text.applied):
            whys.append(on_text.why)
        some = any(stand) or (not wish.nothing_else and (on_text.applied or on_text.partly))
        return Ruling(
            note=on_text.note, applied=not whys, partly=bool(whys and some), why=" ".join(whys)
        )


def _is_named(author: str, said: Sequence[str]) -> bool:
    """Whether people have said the name. A model may have read it in a source."""
    words = " ".join(said).casefold()
    return all(part.strip() in words for part in author.casefold().split(","))


def _either(some: Sequence[DetailName], more: Sequence[DetailName]) -> tuple[DetailName, ...]:
    return tuple(name for name in DETAIL_NAMES if name in (*some, *more))
