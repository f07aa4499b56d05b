"""Keeps those of a researcher's facts that the pages bear out."""

from collections.abc import Sequence

from agents.concurrency import together
from agents.editorial.checks import FACT_CHECKS, check_sentences
from agents.editorial.document.display.markdown import cited
from agents.editorial.document.parser import MARKER
from agents.editorial.model.finding import Finding, Sentence
from agents.editorial.model.research import Fact, TopicResult
from agents.sources.ranking.selection import Selection
from agents.stages.turn import Turn


async def with_facts(
    turn: Turn, found: TopicResult, reported: Sequence[str], read: Selection
) -> TopicResult:
    """The result with those reported facts added that cite a passage which was read, and whose
    figures and quotations are in its source."""
    facts, doubts = await turn.steps.compute(lambda: _checked(reported, read, turn.language))
    used = dict.fromkeys(id_ for fact in facts for id_ in fact.passages if id_ not in found.pages)
    refs = await together(turn.steps.put(read.pages[id_]) for id_ in used)
    return found.model_copy(
        update={
            "facts": tuple(dict.fromkeys((*found.facts, *facts))),
            "passages": (*found.passages, *(read.passages[id_] for id_ in used)),
            "pages": found.pages | dict(zip(used, refs, strict=True)),
            "doubts": (*found.doubts, *doubts),
        }
    )


def unmarked(fact: str) -> str:
    return " ".join(MARKER.sub("", fact).split())


def _checked(
    reported: Sequence[str], read: Selection, language: str
) -> tuple[list[Fact], list[Finding]]:
    facts = [
        Fact(text=unmarked(fact), passages=ids)
        for fact in reported
        if (ids := tuple(id_ for id_ in cited(fact) if id_ in read.passages))
    ]
    sentences = [
        Sentence(line=2 * number + 1, text=fact.text, cites=fact.passages, cites_itself=True)
        for number, fact in enumerate(facts)
    ]
    doubts = check_sentences(sentences, read.pages, language, checks=FACT_CHECKS)
    doubted = {sentence.text for sentence in sentences for it in doubts if it.line == sentence.line}
    return [fact for fact in facts if fact.text not in doubted], doubts
