"""One fresh worker for each topic, all at once: search, rank passages, report facts."""

import asyncio
import logging
from collections.abc import Sequence

from agents.editorial.evidence import Page, Passage
from agents.editorial.markdown import MARKER
from agents.editorial.research import Fact, Findings, Topic
from agents.editorial.value import Value
from agents.errors import StepError
from agents.llm.jobs import RESEARCH, Assignment, Excerpt, Report
from agents.sources.ranking import best_passages
from agents.sources.search import Search
from agents.stages.nodes import as_node, together
from agents.stages.turn import Turn

log = logging.getLogger(__name__)

PASSAGE_CHARACTERS = 8000


class Found(Value):
    pages: tuple[Page, ...]


def searches(turn: Turn) -> list[Search]:
    return [search for search in (turn.services.library, turn.services.web) if search]


async def fan_out(turn: Turn, subject: str, topics: Sequence[Topic]) -> list[Findings]:
    """Findings in the topics' order. A topic that fails says so, and the others go on."""

    async def work(index: int, topic: Topic) -> Findings:
        turn.mark(index, "running")
        try:
            found = await as_node(f"worker_{index + 1}", lambda: _look_into(turn, subject, topic))
        except StepError as failure:
            failure.log(log)
            found = Findings(topic=topic, failure=failure.reason)
        turn.mark(index, "failed" if found.failure else "done")
        return found

    turn.begin(turn.text("progress.research"), (topic.title for topic in topics))
    return await together(work(index, topic) for index, topic in enumerate(topics))


async def _look_into(turn: Turn, subject: str, topic: Topic) -> Findings:
    if not searches(turn):
        report = await turn.ask(RESEARCH, Assignment(subject=subject, topic=topic, passages=None))
        facts = tuple(Fact(text=_sentence(fact), passages=()) for fact in report.facts)
        return Findings(topic=topic, facts=facts, missing=report.missing)

    results = await together(_search(turn, search, topic.query) for search in searches(turn))
    failure = "search" if None in results else None
    pages = [page for found in results if found for page in found.pages]
    passages = await asyncio.to_thread(
        best_passages, pages, f"{topic.query} {topic.title}", characters=PASSAGE_CHARACTERS
    )
    if not passages:
        return Findings(topic=topic, failure=failure)
    excerpts = tuple(map(Excerpt.of, passages))
    report = await turn.ask(RESEARCH, Assignment(subject=subject, topic=topic, passages=excerpts))
    facts, cited = _grounded(report, passages)
    return Findings(
        topic=topic, facts=facts, passages=cited, missing=report.missing, failure=failure
    )


async def _search(turn: Turn, search: Search, query: str) -> Found | None:
    async def step() -> Found:
        return Found(pages=tuple(await search.search(query)))

    try:
        # The library costs nothing to ask again, and its files may have changed.
        if search is turn.services.library:
            return await step()
        return await turn.shelf.once(Found, ("search", search.name, query), step)
    except StepError as failure:
        failure.log(log)
        return None


def _grounded(
    report: Report, passages: Sequence[Passage]
) -> tuple[tuple[Fact, ...], tuple[Passage, ...]]:
    """Only the facts that cite a passage which the worker was given, and those passages."""
    given = {passage.id: passage for passage in passages}
    facts = [
        Fact(text=_sentence(fact), passages=ids)
        for fact in report.facts
        if (ids := tuple(id_ for id_ in dict.fromkeys(fact.passages) if id_ in given))
    ]
    cited = {id_: given[id_] for fact in facts for id_ in fact.passages}
    return tuple(facts), tuple(cited.values())


def _sentence(fact: Fact) -> str:
    return " ".join(MARKER.sub("", fact.text).split())
