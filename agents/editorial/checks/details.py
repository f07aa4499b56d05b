"""What code checks beside a version's text: its description, and its images' alt text."""

from collections.abc import Iterator

from agents.editorial.document.images import images_in
from agents.editorial.document.parser import MARKER
from agents.editorial.document.tree import parse
from agents.editorial.figures.comparing import figures_not_in
from agents.editorial.model.audit import Audit
from agents.editorial.model.details import image_name
from agents.editorial.model.draft import Draft
from agents.editorial.model.finding import Finding
from agents.messages import say

_RULE = "details"


def stray_figures(description: str, text: str) -> list[str]:
    """The description's figures that the text does not bear out."""
    return figures_not_in(description, MARKER.sub("", parse(text).body)) if description else []


def with_details_checked(audit: Audit, draft: Draft, language: str) -> Audit:
    others = (it for it in audit.findings if it.rule != _RULE)
    return audit.model_copy(update={"findings": (*others, *_findings(draft, language))})


def _findings(draft: Draft, language: str) -> Iterator[Finding]:
    if figures := stray_figures(draft.details.description, draft.text):
        message = say(language, "details.stray_figures", figures=", ".join(figures))
        yield Finding(rule=_RULE, line=1, text="", message=message)
    for image in images_in(draft.text):
        if (name := image_name(image.target)) in draft.images and not image.alt:
            message = say(language, "details.no_alt_text", name=name)
            yield Finding(rule=_RULE, line=image.line, text="", message=message)
