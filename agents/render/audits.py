"""An audit as Markdown: the score, and what is in doubt."""

from itertools import groupby

from agents.editorial.checks.text.excerpts import shortened
from agents.editorial.document.display.escaping import plain
from agents.editorial.model.audit import Audit
from agents.editorial.model.finding import Finding
from agents.messages import say
from agents.render.text import and_more, bullets, finding_text, paragraphs

FINDINGS_SHOWN = 60


def audit_text(language: str, audit: Audit) -> str:
    """The score, then each claim that is in doubt beside its passage."""
    shown = audit.open_findings[:FINDINGS_SHOWN]
    bare = [each for each in shown if each.rule == "unchecked" and not each.passage]
    return paragraphs(
        f"**{audit.score(language)}**",
        *(finding_text(each) for each in shown if each not in bare),
        *(_under(why, bare) for why in dict.fromkeys(each.message for each in bare)),
        and_more(language, len(audit.open_findings), FINDINGS_SHOWN),
        _to_vouch(language, audit),
    )


def vouch_lines(language: str, audit: Audit) -> list[str]:
    """A line for each line of the draft that has figures for its author to vouch for."""
    return [
        say(
            language,
            "vouch_list.line",
            line=line,
            figures=" · ".join(dict.fromkeys(figure for it in some for figure in it.figures)),
        )
        for line, some in groupby(audit.to_vouch, lambda it: it.line)
    ]


def _to_vouch(language: str, audit: Audit) -> str:
    if not (lines := vouch_lines(language, audit)):
        return ""
    return paragraphs(
        f"**{say(language, 'vouch_list.title')}**",
        bullets(plain(shortened(line)) for line in lines[:FINDINGS_SHOWN]),
        and_more(language, len(lines), FINDINGS_SHOWN),
    )


def _under(why: str, unchecked: list[Finding]) -> str:
    """The sentences that went unchecked for one reason, under that reason."""
    listed = bullets(plain(each.text) for each in unchecked if each.message == why)
    return paragraphs(f"⚠️ **{plain(why)}**", listed)
