"""Research, or a fan-out's results, as a reply."""

from agents.contract import Reply
from agents.editorial.document.citations import Citations
from agents.editorial.document.markdown import plain
from agents.editorial.model.research import Research, TopicResult
from agents.messages import say
from agents.render.text import (
    finding_text,
    paragraphs,
    source_list,
    unreadable_text,
    unsourced_warning,
)


def research_reply(language: str, research: Research) -> Reply:
    citations = Citations(research.passages)
    body = paragraphs(
        unsourced_warning(language, research),
        plain(research.approach),
        citations.render(research.summary or ""),
        *map(finding_text, research.summary_doubts),
        *(_topic(language, found, citations) for found in research.findings),
        unreadable_text(language, research.unreadable),
        source_list(language, citations),
    )
    title = say(language, "title.research" if research.summary is None else "title.results")
    return Reply(kind="research", language=language, title=title, body=body)


def _topic(language: str, found: TopicResult, citations: Citations) -> str:
    facts = "\n".join(
        f"- {plain(fact.text)} {citations.cite(list(fact.passages))}".rstrip()
        for fact in found.facts
    )
    gaps = []
    if found.doubts:
        gaps += [say(language, "research.left_out"), *map(finding_text, found.doubts)]
    if found.failure:
        cause = say(language, f"failure.{found.failure}")
        gaps.append(say(language, "research.failed", cause=cause))
    if found.missing:
        gaps.append(say(language, "research.missing", missing=plain(found.missing)))
    if not facts and not gaps:
        gaps.append(say(language, "research.nothing"))
    return paragraphs(f"### {plain(found.topic.title)}", facts, *gaps)
