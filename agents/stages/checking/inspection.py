"""A text as code alone finds it: its sentences, their faults, and which the judge is to see."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from agents.editorial.checks import check_sentences
from agents.editorial.checks.input import CheckInput
from agents.editorial.document.article import section_numbers
from agents.editorial.document.claims import read_sentences, with_code
from agents.editorial.model.finding import Finding
from agents.messages import say
from agents.stages.checking.answers import Answer
from agents.stages.checking.evidence import Evidence
from agents.stages.checking.first_look import first_cases
from agents.stages.checking.judging import Case, Claim
from agents.stages.checking.outcomes import Outcome, outcome

_NO_ANSWER = Answer("unchecked")


class Inspection:
    def __init__(self, text: str, evidence: Evidence, language: str, *, judged: bool) -> None:
        """`judged` says that a model will be asked, which reads pieces of code too."""
        self._text, self._evidence = text, evidence
        self._vouched = {it.text: it.by for it in evidence.vouched}
        unread = {cite: say(language, f"unreadable.{why}") for cite, why in evidence.unread.items()}
        prose = read_sentences(text)
        self.sentences = with_code(text, prose) if judged and evidence.pages else prose
        self._draft = CheckInput(self.sentences, evidence.pages, language, unread)
        self._faults: dict[tuple[int, str], list[Finding]] = defaultdict(list)
        self.findings: list[Finding] = []
        """Those that stand whatever kind of sentence theirs is."""
        for found in check_sentences(prose, evidence.pages, language, unread=unread, judged=judged):
            is_fault = found.rule in ("figure", "quote")
            (self._faults[found.line, found.text] if is_fault else self.findings).append(found)

    def cases(self) -> list[Case]:
        """The first look, section by section. With nothing to compare the text with, none."""
        evidence = self._evidence
        if not (evidence.pages or evidence.said or evidence.author):
            return []
        return [case for section in self._sections() for case in first_cases(section, evidence)]

    def is_open(self, position: int, answer: Answer) -> bool:
        """Whether the claim is in doubt, and more of the evidence could clear it."""
        if answer.word not in ("partly", "not", "elsewhere"):
            return False
        faults = self._faults_of(position)
        # Only figures that were worked out from a cited source can overrule code.
        return not faults or (
            bool(self.sentences[position].cites) and all(it.rule == "figure" for it in faults)
        )

    def outcomes(self, answers: Mapping[int, Answer]) -> list[Outcome]:
        return [self._outcome(n, answers.get(n, _NO_ANSWER)) for n in range(len(self.sentences))]

    def _outcome(self, position: int, answer: Answer) -> Outcome:
        sentence = self.sentences[position]
        if sentence.text in self._vouched:
            return Outcome("own", by=self._vouched[sentence.text])
        cites = sentence.cites if sentence.cites_itself else ()
        if any(it not in self._evidence.pages and it not in self._evidence.unread for it in cites):
            return Outcome("doubted", self._faults_of(position))
        return outcome(self._draft, position, self._faults_of(position), answer, self._evidence)

    def _faults_of(self, position: int) -> list[Finding]:
        sentence = self.sentences[position]
        return self._faults.get((sentence.line, sentence.text), [])

    def _sections(self) -> Iterator[list[Claim]]:
        numbers = section_numbers(self._text)
        for _, members in groupby(
            enumerate(self.sentences), lambda it: numbers[min(it[1].line, len(numbers)) - 1]
        ):
            claims, follows = [], ""
            for position, sentence in members:
                hopeless = sentence.cites_itself and self._evidence.lacks_a_source_of(sentence)
                if not hopeless and sentence.text not in self._vouched:
                    cited = sentence.model_copy(update={"cites": self._draft.cites[position]})
                    claims.append(Claim(position, cited, follows))
                follows = sentence.text
            if claims:
                yield claims
