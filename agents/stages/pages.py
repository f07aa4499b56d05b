"""Lays out research, drafts and reviews as the sections that people read."""

import asyncio
import re
from collections.abc import Container, Iterable, Mapping
from itertools import islice

from agents.contract import Gate
from agents.editorial.diff import changes
from agents.editorial.document import article
from agents.editorial.document.citations import Citations, named
from agents.editorial.document.markdown import MARKER, cited, plain
from agents.editorial.model.draft import Audit, Draft, Opinion
from agents.editorial.model.finding import Finding
from agents.editorial.model.notes import Note, Ruling
from agents.editorial.model.research import Research, TopicResult
from agents.stages.turn import Turn

FINDINGS_SHOWN = 60
UNREADABLE_SHOWN = 40


def post_research(turn: Turn, research: Research, gate: Gate | None = None) -> None:
    citations = Citations(research.passages)
    summary = citations.render(research.summary or "")
    topics = [_topic(turn, found, citations) for found in research.findings]
    body = _paragraphs(
        _unsourced(turn, research),
        plain(research.approach),
        summary,
        *map(_finding, research.summary_doubts),
        *topics,
        unreadable_text(turn, research.unreadable),
        _sources(turn, citations),
    )
    title = turn.text("title.research" if research.summary is None else "title.results")
    turn.post("research", title=title, body=body, gate=gate)


async def full_text(turn: Turn, draft: Draft) -> dict[str, object]:
    research = await turn.research(behind=draft)
    body = await asyncio.to_thread(cited_text, turn, draft.text, research, links=draft.links)
    return {"title": turn.text("title.draft", version=draft.number), "body": body}


async def new_version(
    turn: Turn, draft: Draft, before: Draft | None, rulings: Iterable[Ruling]
) -> dict[str, object]:
    """The first version in full. After that, what changed, with the full text a click away."""
    if not before:
        return await full_text(turn, draft)
    remarks = []
    if draft.uploaded_by:
        remarks.append(turn.markdown("ruling.uploaded", author=draft.uploaded_by))
    if draft.based_on not in (None, before.number):
        remarks.append(turn.text("ruling.stale_upload", base=draft.based_on))
    by_writer = not draft.uploaded_by and not draft.restores
    if by_writer and any(words not in draft.text for words in before.own_words):
        remarks.append(turn.text("ruling.own_words_changed"))
    body = _paragraphs(await difference(turn, before, draft), rulings_text(turn, rulings), *remarks)
    title = turn.text("title.changes", version=draft.number, earlier=before.number)
    return {"title": title, "body": body, "full_text": draft.number}


async def difference(turn: Turn, old: Draft, new: Draft) -> str:
    passages = (await turn.research(old)).passages | (await turn.research(new)).passages

    def compare() -> str:
        citations = Citations(passages)
        # Sources keep the numbers that they have in the new version's full text.
        citations.cite(cited(new.text))
        return changes(old.text, new.text, cite=citations.cite)

    return await asyncio.to_thread(compare)


def rulings_text(turn: Turn, rulings: Iterable[Ruling]) -> str:
    return "\n".join(
        turn.markdown(
            "ruling.applied" if each.applied else "ruling.not_applied",
            author=each.note.author,
            note=each.note.text,
            why=each.why,
        )
        for each in rulings
    )


def post_review(turn: Turn, draft: Draft, gate: Gate) -> None:
    points = _points(turn, draft)
    body = _paragraphs(
        audit_text(turn, draft.audit),
        _listed(turn.text("heading.works"), [_line(line) for line in draft.review.works]),
        _listed(turn.text("heading.to_fix"), points) or turn.text("review.clean"),
        turn.text("review.how_to_apply") if points else "",
        *(_opinion(turn, opinion) for opinion in draft.opinions),
    )
    turn.post("review", title=turn.text("title.review", version=draft.number), body=body, gate=gate)


def _points(turn: Turn, draft: Draft) -> list[str]:
    """A point that is made about several sections is shown once."""
    headings = [_line(article.title(part)) for part in article.sections(draft.text)]
    places: dict[str, list[str]] = {}
    for point in draft.review.points:
        where = places.setdefault(_line(point.fix), [])
        if point.section and headings[point.section]:
            where.append(headings[point.section])
    return [
        f"**{turn.text('review.separator').join(where)}**: {fix}" if where else fix
        for fix, where in places.items()
    ]


def _opinion(turn: Turn, opinion: Opinion) -> str:
    if opinion.failure:
        cause = turn.text(f"failure.{opinion.failure}")
        return turn.text("review.no_opinion", reviewer=plain(opinion.reviewer), cause=cause)
    lines = (f"> {plain(line)}" for line in opinion.text.splitlines() if line.strip())
    return f"**{plain(opinion.reviewer)}**\n\n" + "\n>\n".join(lines)


def audit_text(turn: Turn, audit: Audit) -> str:
    """The score, then each claim that is in doubt beside its passage."""
    found = (*audit.findings, *audit.unchecked)
    left_out = len(found) - FINDINGS_SHOWN
    return _paragraphs(
        f"**{audit.score(turn.desk.language)}**",
        *map(_finding, found[:FINDINGS_SHOWN]),
        turn.text("review.more", count=left_out) if left_out > 0 else "",
    )


def _finding(finding: Finding) -> str:
    claim = f"⚠️ {plain(finding.text)} — " if finding.text else "⚠️ "
    shown = f"{claim}**{plain(finding.message)}**"
    if not finding.passage:
        return shown
    excerpt = re.sub(r"^#+ ", "", finding.passage.text)
    return f"{shown}\n\n> {plain(excerpt)} — {named(finding.passage.source)}"


def notes_text(notes: Iterable[Note]) -> str:
    return "\n".join(f"- **{plain(note.author)}**: {plain(note.text)}" for note in notes)


def cited_text(
    turn: Turn,
    text: str,
    research: Research,
    doubts: Iterable[Finding] = (),
    links: Container[str] = (),
) -> str:
    citations = Citations(research.passages)
    return _paragraphs(
        citations.render(text, links),
        *map(_finding, doubts),
        _unsourced(turn, research),
        _sources(turn, citations),
    )


def _topic(turn: Turn, found: TopicResult, citations: Citations) -> str:
    facts = "\n".join(
        f"- {plain(fact.text)} {citations.cite(list(fact.passages))}".rstrip()
        for fact in found.facts
    )
    gaps = [turn.text("research.left_out"), *map(_finding, found.doubts)] if found.doubts else []
    if found.failure:
        gaps.append(turn.text("research.failed", cause=turn.text(f"failure.{found.failure}")))
    if found.missing:
        gaps.append(turn.text("research.missing", missing=plain(found.missing)))
    if not facts and not gaps:
        gaps.append(turn.text("research.nothing"))
    return _paragraphs(f"### {plain(found.topic.title)}", facts, *gaps)


def _unsourced(turn: Turn, research: Research) -> str:
    return turn.text("research.unsourced") if research.from_memory else ""


def unreadable_text(turn: Turn, causes: Mapping[str, str]) -> str:
    lines = [
        turn.text("source.unreadable", name=plain(name), cause=turn.text(f"unreadable.{cause}"))
        for name, cause in islice(causes.items(), UNREADABLE_SHOWN)
    ]
    left_out = len(causes) - len(lines)
    return _paragraphs(*lines, turn.text("review.more", count=left_out) if left_out else "")


def _sources(turn: Turn, citations: Citations) -> str:
    listing = citations.source_list()
    return listing and f"## {turn.text('heading.sources')}\n\n{listing}"


def _line(text: str) -> str:
    return plain(MARKER.sub("", text))


def _listed(heading: str, items: list[str]) -> str:
    return f"**{heading}**\n\n" + "\n".join(f"- {item}" for item in items) if items else ""


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
