"""One fresh worker for each topic, all at once: read the best pages, then look again for gaps."""

import asyncio
import logging
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from agents.concurrency import together
from agents.editorial.model.brief import Brief
from agents.editorial.model.research import Fact, Topic, TopicResult
from agents.errors import StepError
from agents.llm.jobs.parts import Excerpt
from agents.llm.jobs.researcher.research import RESEARCH, Report, ResearchInput
from agents.runtime.nodes import as_node
from agents.sources.ranking.runs import bytes_in
from agents.stages.drafting.backing.pages import FOUND_BYTES
from agents.stages.research.facts import unmarked, with_facts
from agents.stages.research.read import (
    InHand,
    LookUp,
    has_sources,
    library_for,
    look_up,
    searches_web,
)
from agents.stages.research.stragglers import Stragglers
from agents.stages.turn import Turn

log = logging.getLogger(__name__)

WORKERS_AT_ONCE = 16
FIRST_LOOK_BYTES = 16_000
SECOND_LOOK_BYTES = 6000
UNCITED_PAGES_KEPT = 3


async def look_into(
    turn: Turn, brief: Brief, topics: Sequence[TopicResult], *, as_tasks: bool = False
) -> list[TopicResult]:
    """A result for each topic, in order. One that fails says so, and the others go on.

    A topic that has an `unsent` query is taken up from there, so pass one only once it is approved.
    `as_tasks` is for a fan-out. Nobody reads the team's sources whole there, so its workers look in
    them.
    """

    async def work(number: int, topic: TopicResult) -> TopicResult:
        task = worker.send_query if topic.unsent else worker.report_on
        try:
            async with at_once:
                turn.progress.mark(first + number, "running")
                found = await as_node(f"worker_{number + 1}", lambda: task(topic))
        except StepError as failure:
            failure.log(log)
            found = topic.model_copy(update={"failure": failure.reason})
        turn.progress.mark(first + number, "failed" if found.failure else "done")
        return found

    turn.progress.retitle(turn.text("progress.research"))
    first = turn.progress.add(each.topic.title for each in topics)
    pages = await in_hand(turn, with_sources=as_tasks)
    worker = Worker(turn, brief, pages, 0 if as_tasks else UNCITED_PAGES_KEPT)
    at_once = asyncio.Semaphore(WORKERS_AT_ONCE)
    return await together(work(number, topic) for number, topic in enumerate(topics))


def start_early(turn: Turn, topic: Topic) -> None:
    """Takes the steps that `look_into` will ask for on this topic."""

    async def work() -> None:
        worker = Worker(turn, turn.brief, await in_hand(turn, with_sources=False))
        await worker.report_on(TopicResult(topic=topic))

    turn.steps.start_early(work())


async def in_hand(turn: Turn, *, with_sources: bool) -> InHand:
    scope = turn.state.scope
    files = dict(zip(scope.given.values(), await turn.pages(scope.given.values()), strict=True))
    return InHand(list(files.values()), [files[ref] for ref in scope.sources if with_sources])


def _after(look: LookUp, found: TopicResult) -> TopicResult:
    searched = tuple(dict.fromkeys((*found.searched, *look.searched)))
    return found.model_copy(update={"failure": found.failure or look.failure, "searched": searched})


