"""Each citation leads to a source that was read."""

from collections.abc import Iterator

from agents.editorial.checks.fault import Fault
from agents.editorial.checks.input import CheckInput


def check_citations(dossier: CheckInput) -> Iterator[Fault]:
    for place, sentence in enumerate(dossier.sentences):
        for cite in sentence.cites if sentence.cites_itself else ():
            if cite in dossier.pages:
                continue
            if cause := dossier.unread.get(cite):
                yield Fault(place, "citation", "unread", {"citation": cite, "cause": cause})
            else:
                yield Fault(place, "citation", "unknown", {"citation": cite})
