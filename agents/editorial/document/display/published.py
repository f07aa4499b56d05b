"""The spans of people's own text as their site would set them: linked, and not hard-wrapped."""

import re
from collections.abc import Sequence

from agents.editorial.characters import WIDE
from agents.editorial.document.display.escaping import WEB_ADDRESS
from agents.editorial.document.spans import Span

_WIDE = re.compile(WIDE)
_SITE_LINE = re.compile(r":::|!!!|\[!|\{[{%]|(?:import|export) .*(?: from |=)")


def as_published(spans: Sequence[Span]) -> list[Span]:
    """The spans with each kind of Markdown link as an inline one, and wrapped lines joined."""
    shown: list[Span] = []
    line_start, reference = 0, ""
    for index, span in enumerate(spans):
        after = spans[index + 1] if index + 1 < len(spans) else Span("text", "")
        before = spans[index - 1].text if index else ""
        if span.kind == "brackets" and reference:
            shown.append(Span("link_close", "", target=reference))
            reference = ""
        elif span.kind == "brackets" and span.text in "[<" and WEB_ADDRESS.match(after.target):
            reference = after.target
            shown.append(Span("link_open", "", target=reference))
        elif span.kind == "address" and not before.endswith(('"', "'", "=")):  # Not a tag's value.
            shown += [span._replace(kind="link_open"), span, span._replace(kind="link_close")]
        elif span.kind == "softbreak":
            if _SITE_LINE.match(spans[line_start].text) or _SITE_LINE.match(after.text):
                shown.append(span._replace(kind="hardbreak"))
            elif is_spaced(spans, index):
                shown.append(span._replace(kind="text", text=" "))
            line_start = index + 1
        else:
            shown.append(span)
    return shown


def is_spaced(spans: Sequence[Span], index: int) -> bool:
    """Whether the line break at this index stands for a space. In Japanese it does not."""
    after = "".join(each.text[:1] for each in spans[index + 1 : index + 2])
    return not (_WIDE.match(spans[index - 1].text[-1:]) and _WIDE.match(after))
