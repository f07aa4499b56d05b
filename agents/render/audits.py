"""An audit as Markdown: the score, and what is in doubt."""

from agents.editorial.document.markdown import plain
from agents.editorial.model.audit import Audit
from agents.editorial.model.finding import Finding
from agents.messages import say
from agents.render.text import finding_text, paragraphs

FINDINGS_SHOWN = 60


def audit_text(language: str, audit: Audit) -> str:
    """The score, then each claim that is in doubt beside its passage."""
    shown = (*audit.findings, *audit.unchecked)[:FINDINGS_SHOWN]
    left_out = len(audit.findings) + len(audit.unchecked) - len(shown)
    bare = [each for each in shown if each.rule == "unchecked" and not each.passage]
    return paragraphs(
        f"**{audit.score(language)}**",
        *(finding_text(each) for each in shown if each not in bare),
        *(_under(why, bare) for why in dict.fromkeys(each.message for each in bare)),
        say(language, "review.more", count=left_out) if left_out > 0 else "",
    )


def _under(why: str, unchecked: list[Finding]) -> str:
    """The sentences that went unchecked for one reason, under that reason."""
    listed = "\n".join(f"- {plain(each.text)}" for each in unchecked if each.message == why)
    return paragraphs(f"⚠️ **{plain(why)}**", listed)
