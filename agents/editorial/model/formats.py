"""A format says what kind of piece to write, and the policy that it is reviewed against.

Editors type these field names and models read them, so each says what it means.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, StringConstraints, model_validator

from agents.editorial.model.value import Value

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Markup = Literal[
    "headings",
    "lists",
    "bold",
    "italics",
    "strikethrough",
    "block_quotes",
    "tables",
    "inline_code",
    "code_blocks",
    "images",
    "dividers",
    "html",
]


class Range(Value):
    at_least: NonNegativeInt | None = None
    about: NonNegativeInt | None = None
    """What the writer aims for. Only the two limits are checked."""
    at_most: NonNegativeInt | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        given = [n for n in (self.at_least, self.about, self.at_most) if n is not None]
        if given != sorted(given):
            raise ValueError("at_least, about and at_most must run from small to large")
        return self

    @property
    def limited(self) -> bool:
        return bool(self.at_least) or self.at_most is not None

    def too_few(self, count: int) -> bool:
        return count < (self.at_least or 0)

    def too_many(self, count: int) -> bool:
        return self.at_most is not None and count > self.at_most


class Length(Value):
    words: Range = Range()
    characters_if_language_has_no_spaces: Range = Range()


class RequiredSection(Value):
    heading_contains_one_of: tuple[Text, ...]
    least_list_items: NonNegativeInt = 0

    @model_validator(mode="after")
    def _can_be_found(self) -> Self:
        if not self.heading_contains_one_of:
            raise ValueError("heading_contains_one_of needs a word or more")
        return self


class AvoidedWord(Value):
    word: Text
    say: str = ""
    """What to write instead, if anything in particular."""


class Rules(Value):
    """What code checks. A rule that is left out is not checked."""

    title_required: bool = False
    title_characters: Range = Range()
    characters: Range = Field(default=Range(), exclude_if=lambda range_: range_ == Range())
    lead_required: bool = False
    section_count: Range = Range()
    required_sections: tuple[RequiredSection, ...] = ()
    emoji_in_section_headings: bool = False
    markdown_limited_to: tuple[Markup, ...] | None = None
    banned_phrases: tuple[Text, ...] = ()
    words_to_avoid: tuple[AvoidedWord, ...] = Field(default=(), exclude_if=lambda it: not it)
    """Unlike banned phrases, these may stand in quotations and inline code."""
    code_block_required: bool = False
    python_must_parse: bool = False

    def allows(self, markup: Markup) -> bool:
        return self.markdown_limited_to is None or markup in self.markdown_limited_to

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        sections = self.required_sections
        if self.section_count.too_many(len(sections)):
            raise ValueError("required_sections has more sections than section_count allows")
        needed: dict[Markup, object] = {
            "headings": self.title_required or sections or self.section_count.at_least,
            "lists": any(section.least_list_items for section in sections),
            "code_blocks": self.code_block_required,
        }
        for markup, wanted in needed.items():
            if wanted and not self.allows(markup):
                raise ValueError(f"another rule needs {markup}, so add it to markdown_limited_to")
        return self


class Format(Value):
    name: Text
    description: Text
    audience: Text
    voice: Text
    outline: tuple[Text, ...]
    length: Length = Length()
    rules: Rules = Rules()
    policy: tuple[Text, ...] = ()
    """Rules in prose, which the reviewer judges."""
    research: bool = True
    translation: bool = Field(default=False, exclude_if=lambda is_one: not is_one)
    """For a kind of companion: it is the whole article, block for block, in another language."""
    apply_review: bool = True
    """The writer acts on the reviewer's comments before people see the first draft."""
