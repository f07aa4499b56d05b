"""What code can check in a draft, without a model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType

from agents.editorial.checks.citation import check_citations
from agents.editorial.checks.copying import check_copying
from agents.editorial.checks.figure import check_figures
from agents.editorial.checks.input import CheckInput
from agents.editorial.checks.quote import check_quotes
from agents.editorial.model.evidence import Page
from agents.editorial.model.finding import Finding, Sentence

FACT_CHECKS = (check_figures, check_quotes)
REPLY_CHECKS = (check_citations, *FACT_CHECKS)
CHECKS = (*REPLY_CHECKS, check_copying)


def check_sentences(
    sentences: Sequence[Sentence],
    pages: Mapping[str, Page],
    language: str,
    unread: Mapping[str, str] = MappingProxyType({}),
    checks: Iterable[Callable[[CheckInput], Iterable[Finding]]] = CHECKS,
    *,
    judged: bool = False,
) -> list[Finding]:
    """Findings in draft order, worded in `language`.

    `pages` maps a citation to the whole page behind it, and `unread` to why it could not be read.
    """
    draft = CheckInput(sentences, pages, language, unread, judged)
    order = {(sentence.line, sentence.text): n for n, sentence in enumerate(sentences)}
    findings = dict.fromkeys(finding for check in checks for finding in check(draft))
    return sorted(findings, key=lambda finding: order[finding.line, finding.text])