@dataclass(frozen=True)
class Worker:
    turn: Turn
    brief: Brief
    pages: InHand
    keeps_uncited: int = 0
    stragglers: Stragglers = field(default_factory=Stragglers)

    async def report_on(self, empty: TopicResult) -> TopicResult:
        turn, topic = self.turn, empty.topic
        if not has_sources(turn):
            report = await self._ask(empty, topic, None)
            facts = tuple(Fact(text=unmarked(fact), passages=()) for fact in report.facts)
            return empty.model_copy(update={"facts": facts, "missing": report.missing})

        first = await look_up(
            turn, topic.query, self.pages, web=not empty.private, room=FIRST_LOOK_BYTES
        )
        read, waits = first.selection, empty.private and searches_web(turn)
        found = _after(first, empty.model_copy(update={"unsent": topic.query if waits else ""}))
        if not read.passages and (first.failure or not (first.searched or self.pages.given)):
            return found
        report = await self._ask(found, topic, Excerpt.all_of(read.runs))
        found = await self._with_uncited(await with_facts(turn, found, report.facts, read), first)
        is_public = all(it.source.url and it not in self.pages.files for it in read.by_page)
        return await replace(self, pages=replace(self.pages, found=first.found)).look_again(
            found.model_copy(update={"missing": report.missing}),
            report.look_for or report.missing,
            web=is_public and not empty.private,
            skip=read.passages,
        )

    async def send_query(self, found: TopicResult) -> TopicResult:
        """Follows up the query that was waiting. If the search fails, it waits again."""
        approved = found.model_copy(update={"unsent": "", "failure": None})
        room = SECOND_LOOK_BYTES if found.facts else FIRST_LOOK_BYTES
        # The library has had this query already, unless it is a guest's.
        more = await self.look_again(
            approved, found.unsent, web=True, library=False, skip=found.pages, room=room
        )
        return more.model_copy(update={"unsent": found.unsent}) if more.failure else more

    async def look_again(
        self,
        found: TopicResult,
        query: str,
        *,
        web: bool,
        library: bool = True,
        skip: Container[str] = (),
        room: int = SECOND_LOOK_BYTES,
    ) -> TopicResult:
        """Looks for the very thing that is missing. Without `web`, the query waits at the gate."""
        if not query:
            return found
        again = await look_up(
            self.turn, query, self.pages, web=web, library=library, room=room, skip=skip
        )
        found = _after(again, found)
        if passages := Excerpt.all_of(again.selection.runs):
            # With no facts so far, the whole topic is still to be found.
            angle = found.missing if found.facts and found.missing else found.topic.angle
            topic = found.topic.model_copy(update={"query": query, "angle": angle})
            known = tuple(fact.text for fact in found.facts) or None
            report = await self._ask(found, topic, passages, known)
            found = await with_facts(self.turn, found, report.facts, again.selection)
            found = await self._with_uncited(found, again)
            found = found.model_copy(update={"missing": report.missing})
        if found.missing and not found.unsent and not web and searches_web(self.turn):
            return found.model_copy(update={"unsent": query})
        return found

    async def _with_uncited(self, found: TopicResult, look: LookUp) -> TopicResult:
        if found.uncited:
            return found
        cited = {passage.source for passage in found.passages}
        best = dict.fromkeys([*look.selection.by_page, *look.found])
        pages = [page for page in best if page.source not in cited and page in look.found]
        # One that does not fit beside this topic's own pages would never reach the writer.
        room = FOUND_BYTES - sum(bytes_in(it.text) for it in look.found if it.source in cited)
        fitting = [page for page in pages[: self.keeps_uncited] if bytes_in(page.text) <= room]
        refs = await together(map(self.turn.steps.put, fitting))
        return found.model_copy(update={"uncited": tuple(refs)})

    async def _ask(
        self,
        found: TopicResult,
        topic: Topic,
        passages: tuple[Excerpt, ...] | None,
        known: tuple[str, ...] | None = None,
    ) -> Report:
        library = library_for(self.turn)
        languages = {page.language or self.turn.language for page in self.pages.given}
        languages.update(library.languages if library else ())
        # The subject in one line may come from private talk, and this call can write a query.
        subject = "\n".join(dict.fromkeys([self.brief.subject, self.brief.title])).strip()
        question = ResearchInput(
            subject=subject if found.private else self.brief.subject,
            topic=topic,
            passages=passages,
            known=known,
            other_languages=tuple(sorted(languages - {self.turn.language})),
        )
        ask = partial(self.turn.steps.ask, RESEARCH, question)
        again = partial(ask, known_by=("again", question.model_dump_json()))
        return await self.stragglers.raced(ask, again)
