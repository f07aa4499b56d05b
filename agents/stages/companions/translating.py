"""A translation: the blocks in parts at once, then one fix of those in which code finds fault."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from agents.concurrency import together
from agents.editorial.checks.policy import check_policy
from agents.editorial.checks.translation import TranslationCheck
from agents.editorial.document.blocks import blocks, paired, with_blocks
from agents.editorial.model.audit import Audit
from agents.editorial.model.draft import Draft
from agents.llm.jobs.writer.translate import TRANSLATE, NumberedBlock, Redo, TranslateInput
from agents.stages.companions.original import Original
from agents.stages.turn import Turn

PART_BYTES = 5000
CONTEXT_CHARACTERS = 12_000
"""How much of the article's start each part is shown, so that the parts agree on terms."""
_OF_WORDING = ("banned_phrase", "avoided_word")
"""The rules that a single block can break."""


@dataclass(frozen=True)
class Translator:
    turn: Turn
    original: Original

    async def write(self, before: Draft | None, *, afresh: bool) -> str:
        """The translation. Unless `afresh`, unchanged blocks keep the words that they had."""
        text = self.original.draft.text
        known = await self._translated_in(before) if before and not afresh else {}
        worded = {n: it.markdown for n, it in enumerate(blocks(text)) if it.worded}
        done = {n: known[markdown] for n, markdown in worded.items() if markdown in known}
        asked = {n: markdown for n, markdown in worded.items() if n not in done}
        new = asked | await self._ask(asked, {})
        return with_blocks(text, done | await self._mended(asked, new))

    async def fix(self, text: str, before: Draft, own_words: tuple[str, ...]) -> str:
        """Mends the blocks that a round of notes has changed, but for people's own words."""
        ours, theirs = blocks(self.original.draft.text), blocks(text)
        settled = {it.markdown for it in blocks(before.text)}
        pairs = {
            n: its
            for n, its in paired(self.original.draft.text, text).items()
            if ours[n].worded and theirs[its].markdown not in settled
            if not any(words in theirs[its].markdown for words in own_words)
        }
        mended = await self._mended(
            {n: ours[n].markdown for n in pairs},
            {n: theirs[its].markdown for n, its in pairs.items()},
        )
        return with_blocks(text, {pairs[n]: markdown for n, markdown in mended.items()})

    async def audit(self, text: str) -> Audit:
        return Audit(findings=tuple(await asyncio.to_thread(self._check.findings, text)))

    @property
    def remark(self) -> str:
        key = "compared" if self._check.reads_figures else "compared_digits"
        return self.turn.text(f"companion.{key}", version=self.original.draft.number)

    @property
    def _check(self) -> TranslationCheck:
        turn = self.turn
        return TranslationCheck(self.original.draft.text, turn.piece.language or "", turn.language)

    async def _translated_in(self, before: Draft) -> dict[str, str]:
        old = (await Original.of(self.turn, before)).draft.text
        ours, theirs = blocks(old), blocks(before.text)
        pairs = paired(old, before.text)
        if not len(ours) == len(pairs) == len(theirs):
            return {}  # With a block cut or added, its neighbours could be paired wrongly.
        same = ((ours[n].markdown, theirs[its].markdown) for n, its in pairs.items())
        return {original: its for original, its in same if original != its}

    async def _mended(self, originals: Mapping[int, str], new: dict[int, str]) -> dict[int, str]:
        """The translated blocks after one fix. A fix that makes a block worse is dropped."""
        faults = await asyncio.to_thread(self._faults, originals, new)
        redo = {n: Redo(block=n, was=new[n], problems=it) for n, it in faults.items() if it}
        again = await self._ask({n: originals[n] for n in redo}, redo)
        left = await asyncio.to_thread(self._faults, originals, again)
        better = (n for n in again if len(left[n]) <= len(faults[n]) or new[n] == originals[n])
        return new | {n: again[n] for n in better}

    def _faults(
        self, originals: Mapping[int, str], new: Mapping[int, str]
    ) -> dict[int, tuple[str, ...]]:
        check, language = self._check, self.turn.language

        def of_block(number: int) -> Iterator[str]:
            yield from (why for _, why in check.faults(originals[number], new[number]))
            policy = check_policy(new[number], self.original.dossier.format, language)
            yield from (it.message for it in policy.findings if it.rule in _OF_WORDING)

        return {number: tuple(of_block(number)) for number in new}

    async def _ask(self, asked: Mapping[int, str], redo: Mapping[int, Redo]) -> dict[int, str]:
        context = {"material": (self.original.draft.text[:CONTEXT_CHARACTERS],)}
        parts = [
            TranslateInput(
                dossier=self.original.dossier.model_copy(update=context),
                language=self.turn.piece.language or "",
                blocks=tuple(NumberedBlock(block=n, markdown=asked[n]) for n in numbers),
                redo=tuple(redo[n] for n in numbers if n in redo),
            )
            for numbers in _parts(asked)
        ]
        await self.turn.steps.afford([(TRANSLATE, part) for part in parts])
        answers = await together(self.turn.steps.ask(TRANSLATE, part) for part in parts)
        return {
            it.block: it.markdown.strip("\r\n").rstrip()
            for part, answer in zip(parts, answers, strict=True)
            for it in answer.blocks
            if it.markdown.strip() and any(it.block == each.block for each in part.blocks)
        }


def _parts(texts: Mapping[int, str]) -> list[list[int]]:
    parts: list[list[int]] = []
    room = 0
    for number, text in texts.items():
        if (size := len(text.encode())) > room:
            parts.append([])
            room = PART_BYTES
        parts[-1].append(number)
        room -= size
    return parts
