"""Matches a draft's entries and links to files, by their names and titles."""

import re
from collections.abc import Collection, Iterator, Mapping
from os.path import normpath

from agents.editorial.document.site.tags import BY_NAME
from agents.editorial.model.evidence import Page
from agents.sources.files.reading import can_read
from agents.sources.site.routes import route_of

LONGEST_ENTRY = 600

_DAY = re.compile(r", \d{4}-\d\d-\d\d(?=\)$)")
_FILE_WORD = re.compile(r"[\w./-]+\.\w{2,8}\b")
_AFTER_A_LABEL = re.compile(r"(?i)^(?:sources?|see|出典)[:： ]\s*")


def source_named(entry: str, given: Mapping[str, Page | str]) -> str:
    """The address of the file that an entry with no link names, or nothing.

    `given` has the sources that came with the draft, or the cause for one that was not read.
    """
    entry = entry[:LONGEST_ENTRY]
    names = [name for name in _file_names(entry) if can_read(name) and "://" not in name]
    for name in names:
        if address := same_file(name, given):
            return address
    if names:
        return names[0]
    said = _letters(entry)
    titles = {at: _letters(it.source.title) for at, it in given.items() if isinstance(it, Page)}
    # A title of one word could stand in any remark.
    found = [at for at, it in titles.items() if it == said or (len(it) > 10 and it in said)]
    return found[0] if len(found) == 1 else ""


def same_file(path: str, addresses: Collection[str]) -> str:
    """The one address that is this path, or whose end it is, or that ends it. Or else nothing."""
    if path in addresses:
        return path
    wanted = route_of(re.sub(rf"^(?:{BY_NAME}|@|\.\./)+", "", normpath(path)))
    found = [
        address
        for address in addresses
        if wanted and (route := route_of(address))
        if route[-len(wanted) :] == wanted[-len(route) :]
    ]
    return found[0] if len(found) == 1 else ""


def _file_names(entry: str) -> Iterator[str]:
    """What may be a file's name in an entry. Exports write `Title (name, date)`, or the name."""
    text, depth = _DAY.sub("", entry.rstrip(".。")), 0
    if text.endswith(")"):
        for at in reversed(range(len(text))):
            depth += (text[at] == ")") - (text[at] == "(")
            if not depth:
                yield text[at + 1 : -1]
                break
    else:
        yield _AFTER_A_LABEL.sub("", text)
    yield from _FILE_WORD.findall(text)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
