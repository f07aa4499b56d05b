"""Blocks and sources as the spans that HTML, WordPress and Word print."""

from collections.abc import Iterator

from agents.editorial.characters import printable
from agents.editorial.document.display.citations import named
from agents.editorial.document.display.published import is_spaced
from agents.editorial.document.parser import marker_ids
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Node, parse
from agents.editorial.model.details import image_name
from agents.editorial.model.evidence import Source


def entry(source: Source) -> list[Span]:
    """A source's line in the list of sources. Only in Markdown must its site be set as code."""
    spans = (span for node in parse(named(source)).nodes for span in printed(node))
    return [span._replace(kind="text") for span in spans]


def anchor(label: str | int) -> str:
    """The name by which a citation leads to its source or footnote."""
    return f"{'source' if str(label).isdigit() else 'note'}_{label}"


def printed(node: Node) -> Iterator[Span]:
    """A block's spans as a page shows them. A citation has one label, and its anchor as target.

    An image has its alt text as text, and its name in `PreparedEdition.images` as target.
    """
    spans, target = node.spans, ""
    for index, span in enumerate(spans):
        match span.kind:
            case "link_open" | "link_close":
                target = span.target if span.kind == "link_open" else ""
            case "citation":
                for label in marker_ids(span.text):
                    yield Span("citation", f"[{label}]", target=anchor(label))
            case "softbreak":
                if is_spaced(spans, index):
                    yield span._replace(text=" ", target=target)
            case "image":
                yield span._replace(text=printable(span.alt), target=image_name(span.target))
            case kind if kind != "emphasis":
                yield span._replace(text=printable(span.text), target=target)
