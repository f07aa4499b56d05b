"""A sentence that restates what a person wrote keeps their figures and quotations."""

from agents.editorial.checks import FACT_CHECKS, check_sentences
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.finding import Sentence
from agents.messages import DEFAULT_LANGUAGE


def is_stated(sentence: Sentence, statement: str) -> bool:
    page = Page(source=Source(address="", title=""), text=statement)
    citing = sentence.model_copy(update={"cites": ("statement",)})
    return not check_sentences([citing], {"statement": page}, DEFAULT_LANGUAGE, checks=FACT_CHECKS)
