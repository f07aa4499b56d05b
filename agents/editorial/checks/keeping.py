"""What an edit of the team's own text may not do."""

import re

from agents.editorial.checks.quotations import quotations
from agents.editorial.checks.wording import words
from agents.editorial.document.claims import read_sentences
from agents.editorial.document.tree import parse
from agents.editorial.figures.claims import claimed_figures
from agents.editorial.figures.stated import StatedFigures

# Site generators run these before Markdown, so inside code as well.
_TEMPLATE = re.compile(r"\{[{%#].*?(?:[}%#]\}|\Z)", re.DOTALL)
_MDX = re.compile(r"\{[^}]*|^(?:import|export) .*", re.MULTILINE)
_ADDRESS = re.compile(r"(?:https?:)?//[^\s\"')>\]]+")


def brings_markup(old: str, new: str, known: str) -> bool:
    """Whether the edit has a link, image, tag or template that is not in the `known` text.

    The team's text is exported as it stands, so one that a source had planted would be published.
    """
    if new.strip() and bool(parse(old).front_matter) != bool(parse(new).front_matter):
        return True
    return any(each not in known for each in _markup(new) - _markup(old))


def keeps_content(old: str, new: str) -> bool:
    """Whether an edit leaves the figures, quotations, code, images, links and front matter."""
    said = " ".join(["", *words(_prose(new)), ""])
    quoted = (" ".join(["", *words(it.text), ""]) for it in quotations(read_sentences(old)))
    return (
        _markup(old) == _markup(new)
        and _verbatim(old) <= _verbatim(new)
        and all(each in said for each in quoted if each.strip())
        and _has_figures_of(old, new)
        and _has_figures_of(new, old)
    )


def _markup(text: str) -> set[str]:
    document = parse(text)
    spans = [span for node in document.nodes for span in node.spans]
    running = "".join(it.text for it in spans if it.kind in ("text", "softbreak", "hardbreak"))
    return {
        *(span.target for span in spans),
        *(node.target for node in document.of_kind("definition")),
        *(span.text for span in spans if span.kind == "tag"),
        *_TEMPLATE.findall(text),
        *_MDX.findall(running),
        *_ADDRESS.findall(document.front_matter),
    } - {""}


def _verbatim(text: str) -> set[str]:
    document = parse(text)
    spans = (span for node in document.nodes for span in node.spans)
    return {
        *(span.text for span in spans if span.kind in ("code", "image", "citation")),
        *(node.text.strip() for node in document.of_kind("code", "front_matter")),
    }


def _prose(text: str) -> str:
    return "\n".join(sentence.text for sentence in read_sentences(text))


def _has_figures_of(one: str, other: str) -> bool:
    stated = StatedFigures(_prose(other))
    claimed = (it for sentence in read_sentences(one) for it in claimed_figures(sentence))
    return all(stated.bears_out(each.figure) for each in claimed)
