"""Checks a draft against the rules of its format, with one small function to a rule."""

import ast
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import regex

from agents.editorial.checks.text.quotations import own_words
from agents.editorial.document.layout import Layout
from agents.editorial.document.sentences import sentences
from agents.editorial.document.tree import Node
from agents.editorial.model.finding import Finding
from agents.editorial.model.formats import Format, Range, RequiredSection
from agents.editorial.model.value import Value
from agents.messages import say

LONGEST_PYTHON = 100_000
_PYTHON = ("python", "python3", "py", "py3")
_TOP = Node("paragraph", range(1))
# Digits and signs such as © count as emoji in Unicode, but are only drawn as one when asked.
_EMOJI = regex.compile(
    r"\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3]|(?![©®™‼⁉])\p{Extended_Pictographic}"
)


class PolicyResult(Value):
    rules: int
    """How many rules were checked."""
    met: int
    findings: tuple[Finding, ...]


class _Breach(NamedTuple):
    node: Node
    message: str
    values: Mapping[str, object] = {}
    part: tuple[int, str] | None = None
    """The line and text to report, if not the whole block's."""


_Breaches = Iterator[_Breach]


def check_policy(markdown: str, format: Format, language: str) -> PolicyResult:
    """The draft's breaches of the format's rules, worded in `language`."""
    draft, rules = Layout(markdown), format.rules
    examples = any(section.least_list_items for section in rules.required_sections)
    checks: dict[str, tuple[object, Callable[[Layout, Format], _Breaches]]] = {
        "title": (rules.title_required, _title),
        "title_length": (rules.title_characters.limited, _title_length),
        "characters": (rules.characters.limited, _characters),
        "lead": (rules.lead_required, _lead),
        "section_count": (rules.section_count.limited, _section_count),
        "required_sections": (rules.required_sections, _required_sections),
        "list_items": (examples, _list_items),
        "heading_emoji": (rules.emoji_in_section_headings, _heading_emoji),
        "markdown": (rules.markdown_limited_to is not None, _markdown),
        "length": (measured(draft, format)[1].limited, _length),
        "banned_phrase": (rules.banned_phrases, _banned_phrases),
        "avoided_word": (rules.words_to_avoid, _avoided_words),
        "code_block": (rules.code_block_required, _code_block),
        "python_syntax": (rules.python_must_parse, _python_syntax),
    }
    results = {rule: list(check(draft, format)) for rule, (on, check) in checks.items() if on}
    findings = (
        Finding(
            rule=rule,
            line=line,
            text=" ".join(text.split()),
            message=say(language, f"format_rule.{breach.message}", **breach.values),
        )
        for rule, breaches in results.items()
        for breach in breaches
        for line, text in [breach.part or (breach.node.line, draft.prose.get(breach.node, ""))]
    )
    return PolicyResult(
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
    first = next((node for node in draft.nodes if draft.text(node)), _TOP)
    if first is not draft.title:
        yield _Breach(first, "no_title")
    yield from (_Breach(title, "second_title") for title in draft.titles[1:])


def _title_length(draft: Layout, format: Format) -> _Breaches:
    if title := draft.title:
        count = len(regex.findall(r"\X", draft.text(title)))
        yield from _outside(format.rules.title_characters, count, title, "title")


def _characters(draft: Layout, format: Format) -> _Breaches:
    """Limits the length as pasted into a post, with spaces, line breaks and links' addresses."""
    spans = (span for node in draft.prose for span in node.spans)
    addresses = (span.target for span in spans if span.kind == "link_open")
    text = "\n\n".join(filter(None, map(draft.text, draft.nodes)))
    count = len(regex.findall(r"\X", text)) + sum(map(len, addresses))
    yield from _outside(format.rules.characters, count, _TOP, "characters")


def _lead(draft: Layout, _: Format) -> _Breaches:
    for node in draft.nodes:
        if node.kind == "paragraph" and not node.inside and draft.text(node):
            return
        if node in draft.sections or node.kind == "code":
            break
    yield _Breach(draft.title or _TOP, "no_lead")


def _section_count(draft: Layout, format: Format) -> _Breaches:
    last = [_TOP, *draft.sections][-1]
    yield from _outside(format.rules.section_count, len(draft.sections), last, "sections")


def _required_sections(draft: Layout, format: Format) -> _Breaches:
    before = draft.title or _TOP
    for wanted, heading in _matched(draft, format):
        if heading is None:
            words = ", ".join(wanted.heading_contains_one_of)
            yield _Breach(before, "no_section", {"words": words})
        elif not any(map(draft.text, draft.sections[heading])):
            yield _Breach(heading, "empty_section")
        before = heading or before


def _list_items(draft: Layout, format: Format) -> _Breaches:
    for wanted, heading in _matched(draft, format):
        if heading:
            items = (it for it in draft.sections[heading] if it.tag == "li" and len(it.inside) == 1)
            count = sum(any(map(draft.text, item.children[:1])) for item in items)
            yield from _outside(Range(at_least=wanted.least_list_items), count, heading, "items")


def _heading_emoji(draft: Layout, _: Format) -> _Breaches:
    for heading in draft.sections:
        if not _EMOJI.search(draft.text(heading)):
            yield _Breach(heading, "no_emoji")


def _markdown(draft: Layout, format: Format) -> _Breaches:
    for markup, node in draft.markup():
        if not format.rules.allows(markup):
            yield _Breach(node, "markdown", {"markup": markup.replace("_", " ")})


def _length(draft: Layout, format: Format) -> _Breaches:
    count, limits, unit = measured(draft, format)
    sizes = {it: len("".join(map(draft.text, under))) for it, under in draft.sections.items()}
    by_size = sorted(sizes, key=sizes.__getitem__) or [_TOP]
    yield from _outside(limits, count, by_size[-1 if limits.too_many(count) else 0], unit)


def _banned_phrases(draft: Layout, format: Format) -> _Breaches:
    for node, text in draft.prose.items():
        if not phrases_in(text, format.rules.banned_phrases):
            continue
        for line, _, sentence in _placed_sentences(node, text):
            for phrase in phrases_in(sentence, format.rules.banned_phrases):
                yield _Breach(node, "banned", {"phrase": phrase}, (line, sentence))


def _avoided_words(draft: Layout, format: Format) -> _Breaches:
    instead = {it.word: it.say for it in format.rules.words_to_avoid}
    for node, text in draft.prose.items():
        if not (words := tuple(phrases_in(text, tuple(instead)))):
            continue
        unquoted = own_words(node)
        for line, start, sentence in _placed_sentences(node, text):
            own = unquoted[start : start + len(sentence)]
            for word in phrases_in(own, words):
                wanted = instead[word]
                if wanted and not phrases_in(_without(own, wanted, word), (word,)):
                    continue
                values = {"word": word, "say": wanted}
                yield _Breach(node, "prefer" if wanted else "avoid", values, (line, sentence))


def _placed_sentences(node: Node, text: str) -> Iterator[tuple[int, int, str]]:
    """Each sentence of a block's text, after its line in the draft and its start in that text."""
    line, start = node.line, 0
    for sentence in sentences(text):
        yield line, start, sentence
        line, start = line + sentence.count("\n"), start + len(sentence)


def _without(text: str, wanted: str, word: str) -> str:
    """The text less a preferred wording that holds the avoided word, as ユーザー has ユーザ."""
    return _folded(text).replace(_folded(wanted), "_") if phrases_in(wanted, (word,)) else text


def _code_block(draft: Layout, _: Format) -> _Breaches:
    code = [node for node in draft.code if node.text.strip()]
    if not any(node.language for node in code):
        yield _Breach(code[0] if code else draft.title or _TOP, "no_code")


def _python_syntax(draft: Layout, _: Format) -> _Breaches:
    for node in draft.code:
        if node.language.lower() not in _PYTHON:
            continue
        if len(node.text) > LONGEST_PYTHON:
            yield _Breach(node, "python_long", {"limit": LONGEST_PYTHON})
            continue
        try:
            ast.parse(node.text)
        except SyntaxError as error:
            lines = node.text.removesuffix("\n").split("\n")
            number = min(error.lineno or 1, len(lines))
            part = node.line + number, lines[number - 1]
            yield _Breach(node, "python", {"problem": error.msg}, part)
        except (RecursionError, MemoryError):
            yield _Breach(node, "python_deep")
        except ValueError as error:
            yield _Breach(node, "python", {"problem": error})


def phrases_in(text: str, phrases: tuple[str, ...]) -> list[str]:
    """The phrases that the text has as whole words, whatever their case, width or apostrophes."""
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


def _matched(draft: Layout, format: Format) -> list[tuple[RequiredSection, Node | None]]:
    """Each required section, with the heading of the draft's section that serves as it."""
    required, free = format.rules.required_sections, draft.sections
    options = [
        [each for each in free if phrases_in(draft.text(each), wanted.heading_contains_one_of)]
        for wanted in required
    ]
    # In a language for which the format lists no words, only their order tells them apart.
    if not any(options) and len(free) == len(required):
        return list(zip(required, free, strict=True))
    chosen: dict[int, Node | None] = {}
    # "Summary: what to try" fits two, so the one with fewer to choose from picks first.
    for n in sorted(range(len(required)), key=lambda n: len(options[n])):
        chosen[n] = next((each for each in options[n] if each not in chosen.values()), None)
    return [(wanted, chosen[n]) for n, wanted in enumerate(required)]


def _outside(limits: Range, count: int, node: Node, what: str) -> _Breaches:
    if limits.too_few(count):
        yield _Breach(node, f"{what}_under", {"count": count, "limit": limits.at_least})
    elif limits.too_many(count):
        yield _Breach(node, f"{what}_over", {"count": count, "limit": limits.at_most})
