"""The styles of a Word file, each with what it takes from those that it is based on."""

from agents.sources.files.readers.ooxml.elements import Xml, first, local_name, select, tag

Properties = dict[str, str]
"""The value of each property that is set, such as `{"vertAlign": "superscript"}`."""

_VALUE = tag("w:val")


class Styles:
    def __init__(self, root: Xml) -> None:
        self._styles = {style.get(tag("w:styleId")): style for style in select(root, "w:style")}
        self._usual = first(root, "w:style[@w:type='paragraph'][@w:default='1']/@w:styleId", "")
        self._known: dict[tuple[str, str], Properties] = {}

    def of(self, paragraph: Xml) -> str:
        """The id of the paragraph's style."""
        return str(first(paragraph, "w:pPr/w:pStyle/@w:val", self._usual))

    def name(self, id_: str) -> str:
        """The style's name in lower case and without spaces. Word saves its own in English."""
        return str(first(self._styles.get(id_), "w:name/@w:val", id_)).replace(" ", "").lower()

    def properties(self, id_: str, path: str) -> Properties:
        """The style's properties under a path such as `w:rPr`."""
        if (id_, path) not in self._known:
            found: Properties = {}
            seen, base = set(), id_
            while base in self._styles and base not in seen:
                seen.add(base)
                found = properties_in(first(self._styles[base], path)) | found
                base = first(self._styles[base], "w:basedOn/@w:val")
            self._known[id_, path] = found
        return self._known[id_, path]

    def of_paragraph(self, paragraph: Xml, path: str) -> Properties:
        """The paragraph's own properties under a path such as `w:pPr`, over its style's."""
        return self.properties(self.of(paragraph), path) | properties_in(first(paragraph, path))


def properties_in(element: Xml) -> Properties:
    found = {}
    for child in () if element is None else element:
        name = local_name(child)
        found[name] = child.get(tag("w:ascii"), "") if name == "rFonts" else child.get(_VALUE, "1")
    return found
