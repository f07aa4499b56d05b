"""The stand-in's writer: quoted facts, laid out as the format's rules ask."""

import re
from itertools import chain, zip_longest
from typing import Any

from agents.editorial.checks.policy import measured, phrases_in
from agents.editorial.document.layout import Layout
from agents.editorial.document.parser import MARKER
from agents.editorial.model.formats import RequiredSection, Rules
from agents.llm.jobs.writer.write import FirstDraft, WriteInput
from bot.sandbox.model.details import placed
from bot.sandbox.model.language import phrases

ARTICLE_CHARACTERS = 3000
_EMOJI = "📌"
_MARKUP = re.compile(r"[*_`\[\]<>~#\\]")

_Phrases = dict[str, Any]
_Fact = tuple[str, str]
"""The topic, and the fact with its citation."""


def write(given: WriteInput) -> FirstDraft:
    say, facts = phrases(given.brief.title), _facts(given)
    used, characters = 0, len(given.brief.title[:100]) + len(say["label"])
    while used < len(facts) and characters < ARTICLE_CHARACTERS:
        characters += len(MARKER.sub("", facts[used][1]))
        used += 1
    tried = set()
    while True:
        text = _draft(given, facts[:used], max(used - len(facts), 0), say)
        count, limits, _ = measured(Layout(text), given.format)
        limits = asked.limits if (asked := given.brief.terms.length) else limits
        tried.add(used)
        if limits.too_few(count):
            used += 1 + ((limits.at_least or 0) - count) // 300
        elif limits.too_many(count):
            used -= 1
        if used in tried or used < 0:
            return FirstDraft(markdown=text)


def quoted(fact: str, marks: str) -> str:
    markers = MARKER.search(fact)
    return marks.format(text=fact[: markers.start()]) + markers[0] if markers else fact


def _facts(given: WriteInput) -> list[_Fact]:
    """One from each topic in turn, so that a cut leaves every topic something."""
    rows = zip_longest(*([(each.topic, fact) for fact in each.facts] for each in given.research))
    topics: dict[str, str] = {}
    for topic, fact in filter(None, chain.from_iterable(rows)):
        if not phrases_in(fact, given.format.rules.banned_phrases):
            topics.setdefault(fact, topic)
    return [(topic, fact) for fact, topic in topics.items()]


def _draft(given: WriteInput, facts: list[_Fact], fillers: int, say: _Phrases) -> str:
    rules = given.format.rules
    by_topic: dict[str, list[str]] = {found.topic: [] for found in given.research}
    for topic, fact in facts:
        by_topic[topic].append(quoted(fact, say["quote"]))
    sections = [(topic, said) for topic, said in by_topic.items() if said]
    if rules.code_block_required or (not given.format.research and rules.allows("code_blocks")):
        code = f"\n\n```python\ndef describe() -> str:\n    return {say['label']!r}\n```\n\n"
        sections.append((say["code_section"], [code]))
    hashes = ("# ", "## ") if rules.allows("headings") else ("", "")
    parts = [
        hashes[0] + _title(given.brief.title, rules, say),
        say["label"],
        placed(given.images, ""),
    ]
    for (heading, said), wanted in zip_longest(
        _arranged(sections, rules, say), rules.required_sections
    ):
        emoji = f"{_EMOJI} " if rules.emoji_in_section_headings else ""
        parts += [hashes[1] + emoji + heading, _body(said, wanted, say)]
    parts.append(say["joiner"].join([say["filler"]] * fillers))
    return "\n\n".join(filter(None, parts))


def _title(subject: str, rules: Rules, say: _Phrases) -> str:
    if rules.markdown_limited_to is not None:
        subject = _MARKUP.sub(" ", subject)
    title, limits = " ".join(subject.split()), rules.title_characters
    while not title or limits.too_few(len(title)):
        title += say["title_tail"]
    longest = limits.at_most or 100
    if len(title) <= longest:
        return title
    whole_words = title[: longest + 1].rpartition(" ")[0]
    if whole_words and not limits.too_few(len(whole_words)):
        return whole_words
    return title[: longest - 1] + "…"


def _arranged(
    sections: list[tuple[str, list[str]]], rules: Rules, say: _Phrases
) -> list[tuple[str, list[str]]]:
    """The topics as they are if the format allows, or else their facts dealt out afresh."""
    count = rules.section_count
    headings = [_heading(wanted, say) for wanted in rules.required_sections]
    if not headings and not count.too_few(len(sections)) and not count.too_many(len(sections)):
        return sections
    headings = headings or [topic for topic, _ in sections][: count.at_most]
    headings += [say["section"]] * ((count.at_least or 0) - len(headings))
    said = [fact for _, facts in sections for fact in facts]
    return [(heading, said[n :: len(headings)]) for n, heading in enumerate(headings)]


def _heading(wanted: RequiredSection, say: _Phrases) -> str:
    words = wanted.heading_contains_one_of
    return next((word for word in words if phrases(word) == say), words[0])


def _body(said: list[str], wanted: RequiredSection | None, say: _Phrases) -> str:
    items = wanted.least_list_items if wanted else 0
    said = said + [say["filler"]] * (max(items, 1) - len(said))
    if items:
        return "\n".join(f"- {each}" for each in said)
    return str(say["joiner"].join(said)).strip()
