"""An audit as Markdown: the score, and what is in doubt."""

from agents.editorial.model.audit import Audit
from agents.messages import say
from agents.render.text import finding_text, paragraphs

FINDINGS_SHOWN = 60


def audit_text(language: str, audit: Audit) -> str:
    """The score, then each claim that is in doubt beside its passage."""
    found = (*audit.findings, *audit.unchecked)
    left_out = len(found) - FINDINGS_SHOWN
    return paragraphs(
        f"**{audit.score(language)}**",
        *map(finding_text, found[:FINDINGS_SHOWN]),
        say(language, "review.more", count=left_out) if left_out > 0 else "",
    )
