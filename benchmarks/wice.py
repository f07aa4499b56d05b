"""Measures `copydesk check` against WiCE's labels, on the model that the environment names.

python -m benchmarks.wice WICE.jsonl

Half of the seeded sample is labelled supported, and "partially supported" counts as not. `copy`
findings are ignored, and an unchecked claim is an error.
"""

import argparse
import asyncio
import json
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from agents.concurrency import together
from agents.editorial.model.audit import Audit
from agents.editorial.model.finding import Finding
from agents.errors import SetupError
from agents.settings import FlowSettings
from bot.commands.check import checking

TARGET = "87%"


class Claim(NamedTuple):
    line: int
    text: str
    page: str
    label: str

    @property
    def supported(self) -> bool:
        return self.label == "supported"

    @property
    def draft(self) -> str:
        words = re.sub(r"[\\`*_\[\]<>]", r"\\\g<0>", self.text)
        return f"[{words}](page-{self.line}.txt)"


class Result(NamedTuple):
    claim: Claim
    audit: Audit

    @property
    def doubts(self) -> list[Finding]:
        """Wikipedia often keeps its source's wording, which is no question of support."""
        return [finding for finding in self.audit.findings if finding.rule != "copy"]

    @property
    def error(self) -> str:
        if self.audit.unchecked and not self.doubts:
            return "unchecked"
        if self.claim.supported:
            return "false alarm" if self.doubts else ""
        return "" if self.doubts else "miss"


def sample(path: Path, count: int, seed: int) -> list[Claim]:
    """Half labelled supported, and shuffled, so that the order of the calls tells nothing."""
    with path.open(encoding="utf-8") as lines:
        every = [
            Claim(line, row["claim"], "\n\n".join(row["evidence"]), row["label"])
            for line, row in enumerate(map(json.loads, lines), 1)
        ]
    chance = random.Random(seed)
    halves = ([it for it in every if it.supported == wanted] for wanted in (True, False))
    chosen = [claim for half in halves for claim in chance.sample(half, count // 2)]
    return chance.sample(chosen, len(chosen))


async def checked(claims: Sequence[Claim], folder: Path) -> list[Result]:
    settings = FlowSettings.load(copydesk_search="none", copydesk_library=None)
    async with checking(settings, model=True) as check:

        async def one(claim: Claim) -> Result:
            return Result(claim, await check(claim.draft, folder / "draft.md", None))

        return await together(map(one, claims))


def report(results: Sequence[Result]) -> Iterator[str]:
    errors, half = [result.error for result in results], len(results) // 2
    # The halves are equal, so plain accuracy is balanced.
    yield f"Balanced accuracy: {errors.count('') / len(results):.1%} (target {TARGET})"
    yield f"False alarms: {errors.count('false alarm')} of {half}"
    yield f"Misses: {errors.count('miss')} of {half}"
    yield f"Unchecked: {errors.count('unchecked')} of {len(results)}"
    for result in sorted(results, key=lambda it: (it.error, it.claim.line)):
        if result.error:
            yield f"\n{result.error}, line {result.claim.line} ({result.claim.label})"
            yield f"  {result.claim.text}"
            yield from (f"  {finding.rule}: {finding.message}" for finding in result.doubts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wice", type=Path, help="a claim-level split of WiCE, as JSON Lines")
    parser.add_argument("--claims", type=int, default=100, help="how many to check (100)")
    parser.add_argument("--seed", type=int, default=0, help="chooses the sample (0)")
    options = parser.parse_args()
    if not options.wice.is_file():
        parser.error(f"{options.wice} is not a file. docs/measurements.md says where the data is.")
    try:
        claims = sample(options.wice, max(options.claims, 2), options.seed)
    except (ValueError, KeyError) as error:
        parser.error(f"{options.wice} does not hold {options.claims} of WiCE's claims: {error}")
    with TemporaryDirectory() as folder:
        for claim in claims:
            Path(folder, f"page-{claim.line}.txt").write_text(claim.page, encoding="utf-8")
        try:
            print("\n".join(report(asyncio.run(checked(claims, Path(folder))))))
        except SetupError as error:
            parser.error(str(error))


if __name__ == "__main__":
    main()
