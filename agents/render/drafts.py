"""A version as a reply: in full, or as what changed and what became of each note."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping

from agents.contract import Reply
from agents.editorial.diff import changes
from agents.editorial.document.article import sections
from agents.editorial.document.display.citations import Citations
from agents.editorial.document.display.escaping import code_block, plain
from agents.editorial.document.display.markdown import cited
from agents.editorial.document.parser import MARKER
from agents.editorial.document.tree import parse
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Passage
from agents.editorial.model.finding import Finding
from agents.editorial.model.notes import Ruling
from agents.editorial.model.origin import Origin
from agents.editorial.model.research import Research
from agents.messages import say
from agents.render.details import details_list
from agents.render.text import (
    bullets,
    finding_text,
    markdown,
    paragraphs,
    quoted_for,
    rulings_list,
    source_list,
    unsourced_warning,
)

_SOFT_BREAK = re.compile(r"(?<=[^\s\\])\n(?=\S)")


def draft_reply(language: str, draft: Draft, text: str, rulings: Iterable[Ruling] = ()) -> Reply:
    """A version in full. `text` is its `cited_text`."""
    title = say(language, "title.draft", version=draft.number)
    body = paragraphs(text, details_list(language, draft), rulings_list(language, rulings))
    return Reply(kind="draft", language=language, title=title, body=body)


def as_given_reply(language: str, draft: Draft, origin: Origin) -> Reply:
    """The first version of a draft that people have just sent, and need not be shown again."""
    title = say(language, "title.draft", version=1)
    said = markdown(language, "own.as_given", name=origin.name)
    body = paragraphs(said, details_list(language, draft))
    return Reply(kind="draft", language=language, title=title, body=body, full_text=1)


def changes_reply(
    language: str, before: Draft, draft: Draft, changed: str, rulings: Iterable[Ruling]
) -> Reply:
    """What changed, with the full text a click away."""
    said = rulings_list(language, rulings), *_remarks(language, before, draft)
    body = paragraphs(changed, *_reasons(language, draft), *said)
    title = say(language, "title.changes", version=draft.number, earlier=before.number)
    return Reply(kind="draft", language=language, title=title, body=body, full_text=draft.number)


def rewritten_reply(
    language: str, before: Draft, draft: Draft, text: str, rulings: Iterable[Ruling]
) -> Reply:
    """A version in full, where so much has changed that the changes would be longer."""
    said = rulings_list(language, rulings), *_remarks(language, before, draft)
    body = paragraphs(text, details_list(language, draft), *said)
    title = say(language, "title.rewritten", version=draft.number, earlier=before.number)
    return Reply(kind="draft", language=language, title=title, body=body)


def difference(old: str, new: str, passages: Mapping[str, Passage], own: bool = False) -> str:
    """The changes, marked up. In the team's `own` text, rewrapping shows only if it is all."""
    if own and _unwrapped(old) != _unwrapped(new):
        old, new = _unwrapped(old), _unwrapped(new)
    citations = Citations(passages)
    # Sources keep the numbers that they have in the new version's full text.
    citations.cite(cited(new))
    return changes(old, new, cite=citations.cite)


def cited_text(
    language: str,
    text: str,
    research: Research,
    passages: Mapping[str, Passage],
    doubts: Iterable[Finding] = (),
    links: Container[str] = (),
    own: bool = False,
) -> str:
    """A text with its citations numbered, and its sources listed under it.

    The team's `own` text is shown with its front matter, since that is signed off and exported too.
    """
    citations = Citations(passages)
    fields = parse(text).front_matter.strip() if own else ""
    return paragraphs(
        fields and code_block(fields),
        citations.render(text, links, own=own),
        *map(finding_text, doubts),
        unsourced_warning(language, research),
        source_list(language, citations),
    )


def _unwrapped(text: str) -> str:
    parts = ((part, parse(part).blocks) for part in sections(text, "block"))
    return "".join(
        _SOFT_BREAK.sub(" ", part) if blocks and blocks[0].kind == "paragraph" else part
        for part, blocks in parts
    )


def _reasons(language: str, draft: Draft) -> Iterator[str]:
    if draft.reasons:
        yield f"**{say(language, 'own.why')}**"
    by_passage: dict[Passage | None, dict[str, None]] = defaultdict(dict)
    for reason in draft.reasons:
        by_passage[reason.passage][MARKER.sub("", reason.why)] = None
    for passage, whys in by_passage.items():
        yield bullets(map(plain, whys))
        yield quoted_for(" ".join(whys), passage)


def _remarks(language: str, before: Draft, draft: Draft) -> list[str]:
    remarks = []
    if draft.merged:
        edit = {"author": draft.uploaded_by, "base": draft.based_on}
        remarks.append(markdown(language, "ruling.merged", **edit))
    elif draft.uploaded_by:
        remarks.append(markdown(language, "ruling.uploaded", author=draft.uploaded_by))
    by_writer = not draft.uploaded_by and not draft.restores
    if by_writer and any(words not in draft.text for words in before.own_words):
        remarks.append(say(language, "ruling.own_words_changed"))
    return remarks
