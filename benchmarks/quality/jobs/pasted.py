"""Writes the piece in one call, as in a chat window with the files pasted in."""

from agents.editorial.model.value import Value
from agents.llm.job import Job, Role
from benchmarks.quality.briefs import SourceFile


class PastedInput(Value):
    request: str
    files: tuple[SourceFile, ...]


class Piece(Value):
    markdown: str


PASTED = Job("pasted", Role.WRITER, PastedInput, Piece, lambda _, piece: piece.markdown.strip())
