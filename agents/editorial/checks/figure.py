"""Each number is in the source cited for it."""

import re
from collections.abc import Iterator

from agents.editorial.checks.dossier import Dossier
from agents.editorial.checks.fault import Fault
from agents.editorial.checks.source_text import closest_passage, names

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def check_figures(dossier: Dossier) -> Iterator[Fault]:
    for place, sentence in enumerate(dossier.sentences):
        cited = dossier.sources if sentence.heading else dossier.cited([place])
        for figure in _NUMBER.findall(sentence.text):
            if cited is not None and not any(figure in _NUMBER.findall(s.text) for s in cited):
                blanks = {"figure": figure, "source": names(cited)}
                passage = closest_passage(cited, sentence.text)
                yield Fault(place, "figure", "missing" if cited else "uncited", blanks, passage)
