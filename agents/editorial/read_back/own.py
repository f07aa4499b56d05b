"""Reads back an edited export of the team's own draft, whose own footnotes and links stay."""

import re

from agents.editorial.document.article import unheaded_title
from agents.editorial.document.front_matter.fields import with_field
from agents.editorial.document.parser import marker_ids
from agents.editorial.export.images import spelt_out
from agents.editorial.export.own import OwnMarkdown
from agents.editorial.export.paragraphs import paragraphs
from agents.editorial.export.prepared import OURS, PreparedEdition, plain_title
from agents.editorial.model.edition import Edition
from agents.editorial.read_back.citations import links_as_marks, with_left_out_citations
from agents.editorial.read_back.markers import MarkerRestorer

_LINK_WITHIN_SITE = re.compile(r"(?<!!)\[[^\[\]^]++\]\((?!https?:)[^()\n]++\)")
_THEIRS = "[\0"
"""Opens the team's own footnote marks while ours are restored, so that none is taken for ours."""


def from_own_markdown(edition: Edition, uploaded: str) -> str:
    """An edited file as the next text, with passage markers in place of our footnotes."""
    prepared = PreparedEdition(edition)
    sent, stored = OwnMarkdown(prepared), edition.text
    if uploaded.strip("\n") == sent.file().replace("\r\n", "\n").strip("\n"):
        return stored
    usual = {label: label.replace(sent.prefix, OURS) for label in sent.labels.values()}
    if usual:
        uploaded = links_as_marks(uploaded, prepared, sent.prefix)
        entries = rf"(?:^\[\^(?:{'|'.join(usual)})\]:.*\n?)++"
        uploaded = re.sub(rf"(?m)(?<=\n)\n{entries}(?=\n|\Z)|{entries}", "", uploaded)
        old = _only(stored, {id_: id_ for id_ in sent.labels})
        new = _only(uploaded, usual)
        markers = MarkerRestorer(prepared, paragraphs(old), paragraphs(new))
        uploaded = markers.restored(new, old).replace(_THEIRS, "[^")
    uploaded = with_left_out_citations(uploaded, prepared)
    text = uploaded.rstrip("\n") + stored[len(stored.rstrip()) :].replace("\r\n", "\n")
    return text.replace("\n", "\r\n") if "\r\n" in stored else text


def from_own_word(edition: Edition, exported: str, uploaded: str) -> tuple[Edition, str, str]:
    """The edition and a Word file's two texts, ready to be merged.

    Links within the site, which Word had as text, are links again. The heading that stood for the
    front matter's title is taken out, and if the editor has changed it, so has the edition.
    """
    for link in set(_LINK_WITHIN_SITE.findall(edition.text)):
        shown = spelt_out(link)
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
