"""The XML parts of a Word file, a deck or a workbook. Pictures are never unpacked."""

import io
import posixpath
import re
import zipfile
from typing import IO
from urllib.parse import unquote

from agents.sources.files.labels import is_placeholder
from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from agents.sources.files.readers.ooxml.elements import Xml, first, parsed

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# "Strict Open XML" has the same elements under other namespaces.
_STRICT = re.compile(rb'"http://purl\.oclc\.org/ooxml/(\w+)/')


class Package:
    """The archive, unless it is locked or its XML would unpack to more than `largest` bytes."""

    def __init__(self, content: bytes, largest: int = LARGEST_FILE) -> None:
        if content.startswith(_OLD_OFFICE):
            # Office wraps a file that has a password in the container of its old formats.
            locked = "EncryptedPackage".encode("utf-16-le") in content
            raise UnreadableError("encrypted" if locked else "unsupported")
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        entries = [it for it in self._archive.infolist() if it.filename.endswith((".xml", ".rels"))]
        if sum(entry.file_size for entry in entries) > largest:
            raise UnreadableError("too_large")
        self.parts = {entry.filename.replace("\\", "/"): entry for entry in entries}

    def open(self, name: str) -> IO[bytes]:
        return self._archive.open(self.parts[name])

    def read(self, name: str) -> bytes:
        return _STRICT.sub(rb'"http://schemas.openxmlformats.org/\1/2006/', self.open(name).read())

    def xml(self, name: str) -> Xml:
        """The part's root, or None if there is no such part."""
        return parsed(self.read(name)) if name in self.parts else None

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
