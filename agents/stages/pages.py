"""Lays out research, drafts and reviews as the sections that people read."""

import re

from agents.contract import File, Gate
from agents.editorial import article
from agents.editorial.citations import Citations
from agents.editorial.draft import Draft
from agents.editorial.markdown import MARKER, plain
from agents.editorial.research import Findings, Research
from agents.stages.turn import Turn


def post_research(turn: Turn, research: Research, gate: Gate | None = None) -> None:
    citations = Citations(research.passages)
    topics = [_topic(turn, found, citations) for found in research.findings]
    body = _paragraphs(
        _unsourced(turn, research),
        plain(research.approach),
        *topics,
        _unreadable(turn),
        _sources(turn, citations),
    )
    turn.post("research", title=turn.text("title.research"), body=body, gate=gate)


def post_draft(turn: Turn, draft: Draft, research: Research) -> None:
    title = turn.text("title.draft", version=draft.number)
    turn.post("draft", title=title, body=cited_text(turn, draft.text, research))


def post_review(turn: Turn, draft: Draft, gate: Gate) -> None:
    headings = [article.title(part) for part in article.sections(draft.text)]
    points = [
        f"**{plain(headings[point.section])}**: {_line(point.fix)}"
        if 0 < point.section < len(headings) and headings[point.section]
        else _line(point.fix)
        for point in draft.review.points
    ]
    body = _paragraphs(
        _listed(turn.text("heading.works"), [_line(line) for line in draft.review.works]),
        _listed(turn.text("heading.to_fix"), points) or turn.text("review.clean"),
    )
    turn.post("review", title=turn.text("title.review", version=draft.number), body=body, gate=gate)


def cited_text(turn: Turn, text: str, research: Research) -> str:
    citations = Citations(research.passages)
    return _paragraphs(
        citations.render(text), _unsourced(turn, research), _sources(turn, citations)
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
    gaps = []
    if found.failure:
        gaps.append(turn.text("research.failed", cause=turn.text(f"failure.{found.failure}")))
    if found.missing:
        gaps.append(turn.text("research.missing", missing=plain(found.missing)))
    if not facts and not gaps:
        gaps.append(turn.text("research.nothing"))
    return _paragraphs(f"### {plain(found.topic.title)}", facts, *gaps)


def _unsourced(turn: Turn, research: Research) -> str:
    return "" if research.sourced else turn.text("research.unsourced")


def _unreadable(turn: Turn) -> str:
    files = list(turn.services.library.unreadable) if turn.services.library else []
    return _listed(turn.text("heading.unreadable"), [plain(name) for name in files[:10]])


def _sources(turn: Turn, citations: Citations) -> str:
    listing = citations.source_list()
    return listing and f"## {turn.text('heading.sources')}\n\n{listing}"


def _line(text: str) -> str:
    return plain(MARKER.sub("", text))


def _listed(heading: str, items: list[str]) -> str:
    return f"**{heading}**\n\n" + "\n".join(f"- {item}" for item in items) if items else ""


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
