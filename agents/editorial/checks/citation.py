"""Each citation leads to a source that was read."""

from collections.abc import Iterator

from agents.editorial.checks.input import CheckInput
from agents.editorial.model.finding import Finding


def check_citations(draft: CheckInput) -> Iterator[Finding]:
    for sentence in draft.sentences:
        for cite in sentence.cites if sentence.cites_itself else ():
            if cite not in draft.pages:
                cause = draft.unread.get(cite, "")
                kind = "unread" if cause else "unknown"
                yield draft.finding(sentence, "citation", kind, citation=cite, cause=cause)
