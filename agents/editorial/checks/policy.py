"""Checks a draft against the rules of its format, with one small function to a rule."""

import ast
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import regex

from agents.editorial.document.layout import Block, Layout, Section, layout
from agents.editorial.document.sentences import sentences
from agents.editorial.model.finding import Finding
from agents.editorial.model.formats import Format, Range, RequiredSection
from agents.editorial.model.value import Value
from agents.messages import say

LONGEST_PYTHON = 100_000
_PYTHON = ("python", "python3", "py", "py3")
_TOP = Block("other", 1, "")
# Digits and signs such as © count as emoji in Unicode, but are only drawn as one when asked.
_EMOJI = regex.compile(
    r"\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3]|(?![©®™‼⁉])\p{Extended_Pictographic}"
)


class Policy(Value):
    rules: int
    """How many were checked."""
    met: int
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class _Breach:
    place: Block
    message: str
    values: Mapping[str, object] = field(default_factory=dict)


_Breaches = Iterator[_Breach]


def check_policy(markdown: str, format: Format, language: str) -> Policy:
    """`language` is that of the messages. The draft's own is told from its text."""
    draft, rules = layout(markdown), format.rules
    examples = any(section.least_list_items for section in rules.required_sections)
    checks: dict[str, tuple[object, Callable[[Layout, Format], _Breaches]]] = {
        "title": (rules.title_required, _title),
        "title_length": (rules.title_characters.limited, _title_length),
        "lead": (rules.lead_required, _lead),
        "section_count": (rules.section_count.limited, _section_count),
        "required_sections": (rules.required_sections, _required_sections),
        "list_items": (examples, _list_items),
        "heading_emoji": (rules.emoji_in_section_headings, _heading_emoji),
        "markdown": (rules.markdown_limited_to is not None, _markdown),
        "length": (measured(draft, format)[1].limited, _length),
        "banned_phrase": (rules.banned_phrases, _banned_phrases),
        "code_block": (rules.code_block_required, _code_block),
        "python_syntax": (rules.python_must_parse, _python_syntax),
    }
    results = {rule: list(check(draft, format)) for rule, (on, check) in checks.items() if on}
    findings = (
        Finding(
            rule=rule,
            line=breach.place.line,
            text=" ".join(breach.place.text.split()),
            message=say(language, f"format_rule.{breach.message}", **breach.values),
        )
        for rule, breaches in results.items()
        for breach in breaches
    )
    return Policy(
        rules=len(results),
        met=sum(not breaches for breaches in results.values()),
        findings=tuple(sorted(findings, key=lambda finding: finding.line)),
    )


def measured(draft: Layout, format: Format) -> tuple[int, Range, str]:
    """The draft's length, the format's limits on it, and the unit of both."""
    count, unspaced = draft.length()
    if unspaced:
        return count, format.length.characters_if_language_has_no_spaces, "characters"
    return count, format.length.words, "words"


def _title(draft: Layout, _: Format) -> _Breaches:
    title = draft.title
    first = next((block for block in draft.blocks if block.text), _TOP)
    if first is not title:
        yield _Breach(first, "no_title")
    for block in draft.blocks:
        if block.kind == "h1" and block.text and block is not title:
            yield _Breach(block, "second_title")


def _title_length(draft: Layout, format: Format) -> _Breaches:
    if title := draft.title:
        count = len(regex.findall(r"\X", title.text))
        yield from _outside(format.rules.title_characters, count, title, "title")


def _lead(draft: Layout, _: Format) -> _Breaches:
    for block in draft.blocks:
        if block.kind == "paragraph" and block.text:
            return
        if block.kind in ("h2", "code"):
            break
    yield _Breach(draft.title or _TOP, "no_lead")


def _section_count(draft: Layout, format: Format) -> _Breaches:
    sections = draft.sections
    last = sections[-1].heading if sections else _TOP
    yield from _outside(format.rules.section_count, len(sections), last, "sections")


def _required_sections(draft: Layout, format: Format) -> _Breaches:
    before = draft.title or _TOP
    for wanted, section in _matched(draft, format):
        if section is None:
            words = ", ".join(wanted.heading_contains_one_of)
            yield _Breach(before, "no_section", {"words": words})
            continue
        if not any(block.text for block in section.blocks):
            yield _Breach(section.heading, "empty_section")
        before = section.heading


