"""The brief as the desk has understood it, as Markdown."""

from agents.editorial.document.display.escaping import plain
from agents.editorial.model.research import Research
from agents.messages import say
from agents.render.text import markdown, paragraphs

SUBJECT_CHARACTERS = 200


def brief_text(language: str, research: Research) -> str:
    """The subject, the terms that were set, and each file's role."""
    terms = research.brief.terms
    values = {
        "reader": terms.reader,
        "length": terms.length.in_words(language) if terms.length else "",
        "angle": terms.angle,
        "voice": terms.voice,
    }
    lines = [markdown(language, f"brief.{name}", value=it) for name, it in values.items() if it]
    lines += (
        say(language, "brief.file", name=plain(name), role=say(language, f"role.{role}"))
        for name, role in research.files
    )
    return paragraphs(
        markdown(language, "brief.about", value=research.brief.title[:SUBJECT_CHARACTERS]),
        "\n".join(lines),
        say(language, "research.in_parts", parts=research.parts) if research.parts > 1 else "",
        say(language, "brief.roles") if research.files else "",
    )
