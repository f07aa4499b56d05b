"""What a watch has found, as Markdown."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agents.editorial.checks.text.excerpts import shortened
from agents.editorial.document.display.escaping import plain
from agents.editorial.model.evidence import Passage
from agents.editorial.model.finding import Finding
from agents.messages import say
from agents.render.audits import FINDINGS_SHOWN
from agents.render.text import paragraphs, quoted_passage


class Broken(NamedTuple):
    """A claim that its source no longer backs."""

    claim: str
    old: Passage
    new: Passage | None
    is_gone: bool = False


def broken_text(language: str, broken: Iterable[Broken]) -> str:
    distinct = list({each.claim: each for each in broken}.values())
    left_out = len(distinct) - FINDINGS_SHOWN
    return paragraphs(
        *(line for each in distinct[:FINDINGS_SHOWN] for line in _lines(language, each)),
        say(language, "review.more", count=left_out) if left_out > 0 else "",
    )


def _lines(language: str, broken: Broken) -> Iterator[str]:
    def quoted(passage: Passage | None) -> str:
        return quoted_passage(
            Finding(rule="", line=0, text=broken.claim, message="", passage=passage)
        )

    now = "gone" if broken.is_gone else "now" if broken.new else "silent"
    yield from (f"⚠️ **{plain(shortened(broken.claim))}**", say(language, "watch.was"))
    yield from (quoted(broken.old), say(language, f"watch.{now}"), quoted(broken.new))
