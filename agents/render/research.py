"""Research as a reply: in brief, as what has changed, or in full like a fan-out's results."""

from collections.abc import Sequence

from agents.contract import Reply
from agents.editorial.document.display.citations import Citations
from agents.editorial.document.display.escaping import plain
from agents.editorial.model.notes import Ruling
from agents.editorial.model.research import Fact, Research, TopicResult
from agents.messages import say
from agents.render.briefs import brief_text
from agents.render.text import (
    bullets,
    finding_text,
    markdown,
    paragraphs,
    rulings_list,
    source_list,
    unsourced_warning,
)

SUMMARY_BYTES = 1900
"""The brief, the plan, the findings and the gaps together: some 300 words, in either language."""
TOPICS_SHOWN = 12


def summary_reply(language: str, research: Research, rulings: Sequence[Ruling] = ()) -> Reply:
    """The brief and the plan, then each topic's main findings and its gaps."""
    if research.summary is not None:
        return full_reply(language, research)
    opening = paragraphs(
        brief_text(language, research), plain(research.approach), rulings_list(language, rulings)
    )
    return _abridged(language, "title.research", opening, research, research.findings)


def update_reply(
    language: str, before: Research, research: Research, rulings: Sequence[Ruling]
) -> Reply:
    """The reply to a round of notes on research: the rulings, and only what has changed."""
    brief = brief_text(language, research)
    titles = {found.topic.title for found in research.findings}
    dropped = [it.topic.title for it in before.findings if it.topic.title not in titles]
    earlier = {found.topic.title: found for found in before.findings}
    changed = [
        _new_facts_first(found, earlier.get(found.topic.title))
        for found in research.findings
        if found not in before.findings
    ]
    said = paragraphs(
        brief if brief != brief_text(language, before) else "",
        markdown(language, "research.dropped", topics="; ".join(dropped)) if dropped else "",
    )
    if not said and not changed:
        said = say(language, "notice.same_topics")
    opening = paragraphs(rulings_list(language, rulings), said)
    return _abridged(language, "title.research_changes", opening, research, changed)


def full_reply(language: str, research: Research) -> Reply:
    citations, is_fan_out = Citations(research.passages), research.summary is not None
    body = paragraphs(
        unsourced_warning(language, research),
        "" if is_fan_out else brief_text(language, research),
        plain(research.approach),
        citations.render(research.summary or ""),
        *map(finding_text, research.summary_doubts),
        *(
            paragraphs(_topic(language, found, found.facts, citations), _doubts(language, found))
            for found in research.findings
        ),
        _where_it_looked(language, research),
        source_list(language, citations),
    )
    title = say(language, "title.results" if is_fan_out else "title.research")
    return Reply(kind="research", language=language, title=title, body=body)


def unsent_text(language: str, key: str, queries: Sequence[str]) -> str:
    listed = bullets(map(plain, queries))
    return listed and paragraphs(say(language, key), listed)


def _abridged(
    language: str, title: str, opening: str, research: Research, topics: Sequence[TopicResult]
) -> Reply:
    citations, shown = Citations(research.passages), topics[:TOPICS_SHOWN]
    fixed = [opening, *(found.topic.title + found.missing for found in shown)]
    main = _main_facts(shown, SUMMARY_BYTES - len("".join(fixed).encode()))
    listed, facts = sum(map(len, main)), sum(len(found.facts) for found in topics)
    doubts = sum(len(found.doubts) for found in topics)
    body = paragraphs(
        unsourced_warning(language, research),
        opening,
        *(_topic(language, it, some, citations) for it, some in zip(shown, main, strict=True)),
        say(language, "research.abridged", shown=listed, facts=facts) if listed < facts else "",
        say(language, "research.doubts", count=doubts) if doubts else "",
        _where_it_looked(language, research),
        source_list(language, citations),
        unsent_text(language, "research.unsent", research.unsent),
    )
    return Reply(
        kind="research",
        language=language,
        title=say(language, title),
        body=body,
        more_findings=listed < facts or doubts > 0 or len(shown) < len(research.findings),
    )


def _main_facts(topics: Sequence[TopicResult], room: int) -> list[list[Fact]]:
    """Each topic's first fact, then the next of each in turn while there is room."""
    chosen: list[list[Fact]] = [[] for _ in topics]
    ranked = ((rank, n) for n, found in enumerate(topics) for rank in range(len(found.facts)))
    for rank, number in sorted(ranked):
        fact = topics[number].facts[rank]
        room -= len(fact.text.encode())
        if room >= 0 or not rank:
            chosen[number].append(fact)
    return chosen


def _new_facts_first(found: TopicResult, earlier: TopicResult | None) -> TopicResult:
    facts = sorted(found.facts, key=lambda fact: earlier is not None and fact in earlier.facts)
    return found.model_copy(update={"facts": tuple(facts)})


def _topic(language: str, found: TopicResult, facts: Sequence[Fact], citations: Citations) -> str:
    listed = "\n".join(
        f"- {plain(fact.text)} {citations.cite(list(fact.passages))}".rstrip() for fact in facts
    )
    gaps = []
    if found.failure:
        cause = say(language, f"failure.{found.failure}")
        gaps.append(say(language, "research.failed", cause=cause))
    if found.missing:
        key = "research.missing_so_far" if found.unsent else "research.missing"
        gaps.append(say(language, key, missing=plain(found.missing)))
    if not (found.facts or gaps or found.doubts or found.unsent):
        gaps.append(say(language, "research.nothing"))
    return paragraphs(f"### {plain(found.topic.title)}", listed, *gaps)


def _doubts(language: str, found: TopicResult) -> str:
    heading = say(language, "research.left_out") if found.doubts else ""
    return paragraphs(heading, *map(finding_text, found.doubts))


def _where_it_looked(language: str, research: Research) -> str:
    places = [say(language, f"research.in_{place}") for place in research.places]
    bounds, joint = research.scope.bounds, say(language, "research.between_places")
    said = (
        say(language, "research.looked", places=joint.join(places)) if places else "",
        say(language, f"bounds.{bounds}") if bounds != "anywhere" else "",
        say(language, "research.library_withheld") if research.library_withheld else "",
    )
    return " ".join(filter(None, said))
