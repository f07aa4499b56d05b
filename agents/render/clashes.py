"""The question about places where two people's edits clash."""

from collections.abc import Mapping, Sequence
from textwrap import indent

from agents.editorial.document.display.citations import Citations
from agents.editorial.model.evidence import Passage
from agents.editorial.model.merge import Clash
from agents.messages import say
from agents.render.text import markdown, paragraphs, source_list


def clashes_text(language: str, clashes: Sequence[Clash], passages: Mapping[str, Passage]) -> str:
    citations = Citations(passages)

    def quoted(text: str) -> str:
        words = citations.render(text.strip()) or say(language, "clash.nothing")
        return indent(words, "> ", lambda _: True)

    parts = [say(language, "clash.found")]
    for number, clash in enumerate(clashes, 1):
        parts += [say(language, "clash.before", number=number), quoted(clash.before)]
        for key, wording in (("first", clash.first), ("second", clash.second)):
            parts += [markdown(language, f"clash.{key}", author=wording.by), quoted(wording.text)]
    return paragraphs(*parts, say(language, "clash.question"), source_list(language, citations))
