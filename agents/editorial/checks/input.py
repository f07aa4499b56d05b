"""A draft together with its sources: all that a check is given, and how it reports."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from agents.editorial.checks.text.excerpts import shortened
from agents.editorial.checks.text.quotations import Quotation, quotations
from agents.editorial.checks.text.source_text import SourceText, source_text
from agents.editorial.model.evidence import Page, Passage
from agents.editorial.model.finding import Finding, Sentence
from agents.messages import say

LONGEST_BLANK = 200
WARNINGS_SHOWN = 2


@dataclass
class CheckInput:
    sentences: Sequence[Sentence]
    pages: Mapping[str, Page]
    language: str
    unread: Mapping[str, str]
    judged: bool = False
    """A model will read the sentences too."""

    def __post_init__(self) -> None:
        self._texts = {page: source_text(page) for page in dict.fromkeys(self.pages.values())}
        self.cites = _cites_of_each(self.sentences)
        self.sources = list(self._texts.values())

    @cached_property
    def quotations(self) -> list[Quotation]:
        return quotations(self.sentences)

    @cached_property
    def complete(self) -> bool:
        """Whether every source of the draft was read."""
        return not any(cite in self.unread for cites in self.cites for cite in cites)

    def cited(self, positions: Iterable[int]) -> list[SourceText] | None:
        """The sources of these sentences. None if one is missing, for it may hold anything."""
        cites = [cite for position in positions for cite in self.cites[position]]
        if any(cite not in self.pages for cite in cites):
            return None
        return list(dict.fromkeys(self._texts[self.pages[cite]] for cite in cites))

    def finding(
        self,
        sentence: Sentence,
        rule: str,
        kind: str,
        passage: Passage | None = None,
        **blanks: str,
    ) -> Finding:
        """A finding on the sentence, worded by the message `check_RULE.KIND`."""
        blanks = {name: shortened(text, LONGEST_BLANK) for name, text in blanks.items()}
        message = say(self.language, f"check_{rule}.{kind}", **blanks)
        if kind == "missing":  # It may be in a part that was not read.
            cited = (self.pages[cite] for cite in sentence.cites if cite in self.pages)
            warnings = (line for page in cited for line in page.warnings(self.language))
            message = " ".join([message, *list(dict.fromkeys(warnings))[:WARNINGS_SHOWN]])
        return Finding(
            rule=rule, line=sentence.line, text=sentence.text, message=message, passage=passage
        )


def _cites_of_each(sentences: Sequence[Sentence]) -> list[tuple[str, ...]]:
    """What each sentence cites. A block quote's citation may stand before or after it."""
    cites: list[tuple[str, ...]] = []
    for quoted, group in groupby(sentences, lambda sentence: sentence.quoted):
        own = [sentence.cites for sentence in group]
        shared: tuple[str, ...] = ()
        if quoted:
            shared = tuple(dict.fromkeys(cite for some in own for cite in some))
            after = len(cites) + len(own)
            beside = [*cites[-1:], *(next_one.cites for next_one in sentences[after : after + 1])]
            shared = shared or tuple(cite for some in beside for cite in some)
        cites += [some or shared for some in own]
    return cites
