"""The team's own draft as a Markdown file, which is their text to the byte, and the way back."""

import re
from itertools import count

from agents.editorial.document.article import unheaded_title
from agents.editorial.document.display.citations import named
from agents.editorial.document.display.markdown import safe
from agents.editorial.document.fields import with_field
from agents.editorial.document.parser import MARKER, marker_ids
from agents.editorial.document.tree import printable
from agents.editorial.export.paragraphs import paragraphs
from agents.editorial.export.prepared import PreparedEdition, plain_title
from agents.editorial.export.site.templates import guarded
from agents.editorial.model.edition import Edition
from agents.editorial.read_back.markers import MarkerRestorer

_LINK_WITHIN_SITE = re.compile(r"(?<!!)\[[^\[\]^]++\]\((?!https?:)[^()\n]++\)")
_USUAL = "source-"
_THEIRS = "[\0"
"""Opens the team's own footnote marks while ours are restored, so that none is taken for ours."""


class OwnMarkdown:
    def __init__(self, prepared: PreparedEdition) -> None:
        self._prepared, self._text = prepared, prepared.edition.text
        # Their draft may well be an earlier export, with footnotes named as ours are.
        prefixes = (_USUAL if n == 1 else f"source{n}-" for n in count(1))
        self._prefix = next(it for it in prefixes if f"[^{it}" not in self._text.lower())
        self._labels = {
            id_: self._prefix + label for id_, label in prepared.labels.items() if label.isdigit()
        }

    def file(self) -> str:
        """The text, with a footnote at its end for each source that its passage markers cite."""
        text, origin = (
            MARKER.sub(self._as_cited, self._prepared.text),
            self._prepared.edition.origin,
        )
        notes = "".join(
            f"[^{self._prefix}{number}]: {guarded(printable(named(source)))}\n"
            for number, source in self._prepared.sources.items()
        )
        ending = ("" if text.endswith("\n") else "\n") + (notes and f"\n{notes}")
        if origin and origin.crlf:
            return re.sub(r"\r?\n", "\r\n", text + ending)
        return text + (ending.replace("\n", "\r\n") if "\r\n" in text else ending)

    def read_back(self, uploaded: str) -> str:
        """An edited file as the next text, with passage markers in place of our footnotes."""
        if uploaded.strip("\n") == self.file().replace("\r\n", "\n").strip("\n"):
            return self._text
        usual = {label: label.replace(self._prefix, _USUAL) for label in self._labels.values()}
        if usual:
            uploaded = self._prepared.with_marks(uploaded, self._prefix)
            entries = rf"(?:^\[\^(?:{'|'.join(usual)})\]:.*\n?)++"
            uploaded = re.sub(rf"(?m)(?<=\n)\n{entries}(?=\n|\Z)|{entries}", "", uploaded)
            old = _only(self._text, {id_: id_ for id_ in self._labels})
            new = _only(uploaded, usual)
            markers = MarkerRestorer(self._prepared, paragraphs(old), paragraphs(new))
            uploaded = markers.restored(new, old).replace(_THEIRS, "[^")
        uploaded = self._prepared.citing.restored(uploaded)
        text = uploaded.rstrip("\n") + re.sub(r"\r\n", "\n", self._text[len(self._text.rstrip()) :])
        return text.replace("\n", "\r\n") if "\r\n" in self._text else text

    def _as_cited(self, run: re.Match[str]) -> str:
        ids, passages = marker_ids(run[0]), self._prepared.edition.passages
        if passages.keys().isdisjoint(ids):
            return run[0]
        links, ids = self._prepared.as_links(
            [it for it in ids if it in self._labels or it not in passages]
        )
        marks = dict.fromkeys(f"[^{self._labels.get(id_, id_)}]" for id_ in ids)
        return guarded(links) + "".join(marks)


def from_own_markdown(edition: Edition, uploaded: str) -> str:
    return OwnMarkdown(PreparedEdition(edition)).read_back(uploaded)


def from_own_word(edition: Edition, exported: str, uploaded: str) -> tuple[Edition, str, str]:
    """The edition and a Word file's two texts, ready to be merged.

    Links within the site, which Word had as text, are links again. The heading that stood for the
    front matter's title is taken out, and if the editor has changed it, so has the edition.
    """
    for link in set(_LINK_WITHIN_SITE.findall(edition.text)):
        shown = safe(link, cite=lambda _: "")
        exported, uploaded = exported.replace(shown, link), uploaded.replace(shown, link)
    if not unheaded_title(edition.text):
        return edition, exported, uploaded
    (old, _, exported), (new, _, rest) = exported.partition("\n\n"), uploaded.partition("\n\n")
    if not new.startswith("# "):
        return edition, exported, uploaded
    text = edition.text if new == old else with_field(edition.text, "title", plain_title(new))
    return edition.model_copy(update={"text": text}), exported, rest


def _only(text: str, ours: dict[str, str]) -> str:
    """The text with our marks under their new labels, and all others set aside."""

    def mark(found: re.Match[str]) -> str:
        ids = marker_ids(found[0])
        if ours.keys().isdisjoint(ids):
            return _THEIRS + found[0][2:]
        return f"[^{ours[ids[0]]}]" if len(ids) == 1 else found[0]

    return re.sub(r"\[\^[^\[\]\n]*+\]", mark, text)
