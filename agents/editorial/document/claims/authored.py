"""How a person's draft cites: by marks and entries, and by links that are more than downloads.

A mark's entry is in a numbered list under a title such as Sources, in a numbered list of links that
closes the draft, or on a line that opens with the same mark. A mark with no entry is reported once,
unless an included file or MkDocs' `auto_append` may define it. `a[7]`, `[2019]`, `[x]` and `m²` are
no marks. Nor is one inside a quotation, unless it ends it and has an entry, or is one of the
draft's footnotes. A link to the draft itself cites nothing, and nor does one to a picture or a
download that is not given as a source.

A citation after a full stop belongs to the sentence before it. A sentence with none takes those of
its paragraph, or else of its table or block quote, of a `Source:` line below it, or of a lead-in
that credits it. A footnote with no link takes those of the paragraph that refers to it.
"""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from html import unescape

from agents.editorial.document.claims.entries import entries
from agents.editorial.document.claims.marks import Marks
from agents.editorial.document.dialect import Dialect
from agents.editorial.document.phrases import SOURCE, Cites, source_at
from agents.editorial.document.site.tags import CITE
from agents.editorial.document.spans import Span
from agents.editorial.document.tree import Document, Node

_DOWNLOAD = re.compile(
    r"""(?:(?:https?:)?//[^/]*+/|(?!https?:|//)) [^?\#]*\.
    (?: png|jpe?g|gif|svg|webp|avif|ico|bmp|tiff?|heic|psd | mp[34]|m4[av]|mov|webm|wav|ogg
      | zip|gz|tgz|bz2|xz|zst|7z|rar|tar | exe|msi|dmg|pkg|deb|rpm|apk|whl|jar|iso|appimage
      | ics|epub|ttf|otf|woff2?|asc|sig|sha256|sh|ps1 ) (?:[?\#]|$)
    | (?!https?:|//) [^?\#]*\.(?:py|js|ts|rb|rs|go|css|ya?ml|toml|ipynb) (?:[?\#]|$)""",
    re.VERBOSE | re.IGNORECASE,
)
_CALLED_A_SOURCE = re.compile(rf"(?i)(?:\b{SOURCE}[:：]\s*|^\W*(?:{SOURCE}|\d{{1,3}})\W*)$")
_INCLUDES_MARKDOWN = re.compile(r"""(?:8<--|[%<]-? ?include\w*+) ["']?[\w./-]{1,200}\.md\b""")
_SHOWN_ATTRIBUTE = re.compile(r"""\s(?:alt|title)=(?:"[^"]*+"|'[^']*+')""", re.IGNORECASE)


@dataclass(frozen=True)
class Authored:
    """What it takes to read a person's draft, besides its text."""

    dialect: Dialect
    named: frozenset[tuple[str, str]] = frozenset()
    """The text of each entry that names a source without a link, and the name."""
    idle_links: frozenset[str] = frozenset()
    """The links that cite nothing: to the draft itself, or to a bare list of pages."""
    shares_links: bool = False
    """The draft's site adds link definitions to every page, so `[text][label]` may have one."""
    passages: frozenset[str] = frozenset()
    """The ids that the desk may cite in what it adds."""


class AuthoredCitations:
    """The citations of one draft."""

    def __init__(self, document: Document, authored: Authored, listed: Container[Node]) -> None:
        """`listed` has the blocks of the list of sources that closes the draft."""
        self._listed, self._preformatted = listed, document.preformatted
        self._idle_links = authored.idle_links
        named = dict(authored.named)
        self.notes: dict[str, Cites] = {
            f"[{it.label}]": source_at(it.target) for it in document.of_kind("definition")
        }
        """What each footnote's label and each `[1]` cites."""
        self.notes |= {id_: (id_,) for id_ in authored.passages}
        self.names: dict[Node, Cites] = {}
        """The blocks of the entries, with the sources that they name."""
        for entry in entries(document):
            name = (named[entry.text],) if entry.text in named else ()
            links = tuple(link for link in entry.links if link not in self._idle_links)
            self.notes[entry.label] = links or name or self.notes.get(entry.label, ())
            for block in entry.blocks:
                self.names[block] = self.names.get(block, ()) + name
        shared = authored.shares_links or bool(_INCLUDES_MARKDOWN.search(document.text))
        self._marks = Marks(self.notes, document.text, shared_links=shared)

    def spans(self, block: Node) -> list[Span]:
        """A block's spans, with its marks read, and only those links that cite."""
        is_entry = block in self.names or block in self._listed
        shown = (span for span in block.spans if span.line - 1 not in self._preformatted)
        spans = list(self._cited_links(shown, is_entry))
        if block.kind == "definition":
            return spans
        return spans if is_entry and not block.within("footnote") else list(self._marks.read(spans))

    def _cited_links(self, spans: Iterable[Span], is_entry: bool) -> Iterator[Span]:
        before = ""
        for span in spans:
            if span.kind == "tag" and (cite := CITE.fullmatch(span.text)):
                span = Span("address", "", span.line, target=unescape(cite[1]))
            if span.kind == "tag":
                # A page shows no other attribute.
                name = re.split(r"[\s>]", span.text, maxsplit=1)[0]
                span = span._replace(text=f"{name}{''.join(_SHOWN_ATTRIBUTE.findall(span.text))}>")
            elif span.kind != "image" and span.target:
                cites = is_entry or any(map(_CALLED_A_SOURCE.search, (before, span.text[:20])))
                if span.target in self._idle_links or (_DOWNLOAD.match(span.target) and not cites):
                    span = span._replace(target="")
            elif span.kind == "text":
                before = span.text[-20:] if span.text.rstrip().endswith((":", "：")) else ""
            yield span
