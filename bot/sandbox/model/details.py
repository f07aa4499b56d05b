"""The stand-in's work on a version's details and images."""

import re
from collections.abc import Iterable

from agents.editorial.document.parser import MARKER
from agents.editorial.export.prepared import plain_title
from agents.editorial.model.details import Details
from agents.llm.jobs.reviewer.review import ProposedDetails, ReviewInput
from agents.llm.jobs.router.locate import NewDetails
from agents.llm.jobs.writer.write import AttachedImage

DETAIL = re.compile(
    r"(?im)(?:\b(?:the )?(slug|description|tags|author)(?::| is)|\b(tag) it"
    r"|(スラッグ|説明|タグ|著者)[:：は])"
    r" *([^;\n]*);?"
)
_NAMES = {
    "tag": "tags",
    "スラッグ": "slug",
    "説明": "description",
    "タグ": "tags",
    "著者": "author",
}
_ALT_TEXT = re.compile(r"(?i)(?:alt(?: text)?|代替テキスト)[:：] *([^;\n]*)")


def asked(note: str, current: Details) -> NewDetails:
    values: dict[str, object] = {}
    for *names, value in DETAIL.findall(note):
        name = "".join(names).lower()
        tags = (*(current.tags if name == "tag" else ()), *re.split(" *[,、] *", value.strip()))
        values[_NAMES.get(name, name)] = tags if "tags" in (name, _NAMES.get(name)) else value
    return NewDetails.model_validate(values)


def proposed(given: ReviewInput) -> ProposedDetails:
    """The title as the description, and whatever the request states."""
    title = plain_title(MARKER.sub("", given.sections[0].markdown))
    stated = asked("\n".join([given.subject, *given.wishes]), Details()).values()
    tags = tuple(re.findall(r"[a-z]{7,}", title.lower())[:2])
    details = Details(description=title, tags=tags).with_values(stated)
    return ProposedDetails(details=details, asked_for=tuple(stated))


def placed(images: Iterable[AttachedImage], text: str) -> str:
    """A paragraph for each image that the text lacks, with any alt text that people gave."""
    new = (it for it in images if it.name not in text)
    return "\n\n".join(f"![{''.join(_ALT_TEXT.findall(it.said))}]({it.name})" for it in new)
