"""Quoted words are in the source.

A quotation may run on past a note mark, a repeated `Name: `, and the "she said" between its halves.
Titles, labels, scare quotes and imagined remarks are checked only if their sentence cites a source,
and a cited title in title case is left to the model, if there is one.

Fewer than four words are taken for a term, unless a speaker is named. An ellipsis may not drop a
"not" or "never" just before the words that follow it, but other misleading cuts pass.
"""

import re
from collections.abc import Iterator

from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.text.mentions import is_a_title
from agents.editorial.checks.text.source_text import closest_passage, names
from agents.editorial.checks.text.wording import is_japanese, length, words
from agents.editorial.model.finding import Finding

# In words. With no citation and no speaker, anything shorter is a title or a phrase to try.
SHORTEST_UNCITED = 7

_OMISSION = re.compile(
    r"\.(?: ?\.){2,}|[…‥⋯]|・{3,}|[(（][中前後]?略[)）]|〔[^〔〕]*〕|［[^［］]*］"
    r"|(?:\b[A-Za-z]+(?!\[[\d^]))?\[(?!(?:not|never|no)\])[^\[\]]*\][a-z]*"
)
_NEGATION_PUT_BACK = re.compile(r"\[[^\[\]]{0,40}(?:not|never|n['’]t)\b")


def check_quotes(draft: CheckInput) -> Iterator[Finding]:
    for quotation in draft.quotations:
        positions = [part.position for part in quotation.parts]
        cited = draft.cited(positions)
        runs = [run for part in _OMISSION.split(quotation.text) if (run := words(part))]
        if cited is None or not runs:
            continue
        cites_itself = any(draft.sentences[position].cites_itself for position in positions)
        if quotation.mentioned and not cites_itself:
            continue
        # A source may give a work's title in another form, which only a model can tell.
        if draft.judged and cited and is_a_title(quotation.text):
            continue
        if not cited and not quotation.spoken and sum(map(length, runs)) < SHORTEST_UNCITED:
            continue
        parts = ["".join(run) for run in runs]
        reworded = bool(_NEGATION_PUT_BACK.search(quotation.text))
        if any(source.says(parts, may_skip_negation=reworded) for source in cited or draft.sources):
            continue
        if not cited:
            kind = "uncited"
        elif all(source.japanese != is_japanese(quotation.text) for source in cited):
            kind = "translated"
        else:
            kind = "missing"
        blanks = {"quotation": quotation.text, "source": names(cited)}
        passage = closest_passage(cited, quotation.text)
        yield draft.finding(draft.sentences[positions[0]], "quote", kind, passage, **blanks)
