"""Takes the terms of a piece from a request, or from notes on it."""

from agents.contract import Remark
from agents.editorial.model.brief import AskedLength, FileRole, Terms
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role


class GivenFile(Value):
    name: str
    characters: int
    role: FileRole


class BriefInput(Value):
    request: str
    background: tuple[str, ...]
    files: dict[int, GivenFile]
    terms: Terms
    earlier: tuple[Remark, ...]
    notes: dict[int, Remark]
    request_is_new: bool = True


class NewRole(Value):
    file: int
    role: FileRole


class Understanding(Value):
    """What the request or the notes change. An empty term stays as it was."""

    stands_alone: bool
    question: str = ""
    about: str = ""
    reader: str = ""
    angle: str = ""
    voice: str = ""
    length: AskedLength | None = None
    lifts_length: bool = False
    roles: tuple[NewRole, ...] = ()
    straight_to_draft: bool = False
    straight_note: int | None = None
    changes_content: bool = True
    notes_followed: tuple[int, ...] = ()

    def applied_to(self, terms: Terms) -> Terms:
        asked = self.length if self.length and self.length.limits.limited else None
        return Terms(
            about=self.about or terms.about,
            reader=self.reader or terms.reader,
            angle=self.angle or terms.angle,
            voice=self.voice or terms.voice,
            length=asked or (None if self.lifts_length else terms.length),
        )


def _names_real_files(given: BriefInput, understood: Understanding) -> object:
    return all(each.file in given.files for each in understood.roles)


BRIEF = Job(
    "brief",
    Role.ROUTER,
    BriefInput,
    Understanding,
    _names_real_files,
    thinking="low",
    most_tokens=8192,
)
