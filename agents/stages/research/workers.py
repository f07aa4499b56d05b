"""One fresh worker for each topic, all at once: find passages, report facts, check them."""

import asyncio
import logging
from collections.abc import Sequence

from agents.concurrency import together
from agents.editorial.checks import FACT_CHECKS, check_sentences
from agents.editorial.document.markdown import MARKER, cited
from agents.editorial.model.evidence import Page
from agents.editorial.model.finding import Sentence
from agents.editorial.model.research import Fact, Topic, TopicResult
from agents.errors import StepError
from agents.llm.jobs.parts import Excerpt
from agents.llm.jobs.researcher.research import RESEARCH, Report, ResearchInput
from agents.runtime.nodes import as_node
from agents.stages.research.read import PassagesFound, has_sources, look_up
from agents.stages.turn import Turn

log = logging.getLogger(__name__)

WORKERS_AT_ONCE = 16


async def look_into(turn: Turn, subject: str, topics: Sequence[Topic]) -> list[TopicResult]:
    """Results in the topics' order. A topic that fails says so, and the others go on."""

    async def work(index: int, topic: Topic) -> TopicResult:
        try:
            async with at_once:
                turn.progress.mark(index, "running")
                found = await as_node(
                    f"worker_{index + 1}", lambda: _report_on(turn, given, subject, topic)
                )
        except StepError as failure:
            failure.log(log)
            found = TopicResult(topic=topic, failure=failure.reason)
        turn.progress.mark(index, "failed" if found.failure else "done")
        return found

    turn.progress.begin(turn.text("progress.research"), (topic.title for topic in topics))
    given, at_once = await turn.given_pages(), asyncio.Semaphore(WORKERS_AT_ONCE)
    return await together(work(index, topic) for index, topic in enumerate(topics))


async def _report_on(turn: Turn, given: list[Page], subject: str, topic: Topic) -> TopicResult:
    async def ask(passages: tuple[Excerpt, ...] | None) -> Report:
        question = ResearchInput(subject=subject, topic=topic, passages=passages)
        return await turn.steps.ask(RESEARCH, question)

    if not has_sources(turn):
        report = await ask(None)
        facts = tuple(Fact(text=_sentence(fact), passages=()) for fact in report.facts)
        return TopicResult(topic=topic, facts=facts, missing=report.missing)

    reading = await look_up(turn, given, topic)
    if not reading.passages:
        return TopicResult(topic=topic, failure=reading.failure)
    report = await ask(tuple(map(Excerpt.of, reading.passages.values())))
    found = await asyncio.to_thread(_checked, topic, report, reading, turn.language)
    used = {reading.pages[passage.id] for passage in found.passages}
    refs = dict(zip(used, await together(map(turn.steps.put, used)), strict=True))
    pages = {passage.id: refs[reading.pages[passage.id]] for passage in found.passages}
    return found.model_copy(update={"pages": pages})


def _checked(topic: Topic, report: Report, reading: PassagesFound, language: str) -> TopicResult:
    """Keeps the facts that cite a passage the worker was given, and whose figures and quotations
    are in its source."""
    facts = [
        Fact(text=_sentence(fact), passages=ids)
        for fact in report.facts
        if (ids := tuple(id_ for id_ in cited(fact) if id_ in reading.passages))
    ]
    sentences = [
        Sentence(line=2 * number + 1, text=fact.text, cites=fact.passages, cites_itself=True)
        for number, fact in enumerate(facts)
    ]
    doubts = tuple(check_sentences(sentences, reading.pages, language, checks=FACT_CHECKS))
    sound = tuple(fact for fact in facts if all(fact.text != doubt.text for doubt in doubts))
    used = {id_: reading.passages[id_] for fact in sound for id_ in fact.passages}
    return TopicResult(
        topic=topic,
        facts=sound,
        passages=tuple(used.values()),
        doubts=doubts,
        missing=report.missing,
        failure=reading.failure,
    )


def _sentence(fact: str) -> str:
    return " ".join(MARKER.sub("", fact).split())