def _list_items(draft: Layout, format: Format) -> _Breaches:
    for wanted, section in _matched(draft, format):
        if section:
            count = sum(block.kind == "item" and bool(block.text) for block in section.blocks)
            limits = Range(at_least=wanted.least_list_items)
            yield from _outside(limits, count, section.heading, "items")


def _heading_emoji(draft: Layout, _: Format) -> _Breaches:
    for section in draft.sections:
        if not _EMOJI.search(section.heading.text):
            yield _Breach(section.heading, "no_emoji")


def _markdown(draft: Layout, format: Format) -> _Breaches:
    for markup, block in draft.markup:
        if not format.rules.allows(markup):
            yield _Breach(block, "markdown", {"markup": markup.replace("_", " ")})


def _length(draft: Layout, format: Format) -> _Breaches:
    count, limits, unit = measured(draft, format)
    by_size = sorted(draft.sections, key=lambda each: sum(len(b.text) for b in each.blocks))
    place = by_size[-1 if limits.too_many(count) else 0].heading if by_size else _TOP
    yield from _outside(limits, count, place, unit)


def _banned_phrases(draft: Layout, format: Format) -> _Breaches:
    for block in draft.prose:
        if not phrases_in(block.text, format.rules.banned_phrases):
            continue
        line = block.line
        for sentence in sentences(block.text):
            for phrase in phrases_in(sentence, format.rules.banned_phrases):
                yield _Breach(Block("other", line, sentence), "banned", {"phrase": phrase})
            line += sentence.count("\n")


def _code_block(draft: Layout, _: Format) -> _Breaches:
    code = [block for block in draft.blocks if block.kind == "code" and block.text.strip()]
    if not any(block.language for block in code):
        yield _Breach(Block("other", code[0].line, "") if code else draft.title or _TOP, "no_code")


def _python_syntax(draft: Layout, _: Format) -> _Breaches:
    for block in draft.blocks:
        if block.language not in _PYTHON:
            continue
        fence = Block("other", block.line, "")
        if len(block.text) > LONGEST_PYTHON:
            yield _Breach(fence, "python_long", {"limit": LONGEST_PYTHON})
            continue
        try:
            ast.parse(block.text)
        except SyntaxError as error:
            lines = block.text.removesuffix("\n").split("\n")
            number = min(error.lineno or 1, len(lines))
            place = Block("other", block.line + number, lines[number - 1])
            yield _Breach(place, "python", {"problem": error.msg})
        except (RecursionError, MemoryError):
            yield _Breach(fence, "python_deep")
        except ValueError as error:
            yield _Breach(fence, "python", {"problem": error})


def phrases_in(text: str, phrases: tuple[str, ...]) -> list[str]:
    """Those that stand in the text as whole words, whatever their case, width or apostrophes."""
    folded = _folded(text)
    return [phrase for phrase in phrases if re.search(_whole(_folded(phrase)), folded)]


def _whole(phrase: str) -> str:
    # Japanese has no gaps between words, so only a Latin letter at the edge needs a boundary.
    letter = "[a-z0-9à-ɏ]"
    start = f"(?<!{letter})" if re.match(letter, phrase) else ""
    end = f"(?!{letter})" if re.match(letter, phrase[-1:]) else ""
    return start + re.escape(phrase) + end


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def _matched(draft: Layout, format: Format) -> list[tuple[RequiredSection, Section | None]]:
    """Each required section, with the draft's section that serves as it."""
    required, free = format.rules.required_sections, draft.sections
    options = [
        [each for each in free if phrases_in(each.heading.text, wanted.heading_contains_one_of)]
        for wanted in required
    ]
    # In a language for which the format lists no words, only their order tells them apart.
    if not any(options) and len(free) == len(required):
        return list(zip(required, free, strict=True))
    chosen: dict[int, Section | None] = {}
    # "Summary: what to try" fits two, so the one with fewer to choose from picks first.
    for n in sorted(range(len(required)), key=lambda n: len(options[n])):
        chosen[n] = next((each for each in options[n] if each not in chosen.values()), None)
    return [(wanted, chosen[n]) for n, wanted in enumerate(required)]


def _outside(limits: Range, count: int, place: Block, what: str) -> _Breaches:
    if limits.too_few(count):
        yield _Breach(place, f"{what}_under", {"count": count, "limit": limits.at_least})
    elif limits.too_many(count):
        yield _Breach(place, f"{what}_over", {"count": count, "limit": limits.at_most})
