"""What an edit of one block of the team's own text may not do."""

import re
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent

from agents.editorial.checks.text.quotations import quotations
from agents.editorial.checks.text.wording import words
from agents.editorial.document.blocks import blocks, wording
from agents.editorial.document.claims import read_sentences
from agents.editorial.document.tree import parse
from agents.editorial.figures.comparing import figures_not_in

# Site generators run these before Markdown, so inside code as well.
_TEMPLATE = re.compile(r"\{[{%].*?(?:[}%]\}|\Z)", re.DOTALL)
_MDX = re.compile(r"\{[^}]*|\A(?:import|export) .*", re.DOTALL)
# A browser takes more for a tag than Markdown does, and sites link more kinds of address.
_TAG = re.compile(r"<[A-Za-z/!?][^>]*>?")
_ADDRESS = re.compile(r"(?ai)(?:\b[a-z]++:)?//[\w@:/?#%&=+~.-]*\w|(?:\bwww\.|(?<=\w)@)[\w./-]*\w")
_SCRIPT = re.compile(r"(?is)<(?:script|style)\b.*?(?:</(?:script|style)>|\Z)")
_OPENS_HTML = re.compile(r"(?m)^ *<")
_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


@dataclass(frozen=True)
class OwnText:
    text: str
    notes: str = ""
    """What people have asked for, whose links and markup the writer may put in."""

    def gains_markup(self, old: str, new: str) -> bool:
        """Whether an edit has a link, image, tag, script or template that no person wrote.

        The text is exported as it stands, so one that a source had planted would be published.
        """
        if new.strip() and bool(parse(old).front_matter) != bool(parse(new).front_matter):
            return True
        if old and any(old in script for script in self._scripts):
            return True
        added = _markup(self._as_read(old, new)) - _markup(self._as_read(old, old))
        return any(it not in self._known and not self.is_asked_for(it) for it in added)

    def keeps_content(self, old: str, new: str) -> bool:
        """Whether an edit leaves the figures, quotations, code, images, links and front matter."""
        if old in self._call_outs and not new.lstrip("\r\n").startswith((" ", "\t")):
            return False
        old, new = self._as_read(old, old), self._as_read(old, new)
        was, now = wording(old), wording(new)
        said = " ".join(["", *words(now), ""])
        quoted = (" ".join(["", *words(it.text), ""]) for it in quotations(read_sentences(old)))
        return (
            _markup(old) == _markup(new)
            and _verbatim(old) <= _verbatim(new)
            and self._references(old) == self._references(new)
            and all(each in said for each in quoted if each.strip())
            and not (figures_not_in(was, now) or figures_not_in(now, was))
        )

    def _as_read(self, old: str, block: str) -> str:
        """The block, without the indentation by which a call-out's prose looks like code."""
        return dedent(block) if old in self._call_outs else block

    def is_asked_for(self, markup: str) -> bool:
        return bool(re.search(rf"{re.escape(markup)}(?![.]?[\w-])", self.notes))

    def _references(self, block: str) -> set[str]:
        """The labels of the block's links whose addresses are defined elsewhere in the text."""
        return set(map(_label, _BRACKETED.findall(block))) & self._labels

    @cached_property
    def _labels(self) -> set[str]:
        return {_label(node.label) for node in parse(self.text).of_kind("definition")}

    @cached_property
    def _call_outs(self) -> set[str]:
        return {parse(self.text).source(it.lines).rstrip() for it in blocks(self.text) if it.margin}

    @cached_property
    def _known(self) -> set[str]:
        return {each for block in blocks(self.text) for each in _markup(block.markdown)}

    @cached_property
    def _scripts(self) -> list[str]:
        """The text's scripts and styles, whole. Blank lines make parts of one look like prose."""
        document = parse(self.text)
        opening = (it for it in document.of_kind("paragraph") if _SCRIPT.match(it.text))
        rest = ("".join(document.lines[it.lines.start :]) for it in opening)
        return [found[0] for text in rest if (found := _SCRIPT.search(text))]


def _markup(block: str) -> set[str]:
    document, found = parse(block), set(_TEMPLATE.findall(block))
    for node in document.nodes:
        plain = (it.text for it in node.spans if it.kind in ("text", "softbreak", "hardbreak"))
        running = node.text if node.kind == "front_matter" else "".join(plain)
        found |= {node.target, *_TAG.findall(running), *_ADDRESS.findall(running)}
        found |= {it.text if it.kind == "tag" else it.target for it in node.spans}
        if node.kind != "front_matter":
            found.update(_MDX.findall(running))
        if any(it.kind == "tag" and _SCRIPT.match(it.text) for it in node.spans):
            found.update(_SCRIPT.findall(block))
        if node.kind == "paragraph" and _OPENS_HTML.search(node.text):
            found.update(_TAG.findall(block))  # Backticks make no code inside a block of HTML.
    if parse(f"{block}\n\n.").blocks[-1].kind == "code":
        found.add(block)  # A fence that is left open turns the code after it into markup.
    return found - {""}


def _verbatim(block: str) -> set[str]:
    document = parse(block)
    spans = document.spans()
    return {
        *(span.text for span in spans if span.kind in ("code", "image", "citation", "number")),
        *(node.text.strip() for node in document.of_kind("code", "front_matter")),
    }


def _label(written: str) -> str:
    return " ".join(written.casefold().split())
