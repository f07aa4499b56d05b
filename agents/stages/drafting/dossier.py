"""All that the writer and the reviewer are given: the brief, the sources and the team's samples."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents.editorial.model.brief import FileRole
from agents.editorial.model.draft import WISHES_KEPT, Draft
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.research import Research
from agents.llm.jobs.parts import SourceRun, TopicFacts
from agents.llm.jobs.writer.write import WriteInput
from agents.sources.ranking.runs import around
from agents.sources.ranking.selection import Selection
from agents.stages.drafting.pages import sources_for
from agents.stages.turn import Turn

SAMPLES_SHARE = 0.25
"""The most of a call's room that drafts, voice samples and style guides take."""


@dataclass(frozen=True)
class Dossier:
    given: WriteInput
    pages: Sequence[Page]

    def narrowed(self, close: Iterable[Passage], wide: Iterable[Passage]) -> WriteInput:
        """The dossier for mending a text: only these passages, the `wide` with their neighbours."""
        close, wide, runs = list(close), list(wide), []
        for page in self.pages:
            near = around(page, (it for it in wide if it.source == page.source), 1)
            own = [
                *(it for it in close if it.source == page.source),
                *(it for run in near for it in run),
            ]
            runs += around(page, own, 0)
        return self.given.model_copy(update={"sources": SourceRun.all_of(runs), "research": ()})


async def dossier_for(turn: Turn, research: Research, before: Draft | None) -> Dossier:
    scope, format_ = turn.state.scope, await turn.format()
    room = turn.services.settings.source_room
    others = max(len(scope.given) - len(scope.sources), 1)

    async def texts(role: FileRole, share: float) -> tuple[str, ...]:
        pages = await turn.pages(scope.with_role(role))
        return tuple(page.text.encode()[: int(share)].decode(errors="ignore") for page in pages)

    drafts, samples, guides = [
        await texts(role, room * SAMPLES_SHARE / others)
        for role in ("draft", "voice_sample", "style_guide")
    ]
    room -= len("".join((*drafts, *samples, *guides)).encode())
    read = await sources_for(turn, research, room) if format_.research else Selection()
    earlier = before.wishes if before else tuple(note.text for note in research.notes)
    given = WriteInput(
        sources=SourceRun.all_of(read.runs),
        material=()
        if format_.research
        else await texts("source", room / (len(scope.sources) or 1)),
        team_drafts=drafts,
        voice_samples=samples,
        style_guides=guides,
        research=TopicFacts.of(research),
        format=turn.brief.terms.over(format_),
        brief=turn.brief,
        wishes=(*earlier, *(note.text for note in turn.piece.notes))[-WISHES_KEPT:],
    )
    return Dossier(given, list(read.by_page))
