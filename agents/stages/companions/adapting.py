"""A post, blurb or summary: it may say only what the article says, within its format's limits."""

import asyncio
from dataclasses import dataclass
from functools import partial

from agents.editorial.checks import check_sentences
from agents.editorial.checks.policy import check_policy
from agents.editorial.checks.quote import check_quotes
from agents.editorial.checks.translation import TranslationCheck
from agents.editorial.document.blocks import wording
from agents.editorial.document.parser import MARKER
from agents.editorial.model.audit import Audit
from agents.editorial.model.draft import Draft
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.finding import Finding
from agents.llm.jobs.writer.adapt import ADAPT, AdaptInput
from agents.sources.ranking.selection import Selection
from agents.stages.checking.answers import DOUBTS
from agents.stages.checking.audit import sentences_of
from agents.stages.checking.evidence import Evidence
from agents.stages.checking.judging import Case, Claim
from agents.stages.companions.original import Original
from agents.stages.turn import Turn


@dataclass(frozen=True)
class Adapter:
    turn: Turn
    original: Original

    async def write(self, before: Draft | None, *, afresh: bool) -> str:
        return await self.fix(await self._ask(before.text if before else ""), before, ())

    async def fix(self, text: str, before: Draft | None, own_words: tuple[str, ...]) -> str:
        """The text after one fix, unless that makes it worse or changes people's own words."""
        text = MARKER.sub("", text)
        vouched = {it.text for it in before.audit.own} if before else set()

        async def problems(text: str) -> list[str]:
            policy = check_policy(text, self.original.dossier.format, self.turn.language)
            found = (*(await self.audit(text)).findings, *policy.findings)
            return [f"{it.text} {it.message}".strip() for it in found if it.text not in vouched]

        if not (first := await problems(text)):
            return text
        fixed = await self._ask(text, *first)
        keeps = all(words in fixed for words in own_words if words in text)
        return fixed if keeps and len(await problems(fixed)) <= len(first) else text

    async def audit(self, text: str) -> Audit:
        """Checks the text against the article: figures and quotes by code, claims by the judge."""
        turn, sentences = self.turn, await sentences_of(text)
        name = turn.text("companion.source", version=self.original.draft.number)
        page = Page(source=Source(address=name, title=name), text=self.original.dossier.material[0])
        claims = [
            Claim(n, it.model_copy(update={"cites": (), "cites_itself": False}), "")
            for n, it in enumerate(sentences)
        ]
        evidence = Evidence({name: page}, room=turn.services.settings.source_room)
        pointers = {claim.position: () for claim in claims}
        case = Case(claims, pointers, Selection.whole([page]).runs, (), evidence)
        answers = await case.answers(turn.steps.ask) if claims else {}
        by_code = await asyncio.to_thread(self._by_code, claims, page)
        findings, unchecked, supported, counted = [], [], 0, 0
        for position, sentence, _ in claims:
            answer = answers[position]
            finding = partial(Finding, line=sentence.line, text=sentence.text)
            if faults := [it for it in by_code if it.text == sentence.text]:
                findings += faults
            elif answer.word in DOUBTS:
                why = turn.text("check_companion.not_said", gap=answer.gap).strip()
                findings.append(finding(rule="claim", message=why, passage=answer.passage))
            elif answer.word == "unchecked":
                why = turn.text("verdict.unchecked")
                unchecked.append(finding(rule="unchecked", message=why))
            elif answer.word == "supported":
                supported += 1
            else:
                continue
            counted += 1
        return Audit(
            findings=tuple(findings),
            unchecked=tuple(unchecked),
            claims=counted,
            supported=supported,
            explanation=len(claims) - counted,
        )

    @property
    def remark(self) -> str:
        return self.turn.text("companion.checked", version=self.original.draft.number)

    def _by_code(self, claims: list[Claim], page: Page) -> list[Finding]:
        language, into, name = self.turn.language, self.turn.piece.language, page.source.address
        sentences = [it.sentence.model_copy(update={"cites": (name,)}) for it in claims]
        # In another language a quotation is a translation, which only the judge can compare.
        checks = () if into else (check_quotes,)
        found = check_sentences(sentences, {name: page}, language, checks=checks, judged=True)
        figures, article = TranslationCheck(page.text, into or "en", language), wording(page.text)
        for it in sentences:
            if missing := figures.missing(it.text, article, every_number=False):
                why = self.turn.text("check_companion.figure_added", what=" · ".join(missing))
                found.append(Finding(rule="figure", line=it.line, text=it.text, message=why))
        return found

    async def _ask(self, was: str, *problems: str) -> str:
        dossier, language = self.original.dossier, self.turn.piece.language or ""
        given = AdaptInput(dossier=dossier, language=language, was=was, problems=problems)
        return MARKER.sub("", (await self.turn.steps.ask(ADAPT, given)).markdown).strip() + "\n"
