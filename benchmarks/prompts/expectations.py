"""What a case may expect of an answer. Code checks all of it.

`expect` maps a path into the answer, such as `topics.facts` or `verdicts[claim=2].verdict`, to
expectations. For `edit`, `fix` and `revise`, `draft` is the text with the changes applied.

    is              the values are this one, or those of this list in any order
    one_of          there is a value, and each is in this list
    includes        this is among the values
    count           the number of values that are not empty is within `at_least` and `at_most`
    has, lacks      this pattern is, or is not, found. Case is ignored, and ids read as labels
    each_has        the pattern is found in every value
    cites           the passage with this label is cited. `a|b` accepts either
    language        the text is in `en` or `ja`
    passes          code's check finds nothing: `citations`, `figures`, `quotations` or `length`
    keeps_sections  the section with this number is still there, word for word

Except for `is` and `one_of`, each item of a list must hold. `figures` refuses a figure that is
worked out or is the team's own, so do not ask for it where the prompt allows those.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from agents.editorial.checks import check_sentences
from agents.editorial.checks.brief import check_brief
from agents.editorial.checks.citation import check_citations
from agents.editorial.checks.figure import check_figures
from agents.editorial.checks.quote import check_quotes
from agents.editorial.document.article import edited, sections
from agents.editorial.document.claims import read_sentences
from agents.editorial.model.formats import Range
from agents.llm.jobs.reviewer.edit import Edits
from agents.messages import DEFAULT_LANGUAGE, language_of
from benchmarks.prompts.cases import Case
from benchmarks.prompts.sources import pages_behind, with_labels

_STEP = re.compile(r"(\w+)(?:\[(\w+)=(\w+)\])?")
_CHECKS = {"citations": check_citations, "figures": check_figures, "quotations": check_quotes}


class Found(NamedTuple):
    """The values at one path into an answer."""

    values: list[Any]
    given: Any

    @property
    def texts(self) -> list[str]:
        """Each value as text, with labels for passage ids."""
        return [
            with_labels(it if isinstance(it, str) else json.dumps(it, ensure_ascii=False))
            for it in self.values
        ]

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts)


def failures(case: Case, answer: Any) -> Iterator[str]:
    """For each path with an expectation unmet, the reasons and then what the answer has there."""
    fields = answer.model_dump(mode="json")
    if isinstance(answer, Edits):
        fields["draft"] = answer.applied_to(case.given.sections)
    elif "edits" in fields:
        before = "".join(part.markdown for part in case.given.sections)
        fields["draft"] = edited(before, {it.section: it.markdown for it in answer.edits})
    for path, expectations in case.expect.items():
        found = Found(_at(path, fields), case.given)
        reasons = [
            f"{path} {word} {wanted}" + (f": {fault}" if isinstance(fault, str) else "")
            for word, all_wanted in expectations.items()
            for wanted in ([all_wanted] if word in ("is", "one_of") else _listed(all_wanted))
            if (fault := FAULTS[word](found, wanted))
        ]
        if reasons:
            lines = [f"expected: {reason}" for reason in reasons]
            yield "\n".join([*lines, f"got: {found.text or '(nothing)'}"])


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _at(path: str, fields: dict[str, Any]) -> list[Any]:
    """`a.b` is the `b` of every `a`, and `a[n=1].b` of those whose `n` is 1."""
    values = [fields]
    for name, key, wanted in _STEP.findall(path):
        values = [it for value in values for it in _listed(value[name]) if it is not None]
        values = [it for it in values if not key or str(it[key]) == wanted]
    return values


def _search(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
    return f"found {match[0]!r}" if match else ""


def _count(found: Found, limits: dict[str, int]) -> str:
    count, wanted = sum(it != "" for it in found.values), Range(**limits)
    return f"there are {count}" if wanted.too_few(count) or wanted.too_many(count) else ""


def _findings(found: Found, check: str) -> str:
    text = "\n\n".join(found.values)
    if check == "length":
        asked = getattr(found.given, "dossier", found.given).brief.terms.length
        findings = list(check_brief(text, asked, DEFAULT_LANGUAGE))
    else:
        sentences, pages = read_sentences(text), pages_behind(found.given.model_dump_json())
        findings = check_sentences(sentences, pages, DEFAULT_LANGUAGE, checks=[_CHECKS[check]])
    return " ".join(finding.message for finding in findings)


def _changed(found: Found, number: int) -> bool:
    before = found.given.sections[number].markdown.strip()
    return before not in map(str.strip, sections(found.values[0]))


FAULTS: dict[str, Callable[[Found, Any], object]] = {
    "is": lambda found, wanted: set(found.values) != set(_listed(wanted)),
    "one_of": lambda found, wanted: not found.values or set(found.values) - set(wanted),
    "includes": lambda found, wanted: wanted not in found.values,
    "count": _count,
    "has": lambda found, pattern: not _search(pattern, found.text),
    "lacks": lambda found, pattern: _search(pattern, found.text),
    "each_has": lambda found, pattern: not all(_search(pattern, it) for it in found.texts),
    "cites": lambda found, label: not _search(rf"(?:\^|^)(?:{label})(?![\w-]| )", found.text),
    "language": lambda found, code: language_of(re.sub(r"\[\^.*?\]", "", found.text)) != code,
    "passes": _findings,
    "keeps_sections": _changed,
}
"""Each gives something true, which may be a reason, if its expectation is not met."""
