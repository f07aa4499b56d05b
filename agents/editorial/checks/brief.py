"""The piece is as long as the brief asks, and none of its sections is empty."""

from collections.abc import Iterator

from agents.editorial.document.layout import Layout
from agents.editorial.model.brief import AskedLength
from agents.editorial.model.finding import Finding
from agents.messages import say

CHARACTERS_PER_WORD = 2.5
"""Converts a length asked in words, for a language with no spaces."""


def check_brief(markdown: str, asked: AskedLength | None, language: str) -> Iterator[Finding]:
    draft = Layout(markdown)
    count = _measure(draft, asked)[0]
    if asked and (asked.limits.too_few(count) or asked.limits.too_many(count)):
        yield Finding(
            rule="asked_length", line=1, text="", message=length_of(markdown, asked, language)
        )
    for heading, under in draft.sections.items():
        if not under:
            message = say(language, "format_rule.empty_section")
            yield Finding(
                rule="brief", line=heading.line, text=draft.text(heading), message=message
            )


def length_of(markdown: str, asked: AskedLength | None, language: str) -> str:
    """A sentence that gives the piece's length, beside the one that was asked for."""
    count, unit = _measure(Layout(markdown), asked)
    has = say(language, f"brief.{unit}", amount=f"{count:,}")
    if not asked:
        return say(language, "brief.has", has=has)
    return say(language, "brief.has_and_asks", has=has, asked=asked.in_words(language))


def _measure(draft: Layout, asked: AskedLength | None) -> tuple[int, str]:
    count, unspaced = draft.length()
    unit = asked.unit if asked else "characters" if unspaced else "words"
    if unit == "words" and unspaced:
        count = round(count / CHARACTERS_PER_WORD)
    elif unit == "characters" and not unspaced:
        count = len(" ".join(draft.prose.values()))
    return count, unit
