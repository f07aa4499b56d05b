"""A text on its way to being a version, and what the writer is given to work from."""

from dataclasses import dataclass

from agents.editorial.model.draft import WISHES_KEPT, Draft
from agents.editorial.model.research import Research
from agents.llm.jobs.parts import TopicFacts
from agents.llm.jobs.writer.write import WriteInput
from agents.stages.turn import Turn

MATERIAL_CHARACTERS = 100_000


@dataclass(frozen=True)
class Proposal:
    """A text that may become the next version."""

    text: str
    research: Research
    before: Draft | None = None
    own_words: tuple[str, ...] = ()
    by_people: bool = False
    """People wrote every change in it, so it is reviewed but not fixed."""


async def write_input(turn: Turn, research: Research, before: Draft | None) -> WriteInput:
    earlier = before.wishes if before else tuple(note.text for note in research.notes)
    format_ = await turn.format()
    material = [] if format_.research else await turn.given_pages()
    return WriteInput(
        format=format_,
        brief=research.brief,
        research=TopicFacts.of(research),
        material=tuple(page.text[: MATERIAL_CHARACTERS // len(material)] for page in material),
        wishes=(*earlier, *(note.text for note in turn.piece.notes))[-WISHES_KEPT:],
    )
