"""What a watch has found, as Markdown."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agents.editorial.checks.text.excerpts import shortened
from agents.editorial.document.display.escaping import plain
from agents.editorial.model.evidence import Passage
from agents.messages import say
from agents.render.audits import FINDINGS_SHOWN
from agents.render.text import and_more, paragraphs, quoted_for


class Broken(NamedTuple):
    """A claim that its source no longer backs."""

    claim: str
    old: Passage
    new: Passage | None
    is_gone: bool = False


def broken_text(language: str, broken: Iterable[Broken]) -> str:
    distinct = list({each.claim: each for each in broken}.values())
    return paragraphs(
        *(line for each in distinct[:FINDINGS_SHOWN] for line in _lines(language, each)),
        and_more(language, len(distinct), FINDINGS_SHOWN),
    )


def _lines(language: str, broken: Broken) -> Iterator[str]:
    now = "gone" if broken.is_gone else "now" if broken.new else "silent"
    yield from (f"⚠️ **{plain(shortened(broken.claim))}**", say(language, "watch.was"))
    yield quoted_for(broken.claim, broken.old)
    yield from (say(language, f"watch.{now}"), quoted_for(broken.claim, broken.new))
