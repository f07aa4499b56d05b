"""All that the writer and the reviewer are given: the brief, the sources and the team's samples."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents.editorial.model.brief import FileRole
from agents.editorial.model.draft import WISHES_KEPT, Draft
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.research import Research
from agents.llm.jobs.parts import SourceRun, TopicFacts
from agents.llm.jobs.writer.write import AttachedImage, WriteInput
from agents.sources.ranking.runs import around, bytes_in
from agents.sources.ranking.selection import Selection
from agents.stages.drafting.backing.pages import sources_for
from agents.stages.intake.voice_samples import with_emphasis
from agents.stages.turn import Turn


@dataclass(frozen=True)
class Dossier:
    given: WriteInput
    pages: Sequence[Page]
    cut_short: Sequence[str]
    """The names of the team's drafts, guides and samples that did not fit whole."""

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
    roles: list[FileRole] = ["draft", "style_guide", "voice_sample"]
    if not format_.research:
        roles.append("source")
    files = [(role, page) for role in roles for page in await turn.pages(scope.with_role(role))]
    files = [
        (role, await with_emphasis(turn, page) if role == "voice_sample" else page)
        for role, page in files
    ]
    for rule in turn.style.in_force:
        if rule.kind != "rule":
            files.append((rule.kind, await turn.kept_file(rule)))
    texts = _fitted([page.text for _, page in files], room // 2 if format_.research else room)
    room -= sum(map(bytes_in, texts))

    def with_role(wanted: FileRole) -> tuple[str, ...]:
        return tuple(text for (role, _), text in zip(files, texts, strict=True) if role == wanted)

    read = await sources_for(turn, research, room, before) if format_.research else Selection()
    earlier = before.wishes if before else tuple(note.text for note in research.notes)
    given = WriteInput(
        sources=SourceRun.all_of(read.runs),
        material=with_role("source"),
        team_drafts=with_role("draft"),
        voice_samples=with_role("voice_sample"),
        style_guides=(*with_role("style_guide"), *turn.style.prose),
        images=tuple(AttachedImage(name=name, said=it.said) for name, it in scope.images.items()),
        research=TopicFacts.of(research),
        format=turn.brief.terms.over(format_),
        brief=turn.brief,
        wishes=(*earlier, *(note.text for note in turn.piece.notes))[-WISHES_KEPT:],
    )
    cut = (page for (_, page), text in zip(files, texts, strict=True) if len(text) < len(page.text))
    return Dossier(given, list(read.by_page), [page.source.address for page in cut])


def _fitted(texts: Sequence[str], room: int) -> list[str]:
    """The texts in order, each whole while there is room for it, in bytes."""
    fitted = []
    for text in texts:
        kept = text.encode(errors="replace")[:room]
        fitted.append(kept.decode(errors="ignore"))
        room -= len(kept)
    return fitted
