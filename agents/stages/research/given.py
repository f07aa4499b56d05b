"""Reads what the team gave, whole and in order. One reading finds its topics."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap

from agents.concurrency import together
from agents.editorial.model.draft import WISHES_KEPT
from agents.editorial.model.notes import Note
from agents.editorial.model.research import Topic, TopicResult
from agents.llm.jobs.parts import SourceRun
from agents.llm.jobs.researcher.read import READ, Reading, ReadInput, ReadTopic
from agents.runtime.nodes import stage
from agents.sources.ranking.runs import Run, in_parts
from agents.sources.ranking.selection import Selection
from agents.stages.research.facts import with_facts
from agents.stages.research.workers import Worker, in_hand
from agents.stages.turn import Turn
from agents.stopping import stoppable


@dataclass(frozen=True)
class WholeReading:
    findings: Sequence[TopicResult]
    subject: str = ""
    approach: str = ""
    parts: int = 1
    notes_followed: frozenset[int] = frozenset()


@stage
async def read_given(
    turn: Turn, current: Sequence[TopicResult], earlier: Sequence[Note], fits: asyncio.Event
) -> WholeReading:
    """The topics of the team's sources. Of the `current` ones, only what notes touch changes.

    `fits` is set once the reading is known to fit the budgets.
    """
    turn.progress.retitle(turn.text("progress.research"))
    task = turn.progress.add([turn.text("progress.read")])
    turn.progress.mark(task, "running")
    pages = await in_hand(turn, with_sources=True)
    whole = await asyncio.to_thread(Selection.whole, pages.given)
    parts = await asyncio.to_thread(in_parts, whole.runs, turn.services.settings.source_room)
    notes = turn.piece.numbered_notes

    def input_for(number: int, part: list[Run]) -> ReadInput:
        return ReadInput(
            sources=SourceRun.all_of(part),
            part=number,
            parts=len(parts),
            brief=turn.brief,
            current_topics=dict(enumerate(found.topic.title for found in current)),
            wishes=tuple(note.text for note in earlier[-WISHES_KEPT:]),
            earlier=turn.state.recent if notes else (),
            notes=notes,
        )

    async def checked(read: ReadTopic) -> TopicResult:
        topic = Topic(title=read.title, query=read.title, angle=read.missing or read.title)
        found = TopicResult(topic=topic, missing=read.missing, from_given=True, private=True)
        found = await with_facts(turn, found, read.facts, whole)
        query = read.missing and (read.look_for or read.missing)
        return await Worker(turn, turn.brief, pages).look_again(found, query, web=False)

    inputs = await asyncio.to_thread(list, starmap(input_for, enumerate(stoppable(parts), 1)))
    await turn.steps.afford((READ, given) for given in inputs)
    fits.set()
    readings = await together(turn.steps.ask(READ, given) for given in inputs)
    new = await together(map(checked, _merged(readings)))
    dropped = {number for reading in readings for number in reading.drop}
    kept = (found for number, found in enumerate(current) if number not in dropped)
    turn.progress.mark(task, "done")
    return WholeReading(
        findings=list({found.topic.title: found for found in (*kept, *new)}.values()),
        subject=next((each.subject for each in readings if each.topics), ""),
        approach=next((each.approach for each in readings if each.topics or each.drop), ""),
        parts=len(parts),
        notes_followed=frozenset(number for each in readings for number in each.notes_followed),
    )


def _merged(readings: Sequence[Reading]) -> list[ReadTopic]:
    """The topics of all parts. Those with one title are one topic."""
    topics: dict[str, ReadTopic] = {}
    for topic in (topic for reading in readings for topic in reading.topics):
        if (earlier := topics.get(topic.title)) is not None:
            topic = earlier.model_copy(update={"facts": (*earlier.facts, *topic.facts)})
        topics[topic.title] = topic
    return list(topics.values())
