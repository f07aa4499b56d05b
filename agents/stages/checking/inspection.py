"""A text as code alone finds it: its sentences, their faults, and which the judge is to see."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import groupby

from agents.editorial.checks import CHECKS, REPLY_CHECKS, check_sentences
from agents.editorial.checks.input import CheckInput
from agents.editorial.document.article import section_numbers
from agents.editorial.document.claims import read_sentences, with_code
from agents.editorial.document.display.citations import named
from agents.editorial.document.phrases import block_text
from agents.editorial.document.tree import parse
from agents.editorial.model.finding import Finding, Sentence
from agents.editorial.model.value import fingerprint
from agents.messages import say
from agents.stages.checking.answers import Answer
from agents.stages.checking.context import Context, contexts
from agents.stages.checking.evidence import Evidence
from agents.stages.checking.first_look import first_cases
from agents.stages.checking.judging import Case, Claim
from agents.stages.checking.outcomes import Kind, Outcome, left_to_author, outcome
from agents.stages.checking.uncited import UncitedFigures

_NO_ANSWER = Answer("unchecked")


class Inspection:
    def __init__(self, text: str, evidence: Evidence, language: str, *, judged: bool) -> None:
        """`judged` says that a model will be asked, which reads pieces of code too."""
        self._text, self._evidence = text, evidence
        self._vouched = {it.text: it.by for it in evidence.vouched}
        unread = {cite: say(language, f"unreadable.{why}") for cite, why in evidence.unread.items()}
        prose = read_sentences(text, evidence.authored)
        if evidence.authored:
            prose = [it for it in prose if not _only_names_its_source(it, evidence)]
        with_judge = judged and evidence.pages
        self.sentences = with_code(text, prose, evidence.authored) if with_judge else prose
        self._draft = CheckInput(self.sentences, evidence.pages, language, unread)
        self._faults: dict[tuple[int, str], list[Finding]] = defaultdict(list)
        self.findings: list[Finding] = []
        """Those that stand whatever kind of sentence theirs is."""
        self._uncited = UncitedFigures(self._draft, evidence)
        positions = {(it.line, it.text): n for n, it in enumerate(self.sentences)}
        checks = REPLY_CHECKS if evidence.may_copy else CHECKS
        for found in check_sentences(
            prose, evidence.pages, language, unread, checks, judged=judged
        ):
            place = found.line, found.text
            is_theirs = found.rule == "copy" and evidence.is_mostly_on_trust(found.text)
            if is_theirs or found.text in evidence.on_trust:
                continue
            if found.rule == "figure":
                self._faults[place] += filter(None, [self._uncited.fault(positions[place], found)])
            else:
                (self._faults[place] if found.rule == "quote" else self.findings).append(found)

    def cases(self) -> list[Case]:
        """The first look at the claims that have no answer yet, section by section."""
        evidence = self._evidence
        if not (evidence.pages or evidence.said or evidence.author):
            return []
        sections = (list(filter(self._needs_answer, section)) for section in self._sections())
        return [case for some in sections if some for case in first_cases(some, evidence)]

    @cached_property
    def keys(self) -> dict[int, str]:
        """For each claim, a name for its words, its citations and all that it may refer back to."""
        return {
            position: fingerprint(
                sentence.model_dump_json(exclude={"line"}), self._contexts[position].name, length=16
            )
            for section in self._sections()
            for position, sentence, _ in section
        }

    @cached_property
    def _contexts(self) -> list[Context]:
        return contexts(self._text, self.sentences)

    def _needs_answer(self, claim: Claim) -> bool:
        """An earlier answer stands, unless someone has since said something on the claim."""
        evidence = self._evidence
        return self.keys[claim.position] not in evidence.judged or any(
            note.id in evidence.newly_said
            for note in evidence.statements.bearing_on([claim.sentence])
        )

    def is_open(self, position: int, answer: Answer) -> bool:
        """Whether the claim is in doubt, and more of the evidence could clear it."""
        on_trust = self.sentences[position].text in self._evidence.on_trust
        if on_trust or answer.word not in ("partly", "not", "elsewhere"):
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
        if sentence.text in self._evidence.on_trust and answer.word != "contradicted":
            kind: Kind = "label" if sentence.heading or sentence.code else "own"
            return Outcome(kind, by=self._evidence.author, on_trust=True)
        cites = sentence.cites if sentence.cites_itself else ()
        if any(it not in self._evidence.pages and it not in self._evidence.unread for it in cites):
            return Outcome("doubted", self._faults_of(position))
        faults = self._faults_of(position)
        found = outcome(self._draft, position, faults, answer, self._evidence)
        if found.kind == "own" and not answer.statement and self._uncited.are_the_desks(position):
            return Outcome("doubted", faults)
        if faults and (figures := self._uncited.to_vouch(position)):
            return left_to_author(found, figures, sentence, answer, self._draft.language)
        return found

    def _faults_of(self, position: int) -> list[Finding]:
        sentence = self.sentences[position]
        return self._faults.get((sentence.line, sentence.text), [])

    def _sections(self) -> Iterator[list[Claim]]:
        numbers = section_numbers(self._text)
        for _, members in groupby(
            enumerate(self.sentences), lambda it: numbers[min(it[1].line, len(numbers)) - 1]
        ):
            claims = []
            for position, sentence in members:
                hopeless = sentence.cites_itself and self._evidence.lacks_a_source_of(sentence)
                if not hopeless and sentence.text not in self._vouched:
                    cited = sentence.model_copy(update={"cites": self._draft.cites[position]})
                    claims.append(Claim(position, cited, self._contexts[position].follows))
            if claims:
                yield claims


def _only_names_its_source(sentence: Sentence, evidence: Evidence) -> bool:
    """Whether it is part of an entry such as an export writes: a title, a name and a date."""
    cited = evidence.sources_of(sentence) if sentence.aside and sentence.cites else []
    written = (block_text(node) for page in cited for node in parse(named(page.source)).nodes)
    return any(sentence.text.replace("`", "") in entry for entry in written)
