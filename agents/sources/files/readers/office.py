"""The zip archive that holds a Word file, a workbook or a deck."""

import io
import zipfile

from agents.sources.files.readers import LARGEST_FILE, UnreadableError

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def office_archive(content: bytes, largest: int = LARGEST_FILE) -> zipfile.ZipFile:
    """The open archive, unless it is locked or would unpack to more than `largest` bytes."""
    if content.startswith(_OLD_OFFICE):
        # Office wraps a file that has a password in the container of its old formats.
        locked = "EncryptedPackage".encode("utf-16-le") in content
        raise UnreadableError("encrypted" if locked else "unsupported")
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > largest:
        raise UnreadableError("too_large")
    return archive
