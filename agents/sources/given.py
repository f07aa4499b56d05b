"""Matches a draft's entries and links to files, by their names and titles."""

import re
from collections.abc import Collection, Mapping
from os.path import normpath

from agents.editorial.characters import letters
from agents.editorial.document.site.tags import BY_NAME
from agents.editorial.model.evidence import Page
from agents.sources.files.reading import can_read
from agents.sources.site.locating import Site
from agents.sources.site.routes import route_of

LONGEST_ENTRY = 600
MOST_WORDS_IN_A_NAME = 3

_DAY = re.compile(r", \d{4}-\d\d-\d\d(?=\)$)")
_FILE_WORD = re.compile(r"[\w./-]+\.\w{2,8}\b")


def source_named(entry: str, given: Mapping[str, Page | str], site: Site | None) -> str:
    """The address of the file that an entry with no link names, or nothing.

    `given` has the sources that came with the draft, or the cause for one that was not read.
    """
    entry = entry[:LONGEST_ENTRY].rstrip(".。")
    exported = _exported_name(entry)
    for name in filter(_is_file, [exported, *_FILE_WORD.findall(entry)]):
        if address := same_file(name, given) or (site and site.has(name) and name):
            return address
    # A remark may end in a file's name too, and then nothing is missing.
    if _is_file(exported) and (exported != entry or len(entry.split()) <= MOST_WORDS_IN_A_NAME):
        return exported
    said = letters(entry)
    titles = {at: letters(it.source.title) for at, it in given.items() if isinstance(it, Page)}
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


def _exported_name(entry: str) -> str:
    """Where an export has the file's name: in `Title (name, date)`, or as the whole entry."""
    text, depth = _DAY.sub("", entry), 0
    for at in reversed(range(len(text))) if text.endswith(")") else ():
        depth += (text[at] == ")") - (text[at] == "(")
        if not depth:
            return text[at + 1 : -1]
    return text


def _is_file(name: str) -> bool:
    return can_read(name) and "://" not in name
