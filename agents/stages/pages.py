"""Lays out research, drafts and reviews as the sections that people read."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from agents.contract import File, Gate
from agents.editorial import article
from agents.editorial.citations import Citations, named
from agents.editorial.draft import Audit, Draft, Opinion
from agents.editorial.finding import Finding
from agents.editorial.markdown import MARKER, plain
from agents.editorial.research import Findings, Note, Research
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


def post_draft(turn: Turn, draft: Draft, research: Research) -> None:
    title = turn.text("title.draft", version=draft.number)
    turn.post("draft", title=title, body=cited_text(turn, draft.text, research))


def post_review(turn: Turn, draft: Draft, gate: Gate) -> None:
    headings = [article.title(part) for part in article.sections(draft.text)]
    points = [
        f"**{_line(headings[point.section])}**: {_line(point.fix)}"
        if point.section and headings[point.section]
        else _line(point.fix)
        for point in draft.review.points
    ]
    body = _paragraphs(
        audit_text(turn, draft.audit),
        _listed(turn.text("heading.works"), [_line(line) for line in draft.review.works]),
        _listed(turn.text("heading.to_fix"), points) or turn.text("review.clean"),
        *(_opinion(turn, opinion) for opinion in draft.opinions),
    )
    turn.post("review", title=turn.text("title.review", version=draft.number), body=body, gate=gate)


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


def cited_text(turn: Turn, text: str, research: Research, doubts: Iterable[Finding] = ()) -> str:
    citations = Citations(research.passages)
    return _paragraphs(
        citations.render(text),
        *map(_finding, doubts),
        _unsourced(turn, research),
        _sources(turn, citations),
    )


def markdown_file(turn: Turn, draft: Draft, research: Research) -> File:
    words = re.findall(r"\w+", MARKER.sub("", article.title(draft.text)).lower())
    name = "-".join(words)[:60].strip("-") or "article"
    content = cited_text(turn, draft.text, research) + "\n"
    return File(name=f"{name}-v{draft.number}.md", content=content.encode())


def _topic(turn: Turn, found: Findings, citations: Citations) -> str:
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
