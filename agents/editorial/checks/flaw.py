"""What a check reports, before it is put into words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agents.editorial.model.evidence import Passage
from agents.editorial.model.finding import Finding, Sentence
from agents.messages import say

LONGEST_BLANK = 200


class Flaw(NamedTuple):
    position: int
    """The position of the sentence, among the draft's."""
    rule: str
    kind: str
    """The flaw's wording is the message `check_RULE.KIND`."""
    blanks: Mapping[str, str]
    passage: Passage | None = None

    def finding(self, sentences: Sequence[Sentence], language: str) -> Finding:
        blanks = {
            name: text if len(text) <= LONGEST_BLANK else f"{text[:LONGEST_BLANK]}…"
            for name, text in self.blanks.items()
        }
        return Finding(
            rule=self.rule,
            line=sentences[self.position].line,
            text=sentences[self.position].text,
            message=say(language, f"check_{self.rule}.{self.kind}", **blanks),
            passage=self.passage,
        )
