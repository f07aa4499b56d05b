"""Tells from an uploaded file how it was exported, since it may have been in any style."""

import re

from agents.editorial.document.images import addresses_in
from agents.editorial.document.parser import MARKER
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.model.edition import Edition
from agents.editorial.read_back.citations import links_as_marks

_NUMBERED = re.compile(r"\[\^(?:source\d*-)?(\d{1,4})\](?!:)")
_ENTRY = re.compile(r"(?m)^\[\^[\w-]+\]:.*")


def as_exported(edition: Edition, uploaded: str) -> Edition:
    """The edition with the style of citations, and the readers, that the file was made for."""
    plain = uploaded.replace("\\", "")
    edition = edition.model_copy(update={"citations": "footnotes", "for_the_public": False})
    public = PreparedEdition(edition.model_copy(update={"for_the_public": True}))
    sources = [*public.numbered.values(), *public.withheld.values()]
    entries = "\n".join(it for it in _ENTRY.findall(plain) if it not in edition.text)
    marks = {it[0]: int(it[1]) for it in _NUMBERED.finditer(uploaded) if it[0] not in edition.text}
    # A mark with an entry that names no source is the editor's own footnote.
    is_listed = any(it.address in entries or it.title in entries for it in sources)
    if not is_listed:
        marks = {mark: number for mark, number in marks.items() if f"{mark}:" not in entries}
    if not is_listed and not marks:
        linking = PreparedEdition(edition.model_copy(update={"citations": "links"}))
        has_links = MARKER.findall(links_as_marks(uploaded, linking, "")) != MARKER.findall(
            uploaded
        )
        edition = edition.model_copy(update={"citations": "links" if has_links else "none"})

    private = {it.address for it in public.withheld.values()}
    private |= addresses_in(edition.text) - addresses_in(public.text)
    names_none = private and not any(it in plain for it in private)
    fits = max(marks.values(), default=0) <= len(public.numbered)
    return edition.model_copy(update={"for_the_public": bool(names_none and fits)})
