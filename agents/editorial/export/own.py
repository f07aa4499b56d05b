"""The team's own draft as a Markdown file, which is their text to the byte."""

import re
from itertools import count

from agents.editorial.characters import printable
from agents.editorial.document.display.citations import named
from agents.editorial.document.parser import MARKER, marker_ids
from agents.editorial.export.prepared import OURS, PreparedEdition
from agents.editorial.export.site.templates import guarded


class OwnMarkdown:
    def __init__(self, prepared: PreparedEdition) -> None:
        self._prepared = prepared
        # Their draft may well be an earlier export, with footnotes named as ours are.
        prefixes = (OURS if n == 1 else f"source{n}-" for n in count(1))
        self.prefix = next(it for it in prefixes if f"[^{it}" not in prepared.edition.text.lower())
        self.labels = {
            id_: self.prefix + label for id_, label in prepared.labels.items() if label.isdigit()
        }

    def file(self) -> str:
        """The text, with a footnote at its end for each source that its passage markers cite."""
        text, origin = (
            MARKER.sub(self._as_cited, self._prepared.text),
            self._prepared.edition.origin,
        )
        notes = "".join(
            f"[^{self.prefix}{number}]: {guarded(printable(named(source)))}\n"
            for number, source in self._prepared.sources.items()
        )
        ending = ("" if text.endswith("\n") else "\n") + (notes and f"\n{notes}")
        if origin and origin.crlf:
            return re.sub(r"\r?\n", "\r\n", text + ending)
        return text + (ending.replace("\n", "\r\n") if "\r\n" in text else ending)

    def _as_cited(self, run: re.Match[str]) -> str:
        ids, passages = marker_ids(run[0]), self._prepared.edition.passages
        if passages.keys().isdisjoint(ids):
            return run[0]
        links, ids = self._prepared.as_links(
            [it for it in ids if it in self.labels or it not in passages]
        )
        marks = dict.fromkeys(f"[^{self.labels.get(id_, id_)}]" for id_ in ids)
        return guarded(links) + "".join(marks)
