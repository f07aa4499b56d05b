"""The XML parts of a Word file or a deck. Pictures and embedded files are never unpacked."""

import io
import posixpath
import re
import sys
import zipfile
from urllib.parse import unquote

from agents.sources.files.labels import is_placeholder
from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from agents.sources.files.readers.office import office_archive
from agents.sources.files.readers.ooxml.elements import Xml, first, parsed

# "Strict Open XML" has the same elements under other namespaces.
_STRICT = re.compile(rb'"http://purl\.oclc\.org/ooxml/(\w+)/')


class Package:
    def __init__(self, content: bytes) -> None:
        with office_archive(content, largest=sys.maxsize) as archive:
            entries = [it for it in archive.infolist() if it.filename.endswith((".xml", ".rels"))]
            if sum(entry.file_size for entry in entries) > LARGEST_FILE:
                raise UnreadableError("too_large")
            self.parts = {
                entry.filename.replace("\\", "/"): _STRICT.sub(
                    rb'"http://schemas.openxmlformats.org/\1/2006/', archive.read(entry)
                )
                for entry in entries
            }

    def xml(self, name: str) -> Xml:
        """The part's root, or None if there is no such part."""
        return parsed(self.parts[name]) if name in self.parts else None

    def related(self, name: str) -> dict[str, str]:
        """The names of the parts that this one refers to, by id and by kind, such as `styles`."""
        relations, found = self.xml(relations_of(name)), {}
        for relation in () if relations is None else relations:
            path = posixpath.join("/", posixpath.dirname(name), unquote(relation.get("Target", "")))
            kind = relation.get("Type", "").rpartition("/")[2]
            found[relation.get("Id")] = found[kind] = posixpath.normpath(path).lstrip("/")
        return found

    def title(self) -> str:
        """The title among the file's properties, unless a program put it there."""
        properties = self.xml(self.related("").get("core-properties", "docProps/core.xml"))
        title: str = first(properties, "dc:title/text()", "")
        return "" if is_placeholder(title) else title


def relations_of(name: str) -> str:
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def zipped(parts: dict[str, bytes]) -> io.BytesIO:
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved
