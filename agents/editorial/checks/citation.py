"""Each citation leads to a source that was read."""

from collections.abc import Iterator

from agents.editorial.checks.flaw import Flaw
from agents.editorial.checks.input import CheckInput


def check_citations(draft: CheckInput) -> Iterator[Flaw]:
    for position, sentence in enumerate(draft.sentences):
        for cite in sentence.cites if sentence.cites_itself else ():
            if cite in draft.pages:
                continue
            if cause := draft.unread.get(cite):
                yield Flaw(position, "citation", "unread", {"citation": cite, "cause": cause})
            else:
                yield Flaw(position, "citation", "unknown", {"citation": cite})
