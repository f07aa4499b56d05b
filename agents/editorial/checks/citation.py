"""Each citation leads to a source that was read."""

from collections.abc import Iterator

from agents.editorial.checks.input import CheckInput
from agents.editorial.document.claims.marks import is_dangling
from agents.editorial.model.finding import Finding


def check_citations(draft: CheckInput) -> Iterator[Finding]:
    reported: set[str] = set()
    for sentence in draft.sentences:
        for cite in sentence.cites if sentence.cites_itself else ():
            if is_dangling(cite):
                if cite not in reported:
                    reported.add(cite)
                    yield draft.finding(sentence, "citation", "dangling", citation=cite)
            elif cite not in draft.pages:
                cause = draft.unread.get(cite, "")
                kind = "unread" if cause else "unknown"
                yield draft.finding(sentence, "citation", kind, citation=cite, cause=cause)
