"""A Word file's open comments, each with the words that it is anchored to."""

from collections import defaultdict

from agents.sources.files.readers import Comment, UnreadableError
from agents.sources.files.readers.ooxml.elements import Xml, descendants, first, is_on, select, tag
from agents.sources.files.readers.ooxml.package import Package
from agents.sources.files.readers.word.drawings import Unread
from agents.sources.files.readers.word.html import part_names, visible
from agents.sources.files.readers.word.styles import Styles

MOST_COMMENTS = 200
MOST_CHARACTERS = 100_000
_ANCHOR_CHARACTERS = 300


def read_comments(content: bytes) -> list[Comment]:
    """The unresolved comments in the order of the text, with replies after their comment."""
    package = Package(content)
    name_of = part_names(package)
    if name_of("comments") not in package.parts:
        return []
    extended = package.xml(name_of("commentsExtended"))
    states = {it.get(tag("w15:paraId")): it for it in select(extended, "*")}
    owners: dict[str, str] = {}
    parents, resolved = {}, set()
    for comment in select(package.xml(name_of("comments")), "w:comment"):
        id_ = comment.get(tag("w:id"))
        for key in select(comment, ".//w:p/@w14:paraId"):
            owners[key] = id_
            if key in states:
                parents[id_] = states[key].get(tag("w15:paraIdParent"))
                resolved |= {id_} if is_on(states[key].get(tag("w15:done"))) else set()

    styles = Styles(package.xml(name_of("styles")))
    threads: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for comment in select(visible(package, name_of("comments"), styles, Unread()), "w:comment"):
        id_ = comment.get(tag("w:id"))
        text = " ".join(" ".join(map(_words, descendants(comment, "w:p"))).split())
        if text and id_ not in resolved:
            author = " ".join(comment.get(tag("w:author"), "").split())
            threads[owners.get(parents.get(id_, ""), id_)].append((author, text))

    found = [
        Comment(author, text, anchor, threads[id_][0][0] if place else None)
        for kind in ("document", "footnotes", "endnotes")
        for id_, anchor in _anchors(package.xml(name_of(kind))).items()
        if id_ not in resolved
        for place, (author, text) in enumerate(threads[id_])
    ]
    if len(found) > MOST_COMMENTS or sum(len(it.text) for it in found) > MOST_CHARACTERS:
        raise UnreadableError("many_comments")
    return found


def _anchors(root: Xml) -> dict[str, str]:
    """The words under each comment, by id. One that covers none has those of its paragraph."""
    anchors: dict[str, str] = {}
    opened: set[str] = set()
    marks = ("w:commentRangeStart", "w:commentRangeEnd", "w:commentReference", "w:p", "w:t")
    for element in () if root is None else descendants(root, *marks):
        id_ = element.get(tag("w:id"))
        if element.tag == tag("w:commentRangeStart"):
            anchors[id_] = ""
            opened.add(id_)
        elif id_ is None:
            for each in opened:
                anchors[each] += element.text or "" if element.tag == tag("w:t") else " "
            opened = {each for each in opened if len(anchors[each]) <= _ANCHOR_CHARACTERS}
        else:
            opened.discard(id_)
            if not anchors.get(id_, "").strip():
                anchors[id_] = _words(first(element, "ancestor::w:p[1]"))
    return {
        id_: " ".join(words[:_ANCHOR_CHARACTERS].split()) + "…" * (len(words) > _ANCHOR_CHARACTERS)
        for id_, words in anchors.items()
    }


def _words(paragraph: Xml) -> str:
    parts = select(paragraph, ".//w:t | .//w:br")
    return "".join(it.text or "" if it.tag == tag("w:t") else " " for it in parts)
