"""Translates some blocks of an article."""

from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from agents.llm.jobs.writer.write import WriteInput


class NumberedBlock(Value):
    block: int
    markdown: str


class Redo(Value):
    block: int
    was: str
    problems: tuple[str, ...]


class TranslateInput(Value):
    dossier: WriteInput
    language: str
    blocks: tuple[NumberedBlock, ...]
    redo: tuple[Redo, ...] = ()


class Translated(Value):
    blocks: tuple[NumberedBlock, ...]


def _has_text(_: TranslateInput, answer: Translated) -> object:
    return any(each.markdown.strip() for each in answer.blocks)


TRANSLATE = Job(
    "translate",
    Role.WRITER,
    TranslateInput,
    Translated,
    _has_text,
    thinking="low",
    most_tokens=32_768,
)
