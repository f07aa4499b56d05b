"""What was asked for: the person's own words, and the terms that the desk took from them."""

from typing import Literal

from agents.editorial.model.formats import Format, Length, Range
from agents.editorial.model.notes import Note
from agents.editorial.model.value import Value
from agents.messages import say

LEEWAY = 0.15
"""How far a piece may be from "900 words"."""

FileRole = Literal["source", "draft", "voice_sample", "style_guide"]


class AskedLength(Value):
    unit: Literal["words", "characters"]
    at_least: int | None = None
    about: int | None = None
    at_most: int | None = None

    @property
    def limits(self) -> Range:
        """The counts that will do. A limit that was named holds exactly."""
        about = max(self.about or 0, 0)
        least = max(self.at_least or round(about * (1 - LEEWAY)), 0)
        most = max(self.at_most or round(about * (1 + LEEWAY)), 0)
        return Range(at_least=min(least, most or least) or None, at_most=most or None)

    def in_words(self, language: str) -> str:
        if self.at_least and self.at_most:
            named = "between"
        else:
            named = "at_most" if self.at_most else "at_least" if self.at_least else "near"
        amount = say(language, f"brief.{named}", **dict(self))
        return say(language, f"brief.{self.unit}", amount=amount)


class Terms(Value):
    """Each is empty unless the team has set it."""

    about: str = ""
    """The subject in one line. It may come from private talk or files."""
    reader: str = ""
    angle: str = ""
    voice: str = ""
    length: AskedLength | None = None

    def over(self, format_: Format) -> Format:
        """The format without what these terms overrule."""
        return format_.model_copy(
            update={
                "audience": self.reader or format_.audience,
                "voice": self.voice or format_.voice,
                "length": Length() if self.length else format_.length,
            }
        )


class Brief(Value):
    subject: str
    """The request as it was typed."""
    background: tuple[str, ...] = ()
    """What people said before they asked."""
    authors: tuple[str, ...] = ()
    """Who wrote the subject, and then each remark of the background."""
    terms: Terms = Terms()

    @property
    def title(self) -> str:
        return self.terms.about or self.subject

    @property
    def statements(self) -> list[Note]:
        said = zip(self.authors, (self.subject, *self.background), strict=False)
        return [Note(id=f"brief{n}", author=by, text=text) for n, (by, text) in enumerate(said)]
